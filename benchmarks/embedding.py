"""Embedding on the CPU: ONNX int8 beside sentence-transformers in fp32, for speed and for nDCG@10."""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from sentence_transformers import SentenceTransformer

from benchmarks.retrieval_sets import CUT_OFF, FOLDER, RetrievalSet
from legal_assets.core.work import batched
from legal_assets.models.embedder import Embedder, for_model
from legal_assets.settings import Settings
from legal_assets.settings.serving import EmbeddingSettings

TARGET_SPEED_UP = 2
TARGET_LOSS = 0.01
# The two take turns, so that other work on the machine slows both alike.
TEXTS_A_TURN = 512

Encode = Callable[[Sequence[str]], np.ndarray]


def encoders() -> dict[str, Encode]:
    """Both are given the same text, cut at the same length."""
    settings = EmbeddingSettings(runtime="onnx")
    model = SentenceTransformer(settings.model, device="cpu", model_kwargs={"dtype": "float32"})
    model.max_seq_length = settings.max_tokens

    def fp32(texts: Sequence[str]) -> np.ndarray:
        return model.encode([for_model(text) for text in texts], normalize_embeddings=True)

    return {
        "sentence-transformers fp32": fp32,
        "ONNX int8": Embedder(settings, Settings().model_cache).documents,
    }


def measure(one: RetrievalSet, contenders: dict[str, Encode]) -> None:
    corpus = list(one.corpus().items())
    random.Random(0).shuffle(corpus)
    ids, texts = map(list, zip(*corpus, strict=True))
    parts: dict[str, list[np.ndarray]] = defaultdict(list)
    seconds = {name: np.zeros(2) for name in contenders}
    for turn in batched(texts, TEXTS_A_TURN):
        for name, encode in contenders.items():
            started = np.array([time.perf_counter(), time.process_time()])
            parts[name].append(encode(turn))
            seconds[name] += [time.perf_counter(), time.process_time()] - started

    print(f"{one.folder.name:30}{'texts/s':>9}{'texts/CPU s':>13}{'nDCG@10':>9}")
    vectors, quality = {name: np.concatenate(parts[name]) for name in contenders}, {}
    for name, encode in contenders.items():
        nearest = np.argsort(-encode(list(one.queries.values())) @ vectors[name].T)[:, :CUT_OFF]
        quality[name] = one.mean_ndcg([ids[index] for index in row] for row in nearest)
        by_clock, by_cpu = len(texts) / seconds[name]
        print(f"  {name:28}{by_clock:9.0f}{by_cpu:13.0f}{quality[name]:9.3f}")

    baseline, ours = contenders
    by_clock, by_cpu = seconds[baseline] / seconds[ours]
    cosines = (vectors[baseline] * vectors[ours]).sum(axis=1)
    print(f"  Speed-up: {by_clock:.2f}x, and {by_cpu:.2f}x by CPU time (target: at least {TARGET_SPEED_UP}x)")
    print(f"  nDCG@10: {quality[ours] - quality[baseline]:+.3f} (target: at least -{TARGET_LOSS})")
    print(f"  Cosine to fp32: {cosines.mean():.3f} on average, {cosines.min():.3f} at least", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["juristcu_pooled", "oab_estatuto"])
    names = parser.parse_args().sets
    contenders = encoders()
    for encode in contenders.values():
        encode(["aquecimento"])
    for name in names:
        measure(RetrievalSet.read(FOLDER / name), contenders)


if __name__ == "__main__":
    main()
