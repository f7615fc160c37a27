"""Lexical, dense and reranker scores into one, from 0 to 1."""

import numpy as np

from legal_assets.query.search.wording import Wording


def fuse(wording: Wording, lexical: np.ndarray, cosines: np.ndarray | None) -> np.ndarray:
    lexical = lexical / (lexical.max() or 1)
    if cosines is None:
        return lexical
    dense = np.clip(1 - (cosines.max() - cosines) / 0.25, 0, 1)
    return 0.6 * lexical + 0.4 * dense


def rerank_share(wording: Wording) -> float:
    return 0.5 if len(wording.terms) < 20 else 0


def with_logit(fused: float, logit: float | None, share: float) -> float:
    return (1 - share) * fused + share * (0 if logit is None else min(max((logit + 10) / 20, 0), 1))
