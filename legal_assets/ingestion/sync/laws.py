"""Which federal acts a sync fetches."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from legal_assets.core.errors import LegalAssetsError, NotFoundError, UsageError
from legal_assets.core.work import Progress
from legal_assets.ingestion.sync.act_text import ActTexts
from legal_assets.ingestion.sync.delivery import Delivery, Fetched, delivering
from legal_assets.ingestion.sync.following import ABSENT, Following
from legal_assets.references import act_urn, find_acts, split_act_id
from legal_assets.sources.senado import Details, Listing, Senado
from legal_assets.sources.texts import Normas, Planalto
from legal_assets.storage.census import Census
from legal_assets.storage.home import Home

SENADO_LIST = "list:senado"
STARTER = Path(__file__).with_name("starter.txt").read_text(encoding="utf-8").split()
MISSING_AT_ONCE = 20
# The most downloads that a crash can lose. Fewer would cost more in runs than they save.
_ACTS_A_BATCH = 25


def fetch_laws(
    home: Home, *, laws: Sequence[str] = (), years: Sequence[int] = (), progress: Progress = lambda *_: None
) -> Fetched:
    """With `laws`, those alone. Otherwise the new acts of `years`, and those watched or followed."""
    named = [resolve_act(typed) for typed in laws or home.settings.sources.watch]
    with _fetching(home, progress) as fetcher:
        delivery = fetcher.delivery
        if laws:
            fetcher.fetch("acts", named)
        else:
            listed = _new_acts(delivery, fetcher.senado, years or years_to_list(date.today()))
            wanted = [*named, *fetcher.following().watched(), *(new.act_id for new in listed)]
            fetcher.fetch("acts", wanted, {new.act_id: new for new in listed})
            # A medida provisória leads to its law, and that law to the acts that it amends.
            while due := [act for act in fetcher.following().due() if act not in fetcher.tried]:
                fetcher.fetch("followed acts", due, may_be_absent=True)
    return delivery.fetched


def fetch_starter(home: Home, progress: Progress = lambda *_: None) -> Fetched:
    """The Constitution, the codes and the most cited laws, which are watched from then on."""
    with _fetching(home, progress) as fetcher:
        delivery, following = fetcher.delivery, fetcher.following()
        wanted = [
            act for act in STARTER if not (following.has(act) and delivery.facts_of(act).get("watched"))
        ]
        fetcher.fetch("starter acts", wanted, watch=True)
    return delivery.fetched


def fetch_missing(home: Home, limit: int = MISSING_AT_ONCE, progress: Progress = lambda *_: None) -> Fetched:
    """The federal acts that the held documents cite or amend most, and that the home lacks."""
    with _fetching(home, progress) as fetcher:
        following = fetcher.following()
        lacking = [one.act for one in Census(home.engine).acts_not_held() if following.may_fetch(one.act)]
        # Those of an interrupted sync count towards the limit, so that the same command finishes it.
        wanted = [act for act in lacking[:limit] if not following.has(act)]
        fetcher.fetch("missing acts", wanted, may_be_absent=True)
    return fetcher.delivery.fetched


@dataclass(slots=True)
class _Fetcher:
    delivery: Delivery
    senado: Senado
    planalto: Planalto
    texts: ActTexts
    progress: Progress
    tried: set[str] = field(default_factory=set)

    def following(self) -> Following:
        return Following(self.delivery, self.planalto)

    def fetch(
        self,
        task: str,
        acts: Collection[str],
        listings: Mapping[str, Listing] | None = None,
        *,
        watch: bool = False,
        may_be_absent: bool = False,
    ) -> None:
        """`may_be_absent` is for acts that nobody named: a citation may be of one that does not exist."""
        delivery, acts = self.delivery, dict.fromkeys(acts)
        for done, act_id in enumerate(acts, start=1):
            self.progress(task, done - 1, len(acts))
            self.tried.add(act_id)
            with delivery.attempting(act_id):
                try:
                    self.texts.fetch(
                        act_id, _details(delivery, self.senado, act_id, (listings or {}).get(act_id))
                    )
                except NotFoundError:
                    if not may_be_absent:
                        raise
                    delivery.remember(ABSENT + act_id)
                    delivery.fetched.warnings.append(
                        f"{act_id}: no service has it at an address that we know"
                    )
                if watch:
                    delivery.remember(act_id, **delivery.facts_of(act_id) | {"watched": True})
            self.progress(task, done, len(acts))
            if len(self.tried) % _ACTS_A_BATCH == 0:
                delivery.hand_over("laws")


@contextmanager
def _fetching(home: Home, progress: Progress) -> Iterator[_Fetcher]:
    settings = home.settings.sources
    with (
        delivering(home) as delivery,
        Senado(settings) as senado,
        Planalto(settings) as planalto,
        Normas(settings) as normas,
    ):
        try:
            yield _Fetcher(delivery, senado, planalto, ActTexts(delivery, planalto, normas), progress)
        finally:
            delivery.hand_over("laws")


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
    return Details(act_urn(act_id), delivery.facts_of(act_id).get("changes", {}))
