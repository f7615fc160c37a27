"""Every table, wherever it is declared."""

from legal_assets.storage import query_log, tokens
from legal_assets.storage.graph import tables as graph_tables
from legal_assets.storage.tables import metadata

__all__ = ["graph_tables", "metadata", "query_log", "tokens"]
