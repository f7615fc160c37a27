"""Results as a person reads them in a terminal."""

from collections.abc import Mapping
from pathlib import PurePath
from textwrap import shorten
from typing import Any, NoReturn

import typer

from legal_assets.core.text import one_line
from legal_assets.interfaces.cli.common import complain, print_table, say
from legal_assets.portuguese.numbers import dotted

Json = Mapping[str, Any]

_DOCUMENTS_SHOWN = 40
STATUS_MARKS = {
    "superseded": "REDAÇÃO ANTERIOR",
    "revoked": "REVOGADO",
    "vetoed": "VETADO",
    "not_yet": "AINDA NÃO VIGENTE",
    "unknown": "A CONFERIR",
}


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
        marks = [
            STATUS_MARKS.get(chunk["status"]),
            "MATERIAL EXTERNO" if chunk["is_external_material"] else None,
        ]
        heading = " ".join([citation["label"], *(f"[{mark}]" for mark in marks if mark)])
        say(f"{number}. {heading}" if numbered else heading, "bold")
        for parent in chunk["lead_in"]:
            if numbered or parent["chunk_id"] not in shown:
                say(f"   {parent['text']}", "dim")
                shown.add(parent["chunk_id"])
        shown.add(chunk["chunk_id"])
        say(f"   {_without_struck(chunk)}")
        remarks = [
            citation["note"],
            *chunk["warnings"],
            *map(_doubt, chunk["flags"]),
            *map(_link, chunk["links"]),
        ]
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


def _doubt(flag: str) -> str:
    _, _, number = flag.partition(": ")
    return f"Leitura duvidosa{number and f' de {number}'}: confira no original."


def _link(link: Json) -> str:
    return ": ".join(filter(None, [link["label"], link["condition"]]))


def _place(chunk: Json) -> str:
    # The label has said who speaks.
    parts = [chunk["copy"]["source"], chunk["time_range"]]
    if chunk["page"]:
        parts += [f"página {chunk['page']}", f"caixa {[round(value) for value in chunk['bbox']]}"]
    return ", ".join(filter(None, [*parts, f"lido em {chunk['copy']['read_at'][:10]}"]))


def render_answer(answer: Json) -> None:
    say(answer["answer"])
    say()
    for number, citation in enumerate(answer["citations"], start=1):
        page = f", página {citation['page']}" if citation.get("page") else ""
        say(f"[{number}] {citation['label']}{page}", "dim")
    for citation in answer.get("nearest", ()):
        say(f"Próximo: {citation['label']}", "bold")
        say(citation["quote"], "dim")


def render_hits(found: Json) -> None:
    for notice in found.get("notices", ()):
        say(notice, "yellow")
    render_chunks(found["hits"], numbered=True)
    if not found["hits"]:
        say("Não encontrei nada. `legal-assets stats` mostra o que o acervo contém.")


def render_shown(shown: Json) -> None:
    render_chunks([chunk for chunk in shown["chunks"] if chunk["role"] != "context"], numbered=False)
    if shown["message"]:
        say(shown["message"], "yellow")


def render_check(checked: Json) -> None:
    names = {verdict: meaning["name"] for verdict, meaning in checked["legend"].items()}
    rows = [
        (one_line(one["text"]), names[one["verdict"]], _quoted(one, names), "\n".join(one["warnings"]))
        for one in checked["references"]
    ]
    if rows:
        print_table(("Referência", "Situação", "Texto citado", "Observações"), rows)
    else:
        say("Não reconheci nenhuma citação de lei ou de julgado nesse texto.")
    for notice in checked["notices"]:
        say(notice, "yellow")


def _quoted(entry: Json, names: Mapping[str, str]) -> str:
    shortened = ((one["status"], shorten(one["text"], 60, placeholder="…")) for one in entry["quotations"])
    return "\n".join(f"{names[status]}: “{words}”" for status, words in shortened) or "nenhum"


