"""One act to its parts: opening, body, closing, annexes, and what was published after it."""

from dataclasses import dataclass, field
from typing import Literal

from legal_assets.statutes.identity.epigraphs import read_epigraph
from legal_assets.statutes.quotations.clauses import gives_wording
from legal_assets.statutes.structure import formulas
from legal_assets.statutes.structure.labels import DIVISIONS, Label
from legal_assets.statutes.structure.paragraph import Paragraph

PartKind = Literal["opening", "body", "closing", "annex", "promulgation", "erratum", "reasons", "other"]
_SIGNATURE_LINE = 90
# More loose text than this after the last article is a table or an index of its own.
_LONGEST_TAIL = 6000
# How many paragraphs ahead to look for the next article.
_REACH = 1000


@dataclass
class Part:
    kind: PartKind
    paragraphs: list[Paragraph]
    # The prefix of its ids, when it numbers its articles anew.
    key: str = ""
    # Those of its articles so far that open no quotation.
    articles: list[Paragraph] = field(default_factory=list)


def split_parts(paragraphs: list[Paragraph]) -> list[Part]:
    parts = [Part("opening", [])]
    for at, paragraph in enumerate(paragraphs):
        # An annex that replaces another act's has two headings: its own, and the one that it will have there.
        is_second_heading = (
            parts[-1].kind == "annex" and len(parts[-1].paragraphs) == 1 and _is_bare(parts[-1])
        )
        if not is_second_heading and (begun := _begins(parts[-1], paragraphs, at)):
            parts.append(begun)
        parts[-1].paragraphs.append(paragraph)
        if paragraph.kind == "caput" and not paragraph.opens_quote:
            parts[-1].articles.append(paragraph)
    return [piece for part in parts if part.paragraphs for piece in _part_signatures(part)]


def _is_bare(annex: Part) -> bool:
    return annex.key in ("ANEXO", "ANEXO-UNICO")


def _begins(current: Part, paragraphs: list[Paragraph], at: int) -> Part | None:
    paragraph = paragraphs[at]
    if paragraph.label:
        if current.kind == "reasons" or not _begins_body(current, paragraphs, at):
            return None
        if current.kind == "opening":
            return Part("body", [])
        republished = current.kind in ("other", "erratum") and any(
            map(formulas.opens_preamble, current.paragraphs[-3:])
        )
        return Part("body", [], "REPUBLICACAO" if republished else "ANEXO")
    if current.kind != "erratum" and formulas.opens_erratum(paragraph):
        return Part("erratum", [])
    if current.kind != "promulgation" and formulas.opens_promulgation(paragraph):
        return Part("promulgation", [])
    if current.kind == "opening":
        return None
    if _begins_reasons(current, paragraphs, at):
        return Part("reasons", [], "JUSTIFICACAO")
    if current.kind == "body" and _body_goes_on(current, paragraphs, at):
        return None
    if key := formulas.annex_key(paragraph):
        return Part("annex", [], key) if key != current.key else None
    if current.kind == "closing":
        return Part("other", []) if _ends_closing(paragraphs, at) else None
    has_articles = current.kind in ("body", "promulgation") or current.key == "ADCT"
    return Part("closing", []) if has_articles and formulas.is_closing(paragraph) else None


def _begins_reasons(current: Part, paragraphs: list[Paragraph], at: int) -> bool:
    """Not a form's "Justificativa", nor a rubric in the middle of the articles."""
    if current.kind not in ("body", "closing", "other") or not formulas.heads_reasons(paragraphs[at]):
        return False
    if current.kind != "body" or _has_ended(current):
        return True
    goes_on = any(paragraph.label for paragraph in paragraphs[at + 1 : at + 2])
    return not goes_on and not paragraphs[at - 1].leads_in


