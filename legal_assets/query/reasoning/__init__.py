"""Reasoning over the case-law graph. Each function takes a `Reader` first. See docs/reasoning.md."""

from legal_assets.query.reasoning.argument import get_optimal_argument, get_optimal_argument_by_ministro
from legal_assets.query.reasoning.compose import compose_legal_argument
from legal_assets.query.reasoning.divergence import get_divergencias
from legal_assets.query.reasoning.modes import global_evidence, local_neighbours
from legal_assets.query.reasoning.nodes import get_node
from legal_assets.query.reasoning.profile import get_ministro_profile
from legal_assets.query.reasoning.rates import counted_decisions, get_temporal_evolution
from legal_assets.query.reasoning.results import LegalClaim, ReasoningChain
from legal_assets.query.reasoning.similar import find_similar_cases, search_jurisprudence
from legal_assets.query.reasoning.verification import verify_legal_claims

__all__ = [
    "LegalClaim",
    "ReasoningChain",
    "compose_legal_argument",
    "counted_decisions",
    "find_similar_cases",
    "get_divergencias",
    "get_ministro_profile",
    "get_node",
    "get_optimal_argument",
    "get_optimal_argument_by_ministro",
    "get_temporal_evolution",
    "global_evidence",
    "local_neighbours",
    "search_jurisprudence",
    "verify_legal_claims",
]
