"""Finding a provision in its act's copy or where another act prints it, or else saying why it is missing."""

import datetime

from legal_assets.core.held import Copy, Held
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.dates import day
from legal_assets.query.citations import name_of
from legal_assets.query.history import Subject
from legal_assets.query.lookup.acts import ActMatch
from legal_assets.query.lookup.inserted import true_owner
from legal_assets.query.lookup.outcome import LookupStatus, Outcome
from legal_assets.query.standing import amending_text, belongs, text_on_day
from legal_assets.references import Provision, provision_label
from legal_assets.references.spans import place_label
from legal_assets.statutes.effects import quoted_place, wording_digest
from legal_assets.statutes.effects.powers import is_enacted
from legal_assets.statutes.structure.labels import DIVISIONS
from legal_assets.storage.library import Library
from legal_assets.timeline.facts import date_of


def find_provision(library: Library, act: ActMatch, provision: Provision) -> Outcome:
    """The act's own copy leads. The outcome's status is the act's whenever the provision is there."""
    if act.act_id is None:
        return Outcome(act.status, warnings=[act.warning] if act.warning else [])
    span_id = provision.span_id
    outcome = Outcome(
        act.status, f"{act.act_id}#{span_id}", place_label(act.act_id, span_id, provision.through)
    )
    outcome.warnings += [act.warning] if act.warning else []
    _from_history(library, Subject(act.act_id, act.copy, act.copy), provision, outcome)
    if not outcome.asked:
        _from_quotations(library, act, provision, outcome)
    if outcome.asked and outcome.asked[0].copy.document_id != act.act_id:
        _say_where_it_is_printed(act, provision, outcome)
    if act.copy and (missing := _missing_end(provision, outcome)):
        status, reason = explain_absence(library, act.copy, missing, outcome.around)
        outcome.status = status if act.status == "found" else act.status
        outcome.warnings.append(reason)
    if not outcome.asked and (owner := true_owner(library, act, SpanId(span_id))):
        outcome.finding, outcome.suggestion = "other_act", owner[0]
        outcome.warnings.append(owner[1])
    return outcome


def _from_history(library: Library, subject: Subject, provision: Provision, outcome: Outcome) -> None:
    article, copy = SpanId(provision.span_id).article, subject.own
    whole = provision.through and article == provision.span_id
    printed = [] if copy is None else library.text_of(copy) if whole else library.article(copy, article)
    dated = text_on_day(library, subject, None if whole else [article]) if is_enacted(subject.act) else {}
    if copy and not printed and not dated and article.startswith("ART-"):
        # A regulation is cited by the number of the decree to which it is annexed.
        annexed = library.in_annexes(copy, article)
        if len(own := [one for one in annexed if not one.chunk.structure.quoted]) == 1:
            annex = own[0].chunk.span_id.removesuffix(article)
            through = provision.through and annex + provision.through
            _from_history(library, subject, Provision(annex + provision.span_id, 0, 0, through), outcome)
            return
    shown = {one.key for one in dated.values()}
    placed = [
        (place.base, one)
        for place, one in dated.items()
        if one.chunk.device_type not in DIVISIONS or not place.has_article
    ]
    placed += [(one.chunk.span_id.base, one) for one in printed if one.key not in shown]
    _sort_out(library, placed, provision, outcome)


def _from_quotations(library: Library, act: ActMatch, provision: Provision, outcome: Outcome) -> None:
    """What has no history: a caput that is quoted only as dots, or text whose effect is in doubt."""
    article = None if provision.through else SpanId(provision.span_id).article
    printed = [one for one in amending_text(library, act.act_id or "", article) if one.chunk.origin_provision]
    printed.sort(key=lambda one: date_of(one.copy), reverse=True)
    dated = [(one.place, one) for one in outcome.parts + outcome.around if one.judged]
    outcome.parts, outcome.around = [], []
    shown = {one.key for _, one in dated}
    quoted = [(quoted_place(one.chunk) or SpanId(), one) for one in printed if one.key not in shown]
    _sort_out(library, dated + quoted, provision, outcome)


def _say_where_it_is_printed(act: ActMatch, provision: Provision, outcome: Outcome) -> None:
    first = outcome.asked[0]
    host = place_label(first.copy.document_id, first.chunk.span_id)
    lacking = "A cópia da norma no acervo não traz esta redação" if act.copy else "A norma não está no acervo"
    outcome.warnings.append(f"{lacking}. O texto é o transcrito em {host}, e pode ter mudado depois.")
    if wording_digest(first.chunk) is None and first.chunk.status == "in_force":
        outcome.warnings.append(f"Só partes de {provision_label(provision.span_id)} estão transcritas.")
    outcome.status = "found" if act.status == "not_covered" else act.status


