"""The audit trail: recording each query, and reading it back under the reader's own access."""

from legal_assets.query.audit.export import ExportFormat, export
from legal_assets.query.audit.reading import replay, stored_query
from legal_assets.query.audit.recording import recorded

__all__ = ["ExportFormat", "export", "recorded", "replay", "stored_query"]
