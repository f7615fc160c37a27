"""Keeps released imports working after a name has moved. `moved.toml` says where each went."""

import sys
import tomllib
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

_PACKAGE = "legal_assets."
MOVED: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_name("moved.toml").read_text("utf-8"))
_PARENTS = {module[:cut] for module in MOVED for cut, character in enumerate(module) if character == "."}


def _forward(module: ModuleType) -> None:
    old = module.__name__.removeprefix(_PACKAGE)

    def find(name: str) -> Any:
        if name not in MOVED.get(old, ()):
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        home, _, renamed = MOVED[old][name].partition(":")
        return getattr(import_module(_PACKAGE + home), renamed or name)

    vars(module).setdefault("__getattr__", find)
    if old in _PARENTS:
        vars(module).setdefault("__path__", [])
        # Importing the old module `audit.replay` later would put it in the place of the function `replay`.
        for name in (name for name, value in vars(module).items() if not isinstance(value, ModuleType)):
            if f"{old}.{name}" in MOVED and (child := f"{module.__name__}.{name}") not in sys.modules:
                sys.modules[child] = ModuleType(child)
                _forward(sys.modules[child])


class _Remaining(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _forward(module)


class _Gone(Loader):
    def exec_module(self, module: ModuleType) -> None:
        _forward(module)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        old = name.removeprefix(_PACKAGE)
        if old == name or (old not in MOVED and old not in _PARENTS):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _Gone())
        spec.loader = _Remaining(name, spec.origin)
        return spec


sys.meta_path.insert(0, _Finder())
