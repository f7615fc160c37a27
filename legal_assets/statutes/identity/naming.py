"""Which act a text is, and whose. Each state, town and agency numbers its own, so their ids take a prefix."""

import re
from dataclasses import replace

from legal_assets.core.document import DocumentInfo, Finding
from legal_assets.core.labels import Labels
from legal_assets.core.text import slug
from legal_assets.portuguese.folding import flatten
from legal_assets.references import act_id, act_title, act_urn
from legal_assets.references.ids import BILLS, KINDS, NICKNAMES
from legal_assets.references.issuers import issuer_in
from legal_assets.statutes.identity.epigraphs import Epigraph, last_date, last_year
from legal_assets.statutes.identity.host import Host, issuer_within
from legal_assets.statutes.identity.jurisdiction import (
    Jurisdiction,
    read_jurisdiction,
    stated_jurisdiction,
    without_state,
)
from legal_assets.statutes.structure.opening import Opening
from legal_assets.statutes.structure.splitting import Act

_HEAD_OF_GOVERNMENT = re.compile(r"(?i)[oa] ?(?:prefeit|governador)")
_ACRONYM = re.compile(r"(?:[-–] ?|\()([A-Z]{2,10}|[A-Z][a-z]{2,9}(?=[,)]|$))(?:/[A-Z]{2,10})?(?:[,)]|$)")
_AUTHORITY_END = re.compile(r", (?!d[aeo] )|(?i: no uso| usando| resolve| decreta| faz )|\n")
# An authority cites the laws that empower it, and those may be anyone's.
_POWERS = re.compile(r"(?i)\b(?:que lhes? |conferid|tendo em vista|considerando|com fundamento|nos termos)")
_OFFICE_WORD = re.compile(
    r"[oa]s?|e|d[aeo]s?|estado|geral|(?:adjunt|substitut|interin|ministr|secretari|executiv)[oa]"
    r"|diretora?|presidente|chefe|superintendente"
)
_LONGEST_TITLE = 120
_AUTHORITY_REACH = 250
_SIGNATURE_LINES = 8
_FIRST_ARTICLES = 6


def identify(
    act: Act, opening: Opening, closing: str, fallback_id: str, stated: Labels | None = None
) -> tuple[DocumentInfo, Host]:
    """A town's epigraph often has no date ("LEI Nº 7686"), and then the `closing` gives the year."""
    stated, signatures = stated or Labels(), closing.splitlines()[:_SIGNATURE_LINES]
    signed = signatures[0] if signatures else ""
    if not last_year(signed):
        signed = next(filter(last_date, signatures[1:3]), signed)
    info = DocumentInfo(fallback_id, "act", "", ementa=opening.ementa or None, date=last_date(signed))
    year, epigraph = last_year(signed), act.epigraph
    read = _jurisdiction(act, opening, "\n".join(signatures), fallback_id)
    place = stated_jurisdiction(stated.jurisdiction) if stated.jurisdiction else read
    doubts = []
    if epigraph:
        if epigraph.date or epigraph.year not in (None, year):
            info.date, year = epigraph.date, epigraph.year
        info.title = act.paragraphs[0].text[:_LONGEST_TITLE]
        doubts += [
            f"the epigraph is misprinted, and was read as nº {epigraph.number}/{year}"
        ] * epigraph.mended
        if epigraph.kind == "NR":
            info.document_id = f"NR-{epigraph.number}"
        elif not epigraph.kind:
            doubts.append("its kind of act is not known, so its id comes from the file's name")
        elif not year:
            doubts.append(
                "neither its epigraph nor its closing has a year, so its id comes from the file's name"
            )
        else:
            issuer = issuer_of(epigraph, opening.text_of("preambulo"), act.letterhead, stated.issuer)
            prefix = issuer_within(place.prefix, issuer)
            info.document_id = act_id(epigraph.kind, epigraph.number, year, prefix)
            info.title = act_title(info.document_id)
            info.urn = act_urn(info.document_id, info.date)
            doubts += _doubts(epigraph.kind, info.document_id, prefix, read, place)
    info.findings = [Finding("doubt", doubt) for doubt in doubts]
    info.details = {"jurisdiction": place.prefix} if place.prefix else {}
    return info, Host(info.document_id, year, place.prefix, opening.ementa)


