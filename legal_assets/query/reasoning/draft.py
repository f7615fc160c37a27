"""The argument as a section of a brief. Its own words only introduce what it quotes."""

from collections.abc import Iterator
from itertools import islice

from legal_assets.caselaw.authority import Binding
from legal_assets.caselaw.criteria import without_sources
from legal_assets.core.ids import split_chunk_id
from legal_assets.core.text import one_line
from legal_assets.portuguese.dates import day
from legal_assets.query.history import Subject
from legal_assets.query.reasoning.results import Authority, Lado, Provision
from legal_assets.query.standing import text_on_day
from legal_assets.query.verify import verify
from legal_assets.storage.library import Library
from legal_assets.timeline.text import clean_text

_MOST_QUOTED = 3
_PARTIES = {"autor": "a parte autora", "reu": "a parte ré"}
_ERRORS = ("not_found", "mismatch")


def draft_of(
    library: Library, thesis: str, lado: Lado, provisions: list[Provision], authorities: list[Authority]
) -> str:
    """Paragraphs apart by a blank line. A passage in which `verify` finds an error is left out."""
    statute = [text for provision in provisions for text in _statute(library, provision)]
    ours, theirs = (
        _quoted(library, [one for one in authorities if one.stance == stance and _can_be_cited(one)])
        for stance in ("favoravel", "contraria")
    )
    if not (ours or theirs):
        return ""
    parts = [
        ("DA TESE", [f"Sustenta {_PARTIES[lado]} a seguinte tese: {thesis}"]),
        ("DO FUNDAMENTO LEGAL", [text for text in statute if _checks_out(library, text)]),
        ("DA JURISPRUDÊNCIA", ours or ["[O acervo não tem precedente que sustente a tese.]"]),
        ("DO QUE A PARTE CONTRÁRIA PODERÁ INVOCAR", theirs),
    ]
    return "\n\n".join(text for title, paragraphs in parts if paragraphs for text in (title, *paragraphs))


def _can_be_cited(authority: Authority) -> bool:
    return authority.verified or authority.second_hand


def _quoted(library: Library, authorities: list[Authority]) -> list[str]:
    """A súmula and the tema that repeats it are quoted once, and both cited."""
    alike: dict[str, list[Authority]] = {}
    for one in authorities:
        alike.setdefault(one_line(without_sources(one.quote)).strip('"“”.'), []).append(one)
    passages = (_passage(*group) for group in alike.values())
    return list(islice((text for text in passages if _checks_out(library, text)), _MOST_QUOTED))


def _passage(authority: Authority, *repeating: Authority) -> str:
    binds = Binding(authority.rank, authority.binding).binds
    lead = "Em precedente de observância obrigatória:" if binds else "Em precedente persuasivo:"
    citation = authority.citation
    if authority.date and day(authority.date) not in citation:
        citation += f", de {day(authority.date)}"
    cautions = [f"[{warning}]" for warning in authority.warnings if not authority.second_hand]
    cautions += ["[Ementa de segunda mão: confira no tribunal antes de citar.]"] * authority.second_hand
    others = "; ".join(one.citation for one in repeating if one.verified and one.status == "in_force")
    also = [f"No mesmo sentido: {others}."] if others else []
    return "\n\n".join([lead, f"“{one_line(authority.quote)}” ({citation}).", *cautions, *also])


def _statute(library: Library, provision: Provision) -> Iterator[str]:
    """The article's head, if it is held and was in force on the reader's day."""
    act, article = split_chunk_id(provision.node_id.removeprefix("provision:"))
    copy = library.document(act)
    held = text_on_day(library, Subject.of(copy), [article.article]).get(article) if copy else None
    if held and held.chunk.status == "in_force" and not held.masked:
        then = f", na redação vigente em {day(library.view.day.isoformat())}" if held.validity.ended else ""
        yield f"Dispõe a lei{then}:\n\n“{clean_text(held.chunk, article)}” ({provision.label})."


def _checks_out(library: Library, passage: str) -> bool:
    """Also the references inside a quotation, which the quoted court may have misprinted."""
    entries = verify(library, passage)["references"]
    quotations = [quotation["status"] for entry in entries for quotation in entry["quotations"]]
    return (
        bool(quotations)
        and "different" not in quotations
        and not any(entry["status"] in _ERRORS for entry in entries)
    )