def _begins_body(current: Part, paragraphs: list[Paragraph], at: int) -> bool:
    paragraph = paragraphs[at]
    if paragraph.kind not in ("caput", *DIVISIONS) or current.kind in ("annex", "promulgation", "erratum"):
        return False
    if current.kind == "opening":
        return paragraph.kind == "caput" or _heads_first_article(paragraphs, at)
    if paragraph.opens_quote or (current.kind == "body" and not _has_ended(current)):
        return False
    # The numbering starts again: this is a text that the articles above approve, or their republication.
    first = _next_article(paragraphs, at)
    return first is not None and first.value == 1 and first.number != "UNICO" and not first.suffix


def _has_ended(body: Part) -> bool:
    last = body.articles[-1] if body.articles else None
    return last is not None and formulas.is_final_provision(last) and not gives_wording(last.wording)


def _heads_first_article(paragraphs: list[Paragraph], at: int) -> bool:
    """A table of contents has headings too, and stands between the epigraph and the preamble."""
    for paragraph in paragraphs[at : at + _REACH]:
        if paragraph.kind == "caput":
            return True
        if formulas.opens_preamble(paragraph) and not formulas.is_title(paragraph):
            break
    return False


def _body_goes_on(body: Part, paragraphs: list[Paragraph], at: int) -> bool:
    """A date or an "ANEXO" in the middle of the articles belongs to a form or to quoted text."""
    closes = formulas.is_closing(paragraphs[at])
    if not (closes or formulas.annex_key(paragraphs[at])):
        return True
    if closes and _has_ended(body):
        return False
    following = _next_article(paragraphs, at)
    if following is None or following.value == 1:
        return paragraphs[at - 1].leads_in
    seen = [article.label for article in body.articles if article.label]
    return any(map(following.follows, seen)) and all(following.name != label.name for label in seen)


def _next_article(paragraphs: list[Paragraph], at: int) -> Label | None:
    ahead = (paragraphs[i] for i in range(at, min(at + _REACH, len(paragraphs))))
    return next((p.label for p in ahead if p.kind == "caput" and not p.opens_quote), None)


def _ends_closing(paragraphs: list[Paragraph], at: int) -> bool:
    paragraph = paragraphs[at]
    if formulas.is_disclaimer(paragraph) or paragraph.is_note:
        return False
    is_signature = len(paragraph.text) <= _SIGNATURE_LINE and not paragraph.in_table
    heads_text = paragraph.text.isupper() and any(
        p.kind in ("caput", *DIVISIONS)
        or (p.wording.endswith((":", ",")) and not p.in_table and " " in p.text)
        for p in paragraphs[at + 1 : at + 2]
    )
    return (
        not is_signature
        or heads_text
        or formulas.heads_annexed_text(paragraph)
        or formulas.is_disclaimer(paragraphs[at - 1])
        or bool(read_epigraph(paragraph.text))
    )


def _part_signatures(part: Part) -> list[Part]:
    """With no place and date to close the body, what follows its last provision is still no part of it."""
    if part.kind != "body" or not part.articles:
        return [part]
    paragraphs = part.paragraphs
    last = next(at for at, paragraph in enumerate(paragraphs) if paragraph is part.articles[-1])
    trails_on = sum(len(p.text) for p in paragraphs[last:] if not p.label) > _LONGEST_TAIL
    if not (_has_ended(part) or (trails_on and not paragraphs[last].leads_in)):
        return [part]
    rest = range(last + 1, len(paragraphs))
    start = next(
        (at for at in rest if _may_be_signature(paragraphs[at]) or paragraphs[at].in_table), rest.stop
    )
    end = next((at for at in range(start, rest.stop) if _ends_closing(paragraphs, at)), rest.stop)
    pieces = [
        Part("body", paragraphs[:start], part.key, part.articles),
        Part("closing", paragraphs[start:end]),
        Part("other", paragraphs[end:]),
    ]
    return [piece for piece in pieces if piece.paragraphs]


def _may_be_signature(paragraph: Paragraph) -> bool:
    return (formulas.is_title(paragraph) and not paragraph.opens_quote) or formulas.is_disclaimer(paragraph)