def render_stats(counts: Json) -> None:
    own, external = counts["by_origin_type"]["self"], counts["by_origin_type"]["external"]
    say(f"{counts['documents']} documents, {counts['chunks']} chunks: {own} self, {external} external.")
    if external:
        print_table(("External text belongs to", "Chunks"), list(counts["origin_references"].items())[:20])


_CLAIMS = {
    "dano_moral": "Dano moral",
    "dano_material": "Dano material",
    "dano_estetico": "Dano estético",
    "inexistencia_de_debito": "Inexistência do débito",
}
_TRENDS = {"growing": "em alta", "stable": "estável", "declining": "em queda"}


def render_argument(chain: Json) -> None:
    for stance, title in (("favoravel", "A favor da tese"), ("contraria", "Em sentido contrário")):
        _holdings(title, [one for one in chain["authorities"] if one["stance"] == stance])
    _holdings("Relacionados: leia antes de citar", chain["related"])
    if chain["outlook"]:
        _heading("Sentenças com fatos parecidos")
        for claim in chain["outlook"]:
            _outlook(claim, chain["lado"])
    if trends := [one for one in chain["temporal_strength"] if one["trend"] in _TRENDS]:
        _heading("Tendências")
        for one in trends:
            say(f"{one['criterion']}: {_TRENDS[one['trend']]}. {one['note']}")
    if chain["second_hand_decisions"] and (chain["minister_delta"] or not chain["argument_steps"]):
        _heading("Ementas de segunda mão")
        for decision in chain["second_hand_decisions"]:
            _decision(decision)
    if chain["draft"]:
        _heading("Minuta")
        for line in chain["draft"].split("\n"):
            say(line)
    _coverage(chain)


def _holdings(title: str, holdings: list[Json]) -> None:
    if holdings:
        _heading(title)
    for number, holding in enumerate(holdings, start=1):
        say(f"{number}. {holding.get('reason') or holding['binding']}", "bold")
        _decision(holding)
        if treated := ", ".join(f"{one['kind']} {one['decisions']}" for one in holding.get("treatment", ())):
            say(f"      Decisões posteriores: {treated}", "dim")


def _outlook(claim: Json, lado: str) -> None:
    say(f"{_CLAIMS[claim['pedido']]}. {claim['note']}", "bold")
    if claim["success_rate"] is not None:
        low, high = claim["interval"]
        party = "do autor" if lado == "autor" else "do réu"
        say(f"   Êxito {party}: {claim['success_rate']:.0%} (intervalo de {low:.0%} a {high:.0%}).")
    if (award := claim["award"])["median"] is not None:
        median, low, high = (f"R$ {dotted(round(award[name]))}" for name in ("median", "p25", "p75"))
        say(f"   Por autor: mediana de {median}; metade entre {low} e {high} (n = {award['n']}).")


def _coverage(chain: Json) -> None:
    coverage = chain["coverage"]
    _heading("Base")
    if coverage["decisions"]:
        courts = ", ".join(f"{court}: {count}" for court, count in coverage["courts"].items())
        years = f", de {coverage['years'][0]} a {coverage['years'][-1]}" if coverage["years"] else ""
        say(f"{coverage['decisions']} decisões ({courts}){years}; {coverage['second_hand']} de segunda mão.")
    if chain["overall_strength"] is not None:
        say(f"Força no acervo: {chain['overall_strength']:.0%}.")
    if chain["minister_delta"]:
        say(chain["minister_delta"]["note"])
    for note in coverage["notes"]:
        say(note, "yellow")


def _decision(decision: Json) -> None:
    mark = (
        " [SEGUNDA MÃO]" if decision["second_hand"] else "" if decision["verified"] else " [NÃO VERIFICADA]"
    )
    say(f"   “{' '.join(decision['quote'].split())}”")
    say(f"      {decision['citation']}{mark}", "dim")
    for warning in decision["warnings"]:
        say(f"      ↳ {warning}", "yellow")


def _heading(title: str) -> None:
    say(f"\n{title.upper()}", "bold cyan")
