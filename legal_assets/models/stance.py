"""An entailment model: whether a holding upholds a thesis, rejects it or is about something else."""

import logging
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np

from legal_assets.core.errors import UnavailableError
from legal_assets.models.embedder import for_model
from legal_assets.models.onnx_model import OnnxModel
from legal_assets.settings import Settings

log = logging.getLogger(__name__)

_MAX_TOKENS = 224
_LABELS = ("entailment", "contradiction")
_LOADING = Lock()


class Stance(NamedTuple):
    """Probabilities. What they leave to 1 is that the holding does not decide the thesis."""

    upholds: float
    rejects: float


def judge_stances(settings: Settings, holdings: Sequence[str], thesis: str) -> list[Stance] | None:
    """The model loads on first use, once in a process. None if it cannot be had."""
    if not holdings:
        return []
    with _LOADING:
        model = _load(settings.caselaw.stance_model, settings.model_cache)
    if model is None:
        return None
    # Where it errs, the model often gives a thesis and its denial the same answer. The mean is then unsure.
    theses = thesis, f"Não é verdade que {thesis[:1].lower()}{thesis[1:]}"
    logits = model.compare([(for_model(holding), for_model(one)) for one in theses for holding in holdings])
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares = (odds / odds.sum(axis=1, keepdims=True))[:, [model.labels.index(label) for label in _LABELS]]
    asserted, denied = np.split(shares, 2)
    return [Stance(*row) for row in ((asserted + denied[:, ::-1]) / 2).tolist()]


@cache
def _load(name: str, model_cache: Path) -> OnnxModel | None:
    try:
        model = OnnxModel("stance", name, _MAX_TOKENS, model_cache)
    except (UnavailableError, OSError) as error:
        log.warning("Arguments take no sides: %s", error)
        return None
    if not set(_LABELS) <= set(model.labels):
        raise UnavailableError(f"caselaw.stance_model: {name!r} lacks the labels {' and '.join(_LABELS)}")
    return model
