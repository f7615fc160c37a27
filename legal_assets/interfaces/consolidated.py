"""A consolidated act as Markdown, HTML or DOCX. Its text is never taken for markup."""

import io
import re
from collections.abc import Iterator
from html import escape
from typing import Literal, NamedTuple

from legal_assets.core.text import for_xml, one_line
from legal_assets.portuguese.dates import day
from legal_assets.query.consolidation import ConsolidatedProvision, Consolidation
from legal_assets.references.ids import act_title, by_act
from legal_assets.statutes.structure.labels import DIVISIONS

FileFormat = Literal["md", "html", "docx"]

_STATUS = {"revoked": "Revogado", "not_yet": "Ainda não vigente", "unknown": "Vigência a conferir"}
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_STYLE = "body{font:1rem/1.5 serif;max-width:46rem;margin:2rem auto;padding:0 1rem}small{color:#555}"


class _Line(NamedTuple):
    text: str
    # 0 for a paragraph.
    heading: int = 0
    note: str = ""
    struck: bool = False


def as_file(consolidation: Consolidation, extension: FileFormat) -> bytes:
    lines = [one._replace(text=for_xml(one.text)) for one in _lines(consolidation)]
    return {"md": _markdown, "html": _html, "docx": _docx}[extension](lines)


def _lines(act: Consolidation) -> Iterator[_Line]:
    yield _Line(f"{act.title}, em {day(act.as_of.isoformat())}", 1)
    sources = "; ".join(map(act_title, act.amended_by)) or "nenhuma"
    yield _Line(
        f"Consolidação automática, que não substitui o Diário Oficial. Alterações incorporadas: {sources}. "
        "Pode haver outras, por normas que não estão no acervo."
    )
    for one in act.provisions:
        is_heading = one.device_type in (*DIVISIONS, "epigrafe", "heading")
        yield _Line(one.text, 2 * is_heading, _note(one), one.status == "revoked")
    if act.unapplied:
        yield _Line("Alterações não aplicadas", 2)
        yield from (_Line(one.text, note=f"{act_title(one.by)}. {one.reason}") for one in act.unapplied)


def _note(one: ConsolidatedProvision) -> str:
    said = _STATUS.get(one.status, "Redação dada" if one.by else "")
    if one.by and one.status in ("in_force", "revoked") and not (one.status == "revoked" and one.warnings):
        said += f" {by_act(act_title(one.by))}" + (f", desde {day(one.valid_from)}" if one.valid_from else "")
    needs_reason = one.status != "in_force" or one.amounts
    return " ".join(filter(None, [said and f"{said}.", *(one.warnings if needs_reason else ())]))


def _markdown(lines: list[_Line]) -> bytes:
    def plain(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", one_line(text))

    paragraphs = (
        [
            "#" * one.heading,
            f"~~{plain(one.text)}~~" if one.struck else plain(one.text),
            one.note and f"*({plain(one.note)})*",
        ]
        for one in lines
    )
    return ("\n\n".join(" ".join(filter(None, parts)) for parts in paragraphs) + "\n").encode()


def _html(lines: list[_Line]) -> bytes:
    body = []
    for one in lines:
        tag = f"h{one.heading}" if one.heading else "p"
        text = f"<s>{escape(one.text)}</s>" if one.struck else escape(one.text)
        body.append(f"<{tag}>{text}{one.note and f' <small>({escape(one.note)})</small>'}</{tag}>")
    head = f'<meta charset="utf-8"><title>{escape(lines[0].text)}</title><style>{_STYLE}</style>'
    return "\n".join(['<!doctype html><html lang="pt-BR">', head, *body, "</html>\n"]).encode()


def _docx(lines: list[_Line]) -> bytes:
    from docx import Document

    document, saved = Document(), io.BytesIO()
    for one in lines:
        paragraph = document.add_heading(level=one.heading) if one.heading else document.add_paragraph()
        paragraph.add_run(one.text).font.strike = one.struck or None
        if one.note:
            paragraph.add_run(f" ({for_xml(one.note)})").italic = True
    document.core_properties.author = document.core_properties.comments = ""
    document.save(saved)
    return saved.getvalue()
