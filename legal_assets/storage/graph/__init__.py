"""The case-law graph, in the SQL database. See docs/reasoning.md."""

from legal_assets.storage.graph.graphml import export_graphml
from legal_assets.storage.graph.reading import CaseGraph
from legal_assets.storage.graph.refresh import refresh_graph
from legal_assets.storage.graph.writing import write_graph

__all__ = ["CaseGraph", "export_graphml", "refresh_graph", "write_graph"]
