"""The one table from which the command line, the HTTP API and the MCP server take what they offer.

A row names a method of `Corpus`, whose signature gives the arguments and the reply, and whose docstring gives
the description. An interface has code of its own for a row only to keep a released spelling of its arguments,
or to show the reply in its own way.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from legal_assets.core.errors import UsageError

if TYPE_CHECKING:
    from legal_assets.query.corpus import Corpus


class Capability(NamedTuple):
    method: str
    route: str
    # Its name over MCP and in the OpenAPI document, if that is not the method's.
    alias: str | None = None

    @property
    def name(self) -> str:
        return self.alias or self.method

    @property
    def function(self) -> Callable[..., Any]:
        # Imported here, so that the command line's help is quick.
        from legal_assets.query.corpus import Corpus

        return getattr(Corpus, self.method)


CAPABILITIES = (
    Capability("argue", "POST /v1/reasoning-chain", alias="compose_legal_argument"),
    Capability("search_jurisprudence", "POST /v1/jurisprudence/search"),
    Capability("get_optimal_argument", "POST /v1/jurisprudence/argument"),
    Capability("get_optimal_argument_by_ministro", "POST /v1/jurisprudence/argument-by-ministro"),
    Capability("get_divergencias", "POST /v1/jurisprudence/divergencias"),
    Capability("get_ministro_profile", "POST /v1/jurisprudence/ministro-profile"),
    Capability("get_temporal_evolution", "POST /v1/jurisprudence/temporal-evolution"),
    Capability("find_similar_cases", "POST /v1/jurisprudence/similar-cases"),
    Capability("verify_legal_claims", "POST /v1/jurisprudence/verify-claims"),
    Capability("counted_decisions", "POST /v1/jurisprudence/counted-decisions"),
    Capability("get_node", "GET /v1/graph/nodes/{node_id:path}"),
    Capability("search", "POST /v1/search"),
    Capability("show", "GET /v1/provisions"),
    Capability("ask", "POST /v1/query"),
    Capability("verify", "POST /v1/verify"),
    Capability("timeline", "GET /v1/timeline"),
    Capability("diff", "POST /v1/diff"),
    Capability("consolidate", "POST /v1/consolidate"),
    Capability("read_act", "GET /v1/act"),
    Capability("citing_decisions", "GET /v1/citing-decisions"),
    Capability("list_documents", "GET /v1/documents"),
    Capability("stats", "GET /stats"),
)


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """As a remote caller sees it: without the corpus, and with its texts checked."""
    from pydantic import AliasChoices, Field

    from legal_assets.query.arguments import Day, Text

    def checked(one: inspect.Parameter) -> Any:
        kind = {str: Text, str | None: Text | None}.get(one.annotation, one.annotation)
        if one.name.endswith("_"):
            # `from_` is `from` wherever that is no keyword.
            return Annotated[kind, Field(validation_alias=AliasChoices(one.name.rstrip("_"), one.name))]
        # A draft may hold anything: it is never stored or put in a query.
        return one.annotation if one.name == "text" else Day | None if one.name == "as_of" else kind

    signature = inspect.signature(function, eval_str=True)
    _corpus, *parameters = signature.parameters.values()
    return signature.replace(parameters=[one.replace(annotation=checked(one)) for one in parameters])


def arguments_model(capability: Capability) -> Any:
    from pydantic import create_model

    from legal_assets.query.arguments import Strict

    fields: dict[str, Any] = {
        name: (one.annotation, ... if one.default is one.empty else one.default)
        for name, one in signature_of(capability.function).parameters.items()
    }
    return create_model(f"{capability.name.title().replace('_', '')}Body", __base__=Strict, **fields)


def with_signature(call: Callable[..., Any], name: str, signature: inspect.Signature) -> Callable[..., Any]:
    """FastAPI, the MCP SDK and Typer each read a function's arguments from these."""
    vars(call)["__signature__"] = signature
    call.__annotations__ = {one.name: one.annotation for one in signature.parameters.values()}
    call.__name__ = name
    return call


def check_lengths(corpus: "Corpus", arguments: Mapping[str, object]) -> None:
    """A whole draft is limited by the size of the request alone."""
    limit = corpus.reader.settings.server.max_question_chars
    for name, value in arguments.items():
        if isinstance(value, str) and len(value) > limit and name != "text":
            raise UsageError(f"{name}: over the limit of {limit} characters (server.max_question_chars)")
