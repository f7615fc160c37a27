"""A model converted once for the whole machine, and run with onnxruntime alone: no torch is imported."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, Literal

import numpy as np
from filelock import FileLock

from legal_assets.core.errors import UnavailableError
from legal_assets.core.text import digest, slug
from legal_assets.core.work import usable_cores

log = logging.getLogger(__name__)

ModelKind = Literal["embedder", "reranker", "stance"]

# Low-rank updates that teach this entailment model legal Portuguese. They are merged into it on export.
TUNED_MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
ADAPTER = Path(__file__).with_name("stance_adapter.safetensors")


def exported_folder(kind: ModelKind, name: str, cache: Path) -> Path:
    tuning = [hashlib.sha256(ADAPTER.read_bytes()).hexdigest()] if name == TUNED_MODEL else []
    return cache / f"{kind}-{slug(Path(name).name)}-{digest(name, *tuning, length=8)}"


def ensure_exported(kind: ModelKind, name: str, cache: Path) -> Path:
    """Downloads and converts the model unless that was done. The folder appears whole or not at all."""
    folder = exported_folder(kind, name, cache)
    if folder.exists():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            log.info("Downloading %s and converting it to ONNX. This happens once.", name)
            _convert(kind, name, folder)
    return folder


def _convert(kind: ModelKind, name: str, folder: Path) -> None:
    partial = folder.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    command = [sys.executable, "-P", "-m", f"{__package__}.export", kind, name, str(partial)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        shutil.rmtree(partial)
        errors = [line for line in result.stderr.splitlines() if "Error" in line.split(":")[0]]
        cause = errors[-1] if errors else f"the converter exited with {result.returncode}"
        raise UnavailableError(f"cannot load the {kind} model {name!r}: {cause}")
    partial.rename(folder)


# Small enough for a batch's activations to stay in the processor's cache.
_TOKENS_A_BATCH = 320
_ENCODING_ATTRIBUTES = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}

# A multilingual vocabulary takes a second to load, and the default models have the same one.
_tokenizers: dict[str, Any] = {}
_LOADING_A_TOKENIZER = Lock()


@cache
def _model_threads(_process: int) -> ThreadPoolExecutor:
    """The batches of all callers wait in one line: more threads would take the cores from cheap requests.

    Each process has its own, since threads do not survive a fork.
    """
    return ThreadPoolExecutor(usable_cores())


class OnnxModel:
    def __init__(self, kind: ModelKind, name: str, max_tokens: int, cache: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        folder = ensure_exported(kind, name, cache)
        facts = json.loads((folder / "facts.json").read_text())
        self.prompts: dict[str, str] = facts["prompts"]
        self.labels: list[str] = facts.get("labels", [])
        # int8 scales a batch as one, and a pair's score must not depend on what else is judged with it.
        self._tokens_a_batch = _TOKENS_A_BATCH if kind == "embedder" else 0
        self._pad_id = facts["pad_id"]
        self._max_tokens = min(max_tokens, facts["max_tokens"])
        options = onnxruntime.SessionOptions()
        # One batch a core is faster than every core on one batch, and shares the machine better.
        options.intra_op_num_threads = 1
        with ThreadPoolExecutor(1) as pool:
            session = pool.submit(
                onnxruntime.InferenceSession,
                folder / "model.onnx",
                options,
                ["CPUExecutionProvider"],
                # On the CPU, the fused kernel is slower than the two that it replaces.
                disabled_optimizers=["SkipLayerNormFusion"],
            )
            with _LOADING_A_TOKENIZER:
                self._tokenizer = _tokenizer(folder, facts["tokenizer"])
        self._session = session.result()
        self._inputs = [node.name for node in self._session.get_inputs()]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One output row for each text."""
        return self._outputs([self._joined(tokens) for tokens in self._tokenize(texts)])

    def compare(self, pairs: Sequence[tuple[str, str]], most_tokens: int | None = None) -> np.ndarray:
        """One output row for each pair of texts."""
        sides = (self._tokenize(side) for side in zip(*pairs, strict=True))
        return self._outputs(
            [self._joined(one, other, most_tokens) for one, other in zip(*sides, strict=True)]
        )

    def _tokenize(self, texts: Sequence[str]) -> list[Any]:
        return self._tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)

    def _joined(self, first: Any, second: Any = None, most_tokens: int | None = None) -> Any:
        """Cut to fit, the longer text first, and with the model's special tokens."""
        room = min(most_tokens or self._max_tokens, self._max_tokens)
        room -= self._tokenizer.num_special_tokens_to_add(second is not None)
        first.truncate(room if second is None else max(room // 2, room - len(second)))
        if second is not None:
            second.truncate(room - len(first))
        return self._tokenizer.post_process(first, second)

    def _outputs(self, encodings: list[Any]) -> np.ndarray:
        batches = list(_batches_by_length([len(encoding) for encoding in encodings], self._tokens_a_batch))
        if len(batches) == 1:
            return self._run(encodings)
        threads = _model_threads(os.getpid())
        outputs = list(threads.map(lambda batch: self._run([encodings[i] for i in batch]), batches))
        return np.concatenate(outputs)[np.argsort(np.concatenate(batches))]

    def _run(self, encodings: list[Any]) -> np.ndarray:
        longest = max(map(len, encodings))
        for encoding in encodings:
            encoding.pad(longest, pad_id=self._pad_id)
        feed = {
            name: np.array([getattr(one, _ENCODING_ATTRIBUTES[name]) for one in encodings], dtype=np.int64)
            for name in self._inputs
        }
        return self._session.run(None, feed)[0]


def _tokenizer(folder: Path, fingerprint: str) -> Any:
    from tokenizers import Tokenizer

    if fingerprint not in _tokenizers:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        _tokenizers[fingerprint] = tokenizer
    return _tokenizers[fingerprint]


def _batches_by_length(lengths: list[int], most_tokens: int) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > most_tokens:
            yield batch
            batch = []
        batch.append(index)
    yield batch
