"""Court decisions: reading them, their outcomes and their grounds. A pure library; see docs/decisions.md."""

from legal_assets.caselaw.files import holds_decisions, read_decisions
from legal_assets.caselaw.record import Analysis, BadRecord

__all__ = ["Analysis", "BadRecord", "holds_decisions", "read_decisions"]
