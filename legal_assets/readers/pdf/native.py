"""Calling one PDFium function for every glyph or object of a page. Only inside `open_pdf`, under its lock.

PDFium answers for one glyph a call, and pypdfium2's checks of the arguments cost more than the answer. So
these calls are unchecked: an owner must come from `pointers` or `always`, as an integer is passed in 32 bits.
"""

import ctypes
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import raw

# The addresses of PDFium's objects, with 0 for none. They hold until their page is closed.
Addresses = NDArray[np.uintp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

_CALLS_AT_ONCE = 1024


def pointers(addresses: Addresses) -> Iterator[ctypes.c_void_p]:
    return map(ctypes.c_void_p, addresses.tolist())


def always(owner: Any) -> Iterator[ctypes.c_void_p]:
    """The same owner for every call: an address, or a raw handle."""
    return repeat(ctypes.cast(owner, ctypes.c_void_p))


def returned(function: Any, *arguments: Iterable[Any]) -> NDArray[Any]:
    """What it returns for each set of arguments."""
    unchecked = _unchecked(function.__name__)
    return np.fromiter(map(unchecked, *arguments), unchecked.restype)


def of_each(function: Any, addresses: Addresses) -> NDArray[Any]:
    """What it returns for each of these objects, when it takes nothing else."""
    twin = _unchecked(function.__name__, ctypes.c_void_p)
    return np.fromiter(map(twin, addresses.tolist()), twin.restype, len(addresses))


def written(function: Any, first: Iterable[Any], *others: Iterable[Any]) -> Floats:
    """What it writes through its remaining arguments, as a row for each call. Zeros where it fails."""
    unchecked, (rows, outputs) = _unchecked(function.__name__), _outputs(function.__name__, 1 + len(others))
    first, others = iter(first), tuple(map(iter, others))
    parts: list[Floats] = []
    while not parts or len(parts[-1]) == _CALLS_AT_ONCE:
        rows.fill(0)
        calls = len(list(map(unchecked, islice(first, _CALLS_AT_ONCE), *others, *outputs)))
        parts.append(rows[:calls].astype(np.float64))
    return np.concatenate(parts)


@cache
def _unchecked(name: str, *kinds: type) -> Any:
    function = getattr(raw, name)
    result = ctypes.c_size_t if hasattr(function.restype, "contents") else function.restype
    # This kind keeps the GIL, which takes longer to release than any of these calls to run.
    twin = ctypes.cast(function, ctypes.PYFUNCTYPE(result, *kinds))
    twin.argtypes = kinds or None  # type: ignore[assignment]
    return twin


@cache
def _outputs(name: str, inputs: int) -> tuple[NDArray[Any], list[list[Any]]]:
    """Rows for the function to write in and, for each of its outputs, a reference into every row."""
    kinds = [pointer._type_ for pointer in getattr(raw, name).argtypes[inputs:]]
    number = kinds[0]._fields_[0][1] if hasattr(kinds[0], "_fields_") else kinds[0]
    size = ctypes.sizeof(kinds[0])
    row = size * len(kinds)
    memory = ctypes.create_string_buffer(row * _CALLS_AT_ONCE)
    outputs = [
        [ctypes.byref(memory, at) for at in range(n * size, len(memory), row)] for n in range(len(kinds))
    ]
    return np.frombuffer(memoryview(memory), number).reshape(_CALLS_AT_ONCE, -1), outputs