def _jurisdiction(act: Act, opening: Opening, signatures: str, fallback_id: str) -> Jurisdiction:
    preamble = opening.text_of("preambulo")
    authority = _POWERS.split(preamble[:_AUTHORITY_REACH], maxsplit=1)[0]
    enacts = re.search(r"(?i)fa(?:z|ço) saber.{0,150}", preamble)
    places = [
        opening.text_of("epigrafe"),
        f"{authority}\n{enacts[0] if enacts else ''}",
        signatures,
        act.letterhead,
        opening.letterhead,
    ]
    articles = [paragraph.text for paragraph in act.paragraphs[:60] if paragraph.kind == "caput"]
    further = " ".join([preamble, opening.ementa, *articles[:_FIRST_ARTICLES]])
    found = read_jurisdiction(places, signatures, further, fallback_id)
    by_issuer = act.epigraph and act.epigraph.kind in KINDS and KINDS[act.epigraph.kind].by_issuer
    # A federal agency may sit in any city.
    return Jurisdiction() if by_issuer and found.sphere == "local" else found


def _doubts(
    kind: str, identifier: str, prefix: str | None, read: Jurisdiction, place: Jurisdiction
) -> list[str]:
    if kind == "CF" or identifier in NICKNAMES:
        return []
    if place is not read and read.sphere and read.is_named and read.prefix != place.prefix:
        return [
            f"its text points to {read.prefix or 'the Union'}, but it is held as {identifier}, as was stated"
        ]
    if KINDS[kind].by_issuer and not prefix:
        return [f"it does not say which body issued it, and is held as {identifier}: state it with --issuer"]
    if not place.is_named or (place.sphere == "local" and not KINDS[kind].by_issuer):
        return [f"it does not say whose act it is, and is held as {identifier}: state it with --jurisdiction"]
    if place.sphere is None and not prefix and kind not in ("MP", *BILLS):
        return [
            "nothing in it tells its jurisdiction, so it is taken for a federal act: "
            "if it is a state's or a town's, state it with --jurisdiction"
        ]
    return []


def issuer_of(epigraph: Epigraph, preamble: str, letterhead: str, stated: str | None) -> str | None:
    if epigraph.kind == "CF" or not KINDS[epigraph.kind].by_issuer:
        return epigraph.issuer
    if stated:
        return issuer_in(stated) or slug(stated).upper()
    # A mayor or a governor speaks for the whole town or state.
    if epigraph.issuer or _HEAD_OF_GOVERNMENT.match(preamble):
        return epigraph.issuer
    return _issuing_body(preamble, letterhead)


def _issuing_body(preamble: str, letterhead: str) -> str | None:
    """Its acronym when the preamble or the table gives one, else the words that tell it from other bodies."""
    authority = _AUTHORITY_END.split(preamble[:_AUTHORITY_REACH], maxsplit=1)[0]
    acronym = _ACRONYM.search(authority)
    if (
        acronym
        and not _OFFICE_WORD.fullmatch(acronym[1].lower())
        and not authority.endswith(f"R-{acronym[1]}")
    ):
        return acronym[1].upper()
    if listed := issuer_in(_POWERS.split(preamble[:_AUTHORITY_REACH], maxsplit=1)[0]):
        return listed
    named = slug(without_state(flatten(authority)), 200).split("-")
    words = [word for word in named if word and not _OFFICE_WORD.fullmatch(word)]
    # "O Presidente", "A Diretoria Colegiada": the letterhead says of what.
    above = issuer_in(letterhead) if len(words) <= 2 else None
    return above or slug(" ".join(words[:4]), 40).upper() or None


def as_attachment(info: DocumentInfo, host: Host, fallback_id: str) -> tuple[DocumentInfo, Host]:
    """Whoever sent the e-mail could have changed it, so it neither stands for the act nor amends another."""
    if info.document_id == fallback_id:
        return info, host
    doubt = (
        f"it calls itself {info.title}, but came with an e-mail: ingest it by itself to hold it as that act"
    )
    title = f"Anexo de e-mail que se apresenta como {info.title}"
    paper = replace(info, document_id=fallback_id, title=title, urn=None, findings=[Finding("doubt", doubt)])
    return paper, replace(host, document_id=fallback_id)