def _sort_out(
    library: Library, placed: list[tuple[SpanId, Held]], provision: Provision, outcome: Outcome
) -> None:
    """Of the wordings of each provision, that of the day; failing that the live one, and among equals the
    first.
    """
    best: dict[SpanId, Held] = {}
    for span_id, one in placed:
        if span_id not in best or _rank(one) < _rank(best[span_id]):
            best[span_id] = one
    first, last = SpanId(provision.span_id), provision.through
    inside = {
        span_id: one
        for span_id, one in best.items()
        if (span_id.in_range(first, last) if last else span_id.is_within(first))
    }
    asked = [one for span_id, one in inside.items() if len(span_id.keys) == len(first.keys)]
    outcome.asked += [one for one in asked if not last or belongs(library, one)] or asked
    parts = [
        one for span_id, one in inside.items() if len(span_id.keys) > len(first.keys) and not provision.caput
    ]
    is_early = bool(asked) and all(one.chunk.status == "not_yet" for one in asked)
    outcome.parts += [
        one
        for one in parts
        if belongs(library, one) or (is_early and one.validity.by == asked[0].validity.by)
    ]
    taken = {one.key for one in outcome.asked + outcome.parts}
    outcome.around += [
        one for span_id, one in placed if one.key not in taken and span_id.is_within(first.article)
    ]


def _rank(held: Held) -> tuple[bool, bool, bool, bool]:
    chunk = held.chunk
    only_dots = chunk.structure.quoted and chunk.status == "in_force" and wording_digest(chunk) is None
    return (
        not held.judged,
        not held.judged and chunk.status == "superseded",
        only_dots,
        not held.judged and chunk.span_id != chunk.span_id.base,
    )


def _missing_end(provision: Provision, outcome: Outcome) -> SpanId | None:
    """The provision, or the end of its range, that was not found."""
    found = [one.place for one in outcome.asked]
    ends = filter(None, (provision.span_id, provision.through))
    return next((SpanId(end) for end in ends if not any(span.endswith(end) for span in found)), None)


# How far past an old copy's last parágrafo, inciso or alínea later amendments are taken to reach.
_MAY_HAVE_BEEN_ADDED = 5
# A copy does not say when it was made. One whose last amendment is older than this may be out of date.
_YEARS_UNTIL_STALE = 5


def explain_absence(
    library: Library, copy: Copy, span_id: SpanId, article: list[Held]
) -> tuple[LookupStatus, str]:
    """`article` is what the copy has of the article that would hold the provision."""
    label = provision_label(span_id)
    own = {one.chunk.span_id.base: one for one in article if one.copy.version == copy.version}
    if reason := _cannot_tell(library, copy, span_id, own):
        return "not_covered", f"A cópia de {name_of(copy)} no acervo não traz {label}, mas {reason}."
    state = (
        f"com alterações anotadas até {day(copy.amended_through)}"
        if copy.amended_through
        else "sem alterações anotadas"
    )
    message = f"{name_of(copy)} não tem {label} (cópia {state})."
    elsewhere = [
        provision_label(span) for span in own if span.parent and span.leaf == span_id.leaf and not span.block
    ]
    return "not_found", f"{message} Há {'; '.join(elsewhere[:3])}." if elsewhere else message


def _cannot_tell(library: Library, copy: Copy, span_id: SpanId, own: dict[SpanId, Held]) -> str | None:
    if copy.edition in ("fragment", "erratum"):
        return "é só um trecho da norma"
    if not span_id.has_article:
        return "as divisões de uma norma nem sempre são reconhecidas"
    missing = next(one for one in span_id.lineage if one.is_within(span_id.article) and one not in own)
    parent, is_article = missing.parent, missing == span_id.article
    if parent in own and own[parent].chunk.status in ("revoked", "vetoed"):
        state = "revogado" if own[parent].chunk.status == "revoked" else "vetado"
        return f"{provision_label(parent)} foi {state}, e as cópias costumam omitir suas partes"
    siblings = {one.base.leaf.position[0] for one in library.siblings(copy, missing)}
    number, letter = missing.leaf.position
    if is_article and not siblings:
        return "essa parte da norma não foi lida"
    if siblings and number not in siblings and 0 < number < max(siblings):
        return "há uma lacuna na numeração da cópia"
    if copy.scanned and not is_article:
        return "foi lida por OCR, que pode perder um rótulo"
    # Lei Complementar 95/1998, art. 12: a new article takes a letter; lesser units may be added at the end.
    last = max(siblings, default=0)
    addable = number in siblings if letter else not is_article and number <= last + _MAY_HAVE_BEEN_ADDED
    recent = str(datetime.date.today().year - _YEARS_UNTIL_STALE)
    if addable and (copy.amended_through or "") < recent:
        age = "é a publicação original" if copy.edition == "original" else "não anota alterações recentes"
        return f"{age}, e o dispositivo pode ter sido incluído depois"
    return None
