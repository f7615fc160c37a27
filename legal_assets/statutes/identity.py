"""Which act a text is: its id, title, date and URN, from its epigraph, preamble and closing."""

from legal_assets.core.document import DocumentInfo
from legal_assets.references import act_id, act_title, act_urn
from legal_assets.statutes.clauses import Host
from legal_assets.statutes.epigraphs import last_date, last_year
from legal_assets.statutes.issuers import issuer_prefix, jurisdiction
from legal_assets.statutes.opening import Opening
from legal_assets.statutes.splitting import Act

_LONGEST_TITLE = 120


def identify(act: Act, opening: Opening, closing: str, fallback_id: str) -> tuple[DocumentInfo, Host]:
    """A town's epigraph often has no date ("LEI Nº 7686"), and then the `closing` line gives the year."""
    preamble = opening.text_of("preambulo")
    place = jurisdiction(preamble, f"{act.letterhead}\n{closing}", fallback_id)
    info = DocumentInfo(fallback_id, "act", "", ementa=opening.ementa or None, date=last_date(closing))
    year = last_year(closing)
    if epigraph := act.epigraph:
        if epigraph.date or epigraph.year not in (None, year):
            info.date, year = epigraph.date, epigraph.year
        info.title = act.paragraphs[0].text[:_LONGEST_TITLE]
        if year:
            prefix = issuer_prefix(epigraph, preamble, place)
            info.document_id = act_id(epigraph.kind, epigraph.number, year, prefix)
            info.title = act_title(info.document_id)
            info.urn = act_urn(info.document_id, info.date)
    return info, Host(info.document_id, year, place, opening.ementa)
