"""The reasoning chain, each capability behind it, and the graph's nodes."""

import inspect
from typing import Any

from fastapi import APIRouter
from pydantic import create_model

from legal_assets.interfaces.api.bodies import Body, Name
from legal_assets.interfaces.api.callers import Corpus
from legal_assets.interfaces.capabilities import CAPABILITIES, Capability, check_lengths, signature_of
from legal_assets.query.reasoning import get_node
from legal_assets.query.reasoning.results import Node

router = APIRouter(tags=["reasoning"])


def _add_route(path: str, capability: Capability) -> None:
    signature = signature_of(capability)
    fields: dict[str, Any] = {
        name: (one.annotation, ... if one.default is one.empty else one.default)
        for name, one in signature.parameters.items()
    }
    model = create_model(f"{capability.__name__.title().replace('_', '')}Body", __base__=Body, **fields)

    def endpoint(body: Body, corpus: Corpus) -> Any:
        check_lengths(corpus.reader, dict(body))
        return capability(corpus.reader, **dict(body))

    endpoint.__annotations__ |= {"body": model, "return": signature.return_annotation}
    router.post(path, name=capability.__name__, description=inspect.getdoc(capability))(endpoint)


for _path, _capability in CAPABILITIES.items():
    _add_route(_path, _capability)


@router.get("/v1/graph/nodes/{node_id:path}")
def graph_node(node_id: Name, corpus: Corpus) -> Node:
    """A node with its edges and the passage that proves each. Write the `#` of an id as `%23`."""
    return get_node(corpus.reader, node_id)
