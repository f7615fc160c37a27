"""One act to its parts: opening, body, closing, annexes, and what was published after it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from legal_assets.statutes import formulas
from legal_assets.statutes.epigraphs import read_epigraph
from legal_assets.statutes.labels import DIVISIONS, Label
from legal_assets.statutes.paragraph import Paragraph

PartKind = Literal["opening", "body", "closing", "annex", "promulgation", "erratum", "other"]
_SIGNATURE_LINE = 90


@dataclass
class Part:
    kind: PartKind
    paragraphs: list[Paragraph]
    # An annex's id prefix.
    key: str | None = None


def split_parts(paragraphs: list[Paragraph]) -> list[Part]:
    parts = [Part("opening", [])]
    for at, paragraph in enumerate(paragraphs):
        if begun := _begins(parts[-1], paragraphs, at):
            parts.append(begun)
        parts[-1].paragraphs.append(paragraph)
    return [piece for part in parts if part.paragraphs for piece in _part_signatures(part)]


def _begins(current: Part, paragraphs: list[Paragraph], at: int) -> Part | None:
    paragraph = paragraphs[at]
    if paragraph.label:
        return Part("body", []) if _begins_body(current, paragraphs, at) else None
    if current.kind != "erratum" and formulas.opens_erratum(paragraph):
        return Part("erratum", [])
    if current.kind != "promulgation" and formulas.opens_promulgation(paragraph):
        return Part("promulgation", [])
    if current.kind == "opening":
        return None
    if current.kind == "body" and _body_goes_on(current, paragraphs, at):
        return None
    if key := formulas.annex_key(paragraph):
        return Part("annex", [], key) if key != current.key else None
    if current.kind == "closing":
        return Part("other", []) if _ends_closing(paragraphs, at) else None
    has_articles = current.kind in ("body", "promulgation") or current.key == "ADCT"
    return Part("closing", []) if has_articles and formulas.is_closing(paragraph) else None


def _begins_body(current: Part, paragraphs: list[Paragraph], at: int) -> bool:
    if paragraphs[at].kind not in ("caput", *DIVISIONS) or current.kind not in (
        "opening",
        "closing",
        "other",
    ):
        return False
    first = _next_article(paragraphs, at)
    if current.kind != "opening":
        # The numbering starts again: this is the text that the articles above approve.
        return first is not None and first.value == 1
    # A table of contents may stand between the epigraph and the preamble.
    ahead = paragraphs[at : at + 400] if paragraphs[at].kind != "caput" else []
    for paragraph in ahead:
        if paragraph.kind == "caput":
            break
        if formulas.opens_preamble(paragraph) and not formulas.is_title(paragraph):
            return False
    return first is not None or paragraphs[at].kind == "caput"


def _body_goes_on(body: Part, paragraphs: list[Paragraph], at: int) -> bool:
    """A date or an "ANEXO" in the middle of the articles belongs to a form or to quoted text."""
    if not (formulas.annex_key(paragraphs[at]) or formulas.is_closing(paragraphs[at])):
        return True
    following = _next_article(paragraphs, at)
    if following is None or following.value == 1:
        return paragraphs[at - 1].leads_in
    before = [p for p in body.paragraphs if p.label and p.kind == "caput" and not p.opens_quote]
    if before and formulas.is_final_provision(before[-1]) and formulas.is_closing(paragraphs[at]):
        return False
    seen = [p.label for p in before if p.label]
    return any(following.follows(label) for label in seen) and all(
        following.name != label.name for label in seen
    )


def _next_article(paragraphs: list[Paragraph], at: int) -> Label | None:
    articles = (paragraphs[i] for i in range(at, len(paragraphs)) if paragraphs[i].kind == "caput")
    return next((paragraph.label for paragraph in articles if not paragraph.opens_quote), None)


def _ends_closing(paragraphs: list[Paragraph], at: int) -> bool:
    paragraph = paragraphs[at]
    if formulas.is_disclaimer(paragraph) or paragraph.is_note:
        return False
    is_signature = len(paragraph.text) <= _SIGNATURE_LINE and not paragraph.in_table
    heads_text = paragraph.text.isupper() and any(
        p.kind in ("caput", *DIVISIONS) for p in paragraphs[at + 1 : at + 2]
    )
    return (
        not is_signature
        or heads_text
        or formulas.is_disclaimer(paragraphs[at - 1])
        or bool(read_epigraph(paragraph.text))
    )


def _part_signatures(part: Part) -> Iterator[Part]:
    """Signatures with no place and date above them close the body too."""
    paragraphs = part.paragraphs
    last = max((at for at, p in enumerate(paragraphs) if p.kind == "caput"), default=len(paragraphs))
    if part.kind == "body" and last < len(paragraphs) and formulas.is_final_provision(paragraphs[last]):
        for at in range(last + 1, len(paragraphs)):
            if formulas.is_title(paragraphs[at]) or formulas.is_disclaimer(paragraphs[at]):
                end = next(
                    (i for i in range(at + 1, len(paragraphs)) if _ends_closing(paragraphs, i)),
                    len(paragraphs),
                )
                pieces = [
                    Part("body", paragraphs[:at]),
                    Part("closing", paragraphs[at:end]),
                    Part("other", paragraphs[end:]),
                ]
                yield from (piece for piece in pieces if piece.paragraphs)
                return
    yield part
