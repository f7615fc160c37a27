"""Ranking the held chunks for a query. See docs/search.md."""

from legal_assets.models.reranker import Reranker
from legal_assets.query.search.ranking import Hit
from legal_assets.query.search.retriever import Retriever

__all__ = ["Hit", "Reranker", "Retriever"]
