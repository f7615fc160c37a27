"""The tools beside the reasoning capabilities. A model reads their docstrings to choose among them."""

from typing import Any

from legal_assets.defs.query_resource import LegalQueryResource
from legal_assets.interfaces.capabilities import CAPABILITIES, Capability
from legal_assets.query.answers import Answer
from legal_assets.query.answers.model import Mode
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning import get_node

# Geometry and parser details would fill a model's context and tell it nothing.
_UNSPOKEN = {"context", "regions", "bbox", "page_size", "structure", "copy", "start", "end", "origin_reason"}
_MOST_CHUNKS = 100


def search(
    reader: Reader, query: str, k: int = 8, project: str | None = None, include_external: bool = True
) -> dict[str, Any]:
    """Search Brazilian statutes, decisions, documents and transcripts, in Portuguese.

    Each hit has its verbatim `text`, a `citation.label` ready to paste, a `status` and `warnings`. Only
    `in_force` text is the rule. External material is one act's text printed inside another.
    """
    found = LegalQueryResource.over(reader).search(
        query, k, project=project, include_external=include_external
    )
    return {"hits": [_brief(hit) for hit in found["hits"]]}


def show(reader: Reader, reference: str, project: str | None = None) -> dict[str, Any]:
    """Give the exact text of a reference, such as "art. 75, II, da Lei 14.133" or "REsp 1.584.465/MG".

    `not_covered` means that the corpus cannot say, not that the reference is wrong. Of a long act, the first
    100 chunks are given and `omitted` counts the rest: ask for an article.
    """
    found = LegalQueryResource.over(reader).show(reference, project=project)
    chunks = [_brief(chunk) for chunk in found["chunks"][:_MOST_CHUNKS]]
    return found | {"chunks": chunks, "omitted": len(found["chunks"]) - len(chunks)}


def ask(reader: Reader, question: str, mode: Mode = "vector", project: str | None = None) -> Answer:
    """Answer a question in Portuguese by quoting the corpus, with a citation for every claim.

    With no citations, the corpus has no answer. `local` adds what the hits cite or are cited by; `global`
    suits broad questions about case law.
    """
    answer = LegalQueryResource.over(reader).ask(question, mode=mode, project_id=project)
    return Answer.model_validate(answer | {"trace": []})


def verify(reader: Reader, text: str, project: str | None = None) -> dict[str, Any]:
    """Check every legal reference and quotation in a draft against the corpus, before handing it over.

    `found` says only that the reference exists. Its words are right only where `quotations` says `confirmed`.
    """
    return LegalQueryResource.over(reader).verify(text, project=project)


def _brief(chunk: dict[str, Any]) -> dict[str, Any]:
    citation = {
        name: chunk["citation"][name] for name in ("type", "doc_id", "unit_id", "label", "status", "note")
    }
    return {name: value for name, value in chunk.items() if name not in _UNSPOKEN} | {"citation": citation}


TOOLS: list[Capability] = [*CAPABILITIES.values(), get_node, search, show, ask, verify]
