"""Text to unit vectors."""

import ctypes.util
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np

from legal_assets.core.text import digest
from legal_assets.models.onnx_model import OnnxModel
from legal_assets.settings.serving import EmbeddingSettings

_CAPITALS = re.compile(r"\b[A-ZÀ-ÖØ-Þ]+\b(?:[\W\d]{1,20}[A-ZÀ-ÖØ-Þ]+\b)+|\b[A-ZÀ-ÖØ-Þ]{6,}\b")
# No model reads this far, and tokenizing the rest would be wasted.
_LONGEST = 20_000


def for_model(text: str) -> str:
    """Ementas and headings come in capitals, which cased models split into letters. Lone acronyms stay."""
    readable = text[:_LONGEST].encode(errors="replace").decode()
    return _CAPITALS.sub(lambda run: run[0].lower(), readable)


Encode = Callable[[Sequence[str]], np.ndarray]

_LOADING = Lock()


class Embedder:
    """Cheap to make: the model loads on first use, once in a process."""

    def __init__(self, settings: EmbeddingSettings, model_cache: Path) -> None:
        self.settings = settings
        self._model_cache = model_cache

    @property
    def space(self) -> str:
        """Vectors can be compared only when this is the same."""
        prefixes = self.settings.query_prefix, self.settings.document_prefix
        stated = [repr(prefixes)] if prefixes != (None, None) else []
        return digest(self.settings.model, str(self.settings.max_tokens), *stated)

    def documents(self, texts: Sequence[str]) -> np.ndarray:
        return self._embed(texts, self.settings.document_prefix, "document", "passage")

    def queries(self, texts: Sequence[str]) -> np.ndarray:
        return self._embed(texts, self.settings.query_prefix, "query")

    def _embed(self, texts: Sequence[str], prefix: str | None, *prompt_names: str) -> np.ndarray:
        with _LOADING:
            encode, prompts = _load(self.settings, self._model_cache)
        if prefix is None:
            prefix = next((prompts[name] for name in prompt_names if prompts.get(name)), "")
        return encode([prefix + for_model(text) for text in texts])


@cache
def has_cuda() -> bool:
    # Importing torch takes seconds, so ask it only where a driver is installed.
    if ctypes.util.find_library("cuda") is None and ctypes.util.find_library("nvcuda") is None:
        return False
    import torch

    return bool(torch.cuda.is_available())


def runs_on_torch(settings: EmbeddingSettings) -> bool:
    return settings.runtime == "torch" or (settings.runtime == "auto" and has_cuda())


@cache
def _load(settings: EmbeddingSettings, model_cache: Path) -> tuple[Encode, dict[str, str]]:
    if not runs_on_torch(settings):
        exported = OnnxModel("embedder", settings.model, settings.max_tokens, model_cache)
        return exported.encode, exported.prompts

    from sentence_transformers import SentenceTransformer

    # Many checkpoints load as bf16, which most processors emulate very slowly.
    model = SentenceTransformer(settings.model, model_kwargs={"dtype": "float32"})
    model.max_seq_length = min(settings.max_tokens, model.max_seq_length)

    def encode(texts: Sequence[str]) -> np.ndarray:
        return model.encode(list(texts), prompt="", normalize_embeddings=True, show_progress_bar=False)

    return encode, model.prompts
