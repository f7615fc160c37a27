"""Finding a provision in an act's own copy, or else where another held act prints it."""

from sqlalchemy import ColumnElement, or_

from legal_assets.query.citations import place_label
from legal_assets.query.lookup.absence import explain_absence
from legal_assets.query.lookup.acts import ActMatch
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.standing.changes import amending_text, date_of
from legal_assets.references import Provision, provision_label
from legal_assets.references.spans import article_of, base_span, in_range, is_within
from legal_assets.statutes.effects import quoted_place, wording_digest
from legal_assets.storage.library import Library
from legal_assets.storage.records import Copy, Held
from legal_assets.storage.tables import chunks


def find_provision(library: Library, act: ActMatch, provision: Provision) -> Outcome:
    """The act's own copy leads. The outcome's status is the act's whenever the provision is there."""
    if act.act_id is None:
        return Outcome(act.status, warnings=[act.warning] if act.warning else [])
    span_id = provision.span_id
    outcome = Outcome(
        act.status, f"{act.act_id}#{span_id}", place_label(act.act_id, span_id, provision.through)
    )
    outcome.warnings += [act.warning] if act.warning else []
    if act.copy:
        _from_own_copy(library, act.copy, provision, outcome)
    if not outcome.asked:
        _from_quotations(library, act, provision, outcome)
    if act.copy and (missing := _missing_end(provision, outcome)):
        status, reason = explain_absence(library, act.copy, missing, outcome.around)
        outcome.status = status if act.status == "found" else act.status
        outcome.warnings.append(reason)
    return outcome


def _from_own_copy(library: Library, copy: Copy, provision: Provision, outcome: Outcome) -> None:
    article = article_of(provision.span_id)
    whole = provision.through and article == provision.span_id
    held = library.chunks(chunks.c.version == copy.version, *([] if whole else [_in_article(article)]))
    if not held and article.startswith("ART-"):
        # A regulation is cited by the number of the decree to which it is annexed.
        annexed = library.chunks(chunks.c.version == copy.version, chunks.c.span_id.like(f"ANEXO%#{article}"))
        if len(own := [one for one in annexed if not one.chunk.structure.quoted]) == 1:
            annex = own[0].chunk.span_id.removesuffix(article)
            through = provision.through and annex + provision.through
            _from_own_copy(library, copy, Provision(annex + provision.span_id, 0, 0, through), outcome)
            return
    _sort_out([(base_span(one.chunk.span_id), one) for one in held], provision, outcome)


def _in_article(article: str) -> ColumnElement[bool]:
    nested = (chunks.c.span_id.startswith(article + mark, autoescape=True) for mark in "#~")
    return or_(chunks.c.span_id == article, *nested)


def _from_quotations(library: Library, act: ActMatch, provision: Provision, outcome: Outcome) -> None:
    article = None if provision.through else article_of(provision.span_id)
    printed = [one for one in amending_text(library, act.act_id or "", article) if one.chunk.origin_provision]
    printed.sort(key=lambda one: date_of(one.copy), reverse=True)
    _sort_out([(quoted_place(one.chunk) or "", one) for one in printed], provision, outcome)
    if outcome.asked:
        first = outcome.asked[0]
        host = place_label(first.copy.document_id, first.chunk.span_id)
        lacking = (
            "A cópia da norma no acervo não traz o dispositivo" if act.copy else "A norma não está no acervo"
        )
        outcome.warnings.append(f"{lacking}. O texto é o transcrito em {host}, e pode ter mudado depois.")
        if wording_digest(first.chunk) is None and first.chunk.status == "in_force":
            outcome.warnings.append(f"Só partes de {provision_label(provision.span_id)} estão transcritas.")
        outcome.status = "found" if act.status == "not_covered" else act.status


def _sort_out(placed: list[tuple[str, Held]], provision: Provision, outcome: Outcome) -> None:
    """Of the wordings of each provision, the live one; among equals, the first."""
    best: dict[str, Held] = {}
    for span_id, one in placed:
        if span_id not in best or _rank(one) < _rank(best[span_id]):
            best[span_id] = one
    first, last = provision.span_id, provision.through
    depth = first.count("#")
    for span_id, one in best.items():
        if in_range(span_id, first, last) if last else is_within(span_id, first):
            if span_id.count("#") == depth:
                outcome.asked.append(one)
            elif not provision.caput and one.chunk.status != "superseded":
                outcome.parts.append(one)
    taken = {one.key for one in outcome.asked + outcome.parts}
    article = article_of(first)
    outcome.around += [one for span_id, one in placed if one.key not in taken and is_within(span_id, article)]


def _rank(held: Held) -> tuple[bool, bool, bool]:
    chunk = held.chunk
    only_dots = chunk.structure.quoted and chunk.status == "in_force" and wording_digest(chunk) is None
    return chunk.status == "superseded", only_dots, "~" in chunk.span_id


def _missing_end(provision: Provision, outcome: Outcome) -> str | None:
    """The provision, or the end of its range, that was not found."""
    found = [base_span(one.chunk.origin_provision or one.chunk.span_id) for one in outcome.asked]
    ends = filter(None, (provision.span_id, provision.through))
    return next((end for end in ends if not any(span.endswith(end) for span in found)), None)
