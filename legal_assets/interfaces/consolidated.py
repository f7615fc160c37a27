"""A consolidated act as Markdown, HTML or DOCX."""

from collections.abc import Iterator
from typing import Literal

from legal_assets.interfaces.writing import Block, as_docx, as_html, as_markdown
from legal_assets.portuguese.dates import day
from legal_assets.query.consolidation import ConsolidatedProvision, Consolidation
from legal_assets.references.ids import act_title, by_act
from legal_assets.statutes.structure.labels import DIVISIONS

FileFormat = Literal["md", "html", "docx"]

_STATUS = {"revoked": "Revogado", "not_yet": "Ainda não vigente", "unknown": "Vigência a conferir"}


def as_file(consolidation: Consolidation, extension: FileFormat) -> bytes:
    blocks = list(_blocks(consolidation))
    return as_html(blocks) if extension == "html" else {"md": as_markdown, "docx": as_docx}[extension](blocks)


def _blocks(act: Consolidation) -> Iterator[Block]:
    yield Block(f"{act.title}, em {day(act.as_of.isoformat())}", 1)
    sources = "; ".join(map(act_title, act.amended_by)) or "nenhuma"
    yield Block(
        f"Consolidação automática, que não substitui o Diário Oficial. Alterações incorporadas: {sources}. "
        "Pode haver outras, por normas que não estão no acervo."
    )
    for one in act.provisions:
        is_heading = one.device_type in (*DIVISIONS, "epigrafe", "heading")
        yield Block(one.text, 2 * is_heading, _note(one), one.status == "revoked")
    if act.unapplied:
        yield Block("Alterações não aplicadas", 2)
        yield from (Block(one.text, note=f"{act_title(one.by)}. {one.reason}") for one in act.unapplied)


def _note(one: ConsolidatedProvision) -> str:
    said = _STATUS.get(one.status, "Redação dada" if one.by else "")
    if one.by and one.status in ("in_force", "revoked") and not (one.status == "revoked" and one.warnings):
        said += f" {by_act(act_title(one.by))}" + (f", desde {day(one.valid_from)}" if one.valid_from else "")
    needs_reason = one.status != "in_force" or one.amounts
    return " ".join(filter(None, [said and f"{said}.", *(one.warnings if needs_reason else ())]))
