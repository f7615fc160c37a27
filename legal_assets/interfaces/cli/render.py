"""Results as a person reads them in a terminal."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, NoReturn

import typer

from legal_assets.interfaces.cli.common import complain, print_table, say

Json = Mapping[str, Any]

_DOCUMENTS_SHOWN = 40
_STATUS = {"superseded": "REDAÇÃO ANTERIOR", "revoked": "REVOGADO", "vetoed": "VETADO"}


def render_ingestion(result: Json) -> None:
    done = [document for document in result["documents"] if document["success"]]
    # When there are too many to list, those that need a look come first.
    shown = sorted(done, key=lambda d: len(done) > _DOCUMENTS_SHOWN and d["active"] and not d["warnings"])
    shown = shown[:_DOCUMENTS_SHOWN]
    if shown:
        print_table(
            ("File", "Document", "Chunks", "External", "Active copy"),
            (
                (
                    PurePath(d["source"]).name,
                    d["document_id"],
                    d["total_chunks"],
                    _external(d),
                    _active_copy(d),
                )
                for d in shown
            ),
        )
    for document in shown:
        for warning in document["warnings"][:3]:
            say(f"warning: {document['document_id']}: {warning}", "yellow")
    if len(done) > len(shown) or any(len(document["warnings"]) > 3 for document in shown):
        say("Not everything is listed: --json gives all documents and warnings.", "dim")
    unchanged = sum(document["unchanged"] for document in done)
    failed = len(result["documents"]) - len(done)
    chunks = sum(document["total_chunks"] for document in done)
    say(f"{len(done) - unchanged} ingested, {unchanged} unchanged, {failed} failed; {chunks} chunks.", "bold")


def exit_after(ingestion: Json) -> NoReturn:
    """Names each failure on standard error."""
    for document in ingestion["documents"]:
        if document["error"]:
            complain(document["error"])
    raise typer.Exit(not ingestion["success"])


def _external(document: Json) -> str:
    stats = document["origin_stats"]
    acts = list(stats["external_refs"])
    named = ", ".join(acts[:3]) + (", …" if len(acts) > 3 else "")
    return f"{stats['external']} ({named})" if acts else str(stats["external"])


def _active_copy(document: Json) -> str:
    return "this one" if document["active"] else PurePath(document["active_source"] or "none").name


def render_chunks(chunks: list[Json], *, numbered: bool) -> None:
    shown: set[str] = set()
    for number, chunk in enumerate(chunks, start=1):
        citation = chunk["citation"]
        marks = [_STATUS.get(chunk["status"]), "MATERIAL EXTERNO" if chunk["is_external_material"] else None]
        heading = " ".join([citation["label"], *(f"[{mark}]" for mark in marks if mark)])
        say(f"{number}. {heading}" if numbered else heading, "bold")
        for parent in chunk["lead_in"]:
            if numbered or parent["chunk_id"] not in shown:
                say(f"   {parent['text']}", "dim")
                shown.add(parent["chunk_id"])
        shown.add(chunk["chunk_id"])
        say(f"   {_without_struck(chunk)}")
        remarks = [citation["note"], *chunk["warnings"], *chunk["flags"], *map(_link, chunk["links"])]
        for remark in filter(None, remarks):
            say(f"   ↳ {remark}", "yellow")
        say(f"   {_place(chunk)}", "dim")
        say()


def _without_struck(chunk: Json) -> str:
    text = chunk["text"]
    if chunk["status"] != "superseded":
        for start, end in reversed(chunk["struck"]):
            text = f"{text[:start]}[riscado: {text[start:end].strip()}]{text[end:]}"
    return text


def _link(link: Json) -> str:
    return ": ".join(filter(None, [link["label"], link["condition"]]))


def _place(chunk: Json) -> str:
    parts = [chunk["copy"]["source"], chunk["time_range"], chunk["speaker_name"] or chunk["speaker_label"]]
    if chunk["page"]:
        parts += [f"página {chunk['page']}", f"caixa {[round(value) for value in chunk['bbox']]}"]
    return ", ".join(filter(None, [*parts, f"lido em {chunk['copy']['read_at'][:10]}"]))


def render_answer(answer: Json) -> None:
    say(answer["answer"])
    say()
    for number, citation in enumerate(answer["citations"], start=1):
        page = f", página {citation['page']}" if citation.get("page") else ""
        say(f"[{number}] {citation['label']}{page}", "dim")
