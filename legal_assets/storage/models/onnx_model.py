"""An exported model, run with onnxruntime alone: no torch is imported."""

import json
import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal

import numpy as np
from filelock import FileLock

from legal_assets.core.errors import UnavailableError
from legal_assets.core.text import digest, slug

log = logging.getLogger(__name__)

ModelKind = Literal["embedder", "reranker"]

# Small enough for a batch's activations to stay in the processor's cache.
_TOKENS_A_BATCH = 1024


class OnnxModel:
    def __init__(self, kind: ModelKind, name: str, max_tokens: int, cache: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        folder = _exported(kind, name, cache)
        facts = json.loads((folder / "facts.json").read_text())
        self.prompts: dict[str, str] = facts["prompts"]
        self._pad_id = facts["pad_id"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(min(max_tokens, facts["max_tokens"]))
        options = onnxruntime.SessionOptions()
        # One batch a core is faster than every core on one batch, and shares the machine better.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        self._inputs = [node.name for node in self._session.get_inputs()]

    def __call__(self, texts: Sequence[str] | Sequence[tuple[str, str]]) -> np.ndarray:
        """One output row for each text, or pair of texts."""
        encodings = self._tokenizer.encode_batch_fast(list(texts))
        batches = list(_batches_by_length([len(encoding) for encoding in encodings]))
        with ThreadPoolExecutor(min(len(batches), usable_cores())) as pool:
            outputs = list(pool.map(lambda batch: self._run([encodings[i] for i in batch]), batches))
        return np.concatenate(outputs)[np.argsort(np.concatenate(batches))]

    def _run(self, encodings: list[Any]) -> np.ndarray:
        longest = max(map(len, encodings))
        for encoding in encodings:
            encoding.pad(longest, pad_id=self._pad_id)
        attribute = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}
        feed = {
            name: np.array([getattr(encoding, attribute[name]) for encoding in encodings], dtype=np.int64)
            for name in self._inputs
        }
        return self._session.run(None, feed)[0]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _batches_by_length(lengths: list[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > _TOKENS_A_BATCH:
            yield batch
            batch = []
        batch.append(index)
    yield batch


def exported_folder(kind: ModelKind, name: str, cache: Path) -> Path:
    return cache / f"{kind}-{slug(Path(name).name)}-{digest(name, length=8)}"


def _exported(kind: ModelKind, name: str, cache: Path) -> Path:
    folder = exported_folder(kind, name, cache)
    if folder.exists():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            log.info("Downloading %s and converting it to ONNX. This happens once.", name)
            partial = folder.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            command = [sys.executable, "-P", "-m", f"{__package__}.export", kind, name, str(partial)]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode:
                errors = [line for line in result.stderr.splitlines() if "Error" in line.split(":")[0]]
                cause = errors[-1] if errors else f"the converter exited with {result.returncode}"
                raise UnavailableError(f"cannot load the {kind} model {name!r}: {cause}")
            partial.rename(folder)
    return folder
