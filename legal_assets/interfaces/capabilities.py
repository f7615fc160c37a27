"""The reasoning capabilities that both the HTTP API and the MCP server offer.

Each one's arguments, reply and description are read from its function, so the two cannot drift apart.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from legal_assets.core.errors import UsageError
from legal_assets.defs.query_resource import LegalQueryResource
from legal_assets.query import reasoning
from legal_assets.query.reader import Reader

# Takes a `Reader` first.
Capability = Callable[..., Any]

# PostgreSQL refuses a NUL in any text.
NO_NUL = r"^[^\x00]*$"
_Text = Annotated[str, StringConstraints(pattern=NO_NUL)]
_CHECKED: dict[Any, Any] = {str: _Text, str | None: _Text | None}


class LoggedChain(reasoning.ReasoningChain):
    query_id: str = Field(description="Its id in the audit trail.")


def compose_legal_argument(
    reader: Reader, fatos: str, pergunta: str, ministro: str | None = None, turma: str | None = None
) -> LoggedChain:
    return LoggedChain(**LegalQueryResource.over(reader).argue(fatos, pergunta, ministro, turma))


compose_legal_argument.__doc__ = reasoning.compose_legal_argument.__doc__

# By the path of each one's route.
CAPABILITIES: dict[str, Capability] = {
    "/v1/reasoning-chain": compose_legal_argument,
    "/v1/jurisprudence/search": reasoning.search_jurisprudence,
    "/v1/jurisprudence/argument": reasoning.get_optimal_argument,
    "/v1/jurisprudence/argument-by-ministro": reasoning.get_optimal_argument_by_ministro,
    "/v1/jurisprudence/divergencias": reasoning.get_divergencias,
    "/v1/jurisprudence/ministro-profile": reasoning.get_ministro_profile,
    "/v1/jurisprudence/temporal-evolution": reasoning.get_temporal_evolution,
    "/v1/jurisprudence/similar-cases": reasoning.find_similar_cases,
    "/v1/jurisprudence/verify-claims": reasoning.verify_legal_claims,
    "/v1/jurisprudence/counted-decisions": reasoning.counted_decisions,
}


def signature_of(capability: Capability) -> inspect.Signature:
    """As a remote caller sees it: without the reader."""
    signature = inspect.signature(capability, eval_str=True)
    _reader, *parameters = signature.parameters.values()
    checked = [one.replace(annotation=_CHECKED.get(one.annotation, one.annotation)) for one in parameters]
    return signature.replace(parameters=checked)


def check_lengths(reader: Reader, arguments: Mapping[str, object]) -> None:
    limit = reader.settings.server.max_question_chars
    for name, value in arguments.items():
        if isinstance(value, str) and len(value) > limit:
            raise UsageError(f"{name}: over the limit of {limit} characters (server.max_question_chars)")
