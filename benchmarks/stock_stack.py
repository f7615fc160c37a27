"""The peer: sentence-transformers, a flat FAISS index and a cross-encoder, as their docs put them together.

Run with a folder that `large_homes.stock_files` wrote and a query, it is the one-off script. It imports
nothing of the product's.
"""

import json
import sys
from functools import cached_property
from pathlib import Path

import faiss
from sentence_transformers import CrossEncoder, SentenceTransformer

RERANKED, SHOWN = 20, 10
# As the product sets them, and without which a checkpoint in bf16 would be far slower.
MOST_TOKENS, FP32 = 256, {"dtype": "float32"}


class StockStack:
    def __init__(self, folder: Path) -> None:
        self._names = json.loads((folder / "models.json").read_text())
        self._texts: list[str] = json.loads((folder / "texts.json").read_text())
        self._index = faiss.read_index(str(folder / "flat.faiss"))
        self._embedder = SentenceTransformer(self._names["embedder"], model_kwargs=FP32)

    @cached_property
    def _reranker(self) -> CrossEncoder:
        return CrossEncoder(self._names["reranker"], max_length=MOST_TOKENS, model_kwargs=FP32)

    def dense(self, query: str, k: int = SHOWN) -> list[str]:
        vectors = self._embedder.encode([query], normalize_embeddings=True, show_progress_bar=False)
        return [self._texts[row] for row in self._index.search(vectors, k)[1][0]]

    def reranked(self, query: str) -> list[str]:
        texts = self.dense(query, RERANKED)
        ranked = self._reranker.rank(query, texts, top_k=SHOWN, show_progress_bar=False)
        return [texts[one["corpus_id"]] for one in ranked]


if __name__ == "__main__":
    print(*StockStack(Path(sys.argv[1])).reranked(sys.argv[2]), sep="\n\n")
