"""A cross-encoder: how well a text answers a query, reading both together."""

import logging
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from threading import Lock, Thread

import numpy as np

from legal_assets.core.errors import UnavailableError
from legal_assets.models.embedder import for_model, runs_on_torch
from legal_assets.models.onnx_model import OnnxModel, exported_folder
from legal_assets.settings import Settings

log = logging.getLogger(__name__)

Compare = Callable[[Sequence[tuple[str, str]], int | None], np.ndarray]

_MAX_TOKENS = 256
# In characters, twice the mean.
_LONGEST_TOKEN = 8
# A failed download takes many seconds, which each search from the command line would pay again.
_RETRY_AFTER_S = 3600
_LOADING = Lock()


class Reranker:
    """Cheap to make: the model loads on first use, once in a process."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._is_wanted = False

    def load_ahead(self) -> None:
        """While the caller finds what it is to read."""
        if not self._is_wanted:
            self._is_wanted = True
            Thread(target=self._model).start()

    def score(self, pairs: Sequence[tuple[str, str]], most_tokens: int | None = None) -> list[float] | None:
        """The raw logit of each (query, text). None if reranking is off or its model cannot be had."""
        if not self._settings.ranking.rerank:
            return None
        if not pairs:
            return []
        if (compare := self._model()) is None:
            return None
        # The rest would be prepared and tokenized only to be cut.
        end = _LONGEST_TOKEN * (most_tokens or _MAX_TOKENS)
        logits = compare([(for_model(query), for_model(text[:end])) for query, text in pairs], most_tokens)
        # A model with two labels has "relevant" last.
        return logits.reshape(len(pairs), -1)[:, -1].tolist()

    def _model(self) -> Compare | None:
        settings = self._settings
        with _LOADING:
            return _load(settings.ranking.reranker, runs_on_torch(settings.embedding), settings.model_cache)


@cache
def _load(name: str, on_torch: bool, model_cache: Path) -> Compare | None:
    failed = exported_folder("reranker", name, model_cache).with_suffix(".failed")
    if not failed.exists() or time.time() - failed.stat().st_mtime > _RETRY_AFTER_S:
        try:
            return (
                _on_torch(name) if on_torch else OnnxModel("reranker", name, _MAX_TOKENS, model_cache).compare
            )
        except (UnavailableError, OSError) as error:
            model_cache.mkdir(parents=True, exist_ok=True)
            failed.write_text(str(error))
    log.warning(
        "Searching without the reranker: %s (delete %s to try again at once, or set ranking.rerank = false)",
        failed.read_text(),
        failed,
    )
    return None


def _on_torch(name: str) -> Compare:
    import torch
    from sentence_transformers import CrossEncoder

    model = CrossEncoder(name, model_kwargs={"dtype": "float32"})
    model.max_seq_length = min(_MAX_TOKENS, model.max_seq_length)
    # It reads all that it is given: on a GPU that costs no more.
    return lambda pairs, _most_tokens: model.predict(
        list(pairs), activation_fn=torch.nn.Identity(), show_progress_bar=False
    )
