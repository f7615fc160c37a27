"""Ranking the held chunks for a query. See docs/search.md."""

from legal_assets.query.search.hit import Hit
from legal_assets.query.search.retriever import Retriever
from legal_assets.storage.models.reranker import Reranker

__all__ = ["Hit", "Reranker", "Retriever"]
