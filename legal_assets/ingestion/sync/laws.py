"""Which federal acts to fetch: the new ones, the watched ones, or those asked for."""

import re
from collections.abc import Sequence
from datetime import date

from legal_assets.core.errors import LegalAssetsError, UsageError
from legal_assets.ingestion.sync.act_text import ActTexts
from legal_assets.ingestion.sync.delivery import Delivery, Fetched, delivering
from legal_assets.references import act_urn, find_acts, split_act_id
from legal_assets.sources.normas import Normas
from legal_assets.sources.planalto import Planalto
from legal_assets.sources.senado import Details, Listing, Senado
from legal_assets.storage.home import Home

SENADO_LIST = "list:senado"


def fetch_laws(home: Home, *, laws: Sequence[str] = (), years: Sequence[int] = ()) -> Fetched:
    """With `laws`, those alone. Otherwise the watched acts, and the acts of `years` not fetched before."""
    settings = home.settings.sources
    named = [resolve_act(typed) for typed in laws or settings.watch]
    with (
        delivering(home) as delivery,
        Senado(settings) as senado,
        Planalto(settings) as planalto,
        Normas(settings) as normas,
    ):
        wanted: dict[str, Listing | None] = dict.fromkeys(named)
        if not laws:
            wanted |= {
                new.act_id: new for new in _new_acts(delivery, senado, years or years_to_list(date.today()))
            }
        texts = ActTexts(delivery, planalto, normas)
        for act_id, listing in wanted.items():
            with delivery.attempting(act_id):
                texts.fetch(act_id, _details(delivery, senado, act_id, listing))
        delivery.hand_over("laws")
    return delivery.fetched


def resolve_act(typed: str) -> str:
    """From "14133/2021", "LC 123/2006", "CDC" or an id."""
    text = typed.strip()
    if text.upper() == "CF-1988" or split_act_id(text.upper()):
        return text.upper()
    for spelling in (f"Lei {text}" if re.match(r"\d", text) else text, text.upper()):
        if found := [act.act_id for act in find_acts(spelling) if act.act_id]:
            return found[0]
    raise UsageError(
        f"{typed!r} names no act: write it as 14133/2021, 'LC 123/2006' or a nickname such as CDC"
    )


def years_to_list(today: date) -> list[int]:
    """The Senado's list lags, so last year's is read again until March."""
    return [today.year - 1, today.year] if today.month <= 2 else [today.year]


def _new_acts(delivery: Delivery, senado: Senado, years: Sequence[int]) -> list[Listing]:
    listings: list[Listing] = []
    for year in years:
        for tipo in delivery.home.settings.sources.kinds:
            with delivery.attempting(f"list of {tipo} for {year}"):
                listings += senado.acts_of(tipo, year)
    if not delivery.fetched.intake.rejected:
        delivery.remember(SENADO_LIST)
    return [listing for listing in listings if listing.act_id not in delivery.known]


def _details(delivery: Delivery, senado: Senado, act_id: str, listing: Listing | None) -> Details:
    """The Planalto needs none of this, so the Senado being down does not stop an act."""
    try:
        if listing := listing or senado.find(act_id):
            return senado.details(listing)
    except LegalAssetsError as error:
        delivery.fetched.warnings.append(f"{act_id}: {error}")
    known = delivery.known.get(act_id)
    return Details(act_urn(act_id), known.facts["changes"] if known else {})
