"""Ranking the held chunks for a query."""

from legal_assets.query.search.retriever import Hit, Retriever

__all__ = ["Hit", "Retriever"]
