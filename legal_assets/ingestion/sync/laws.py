"""Which federal acts to fetch, and making sure that each text is that act, whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import date

from legal_assets.core.document import Document
from legal_assets.core.errors import InputError, LegalAssetsError, NotFoundError, UnavailableError, UsageError
from legal_assets.core.located import InputFile
from legal_assets.core.text import digest
from legal_assets.ingestion.sync.delivery import Delivery, Fetched, delivering
from legal_assets.parsing import parse_file
from legal_assets.references import act_urn, find_acts, split_act_id
from legal_assets.sources.senado import Details, Listing, Senado
from legal_assets.sources.service import Service, UnexpectedReplyError, Validators
from legal_assets.sources.texts import Normas, Planalto
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home

# Amendments add to a compiled text, and repeals leave most of it standing, struck or marked.
_LEAST_SHARE_OF_HELD_TEXT = 0.5


class ActTexts:
    def __init__(self, delivery: Delivery, planalto: Planalto, normas: Normas) -> None:
        self._delivery, self._planalto, self._normas = delivery, planalto, normas

    def fetch(self, act_id: str, details: Details) -> None:
        """From the first service that has it. Raises with every service's cause when none does."""
        failures: list[LegalAssetsError] = []
        try:
            for service, url in self._addresses(act_id, details.urn):
                try:
                    self._fetch_from(service, url, act_id, details)
                except LegalAssetsError as error:
                    failures.append(error)
                else:
                    faults = (error for error in failures if not isinstance(error, NotFoundError))
                    self._delivery.fetched.warnings += [
                        f"{act_id}: {error}; read from {url}" for error in faults
                    ]
                    return
        except LegalAssetsError as error:
            failures.append(error)
        raise UnavailableError("; ".join(map(str, failures)) or "no service is known to publish it")

    def _addresses(self, act_id: str, urn: str | None) -> Iterator[tuple[Service, str]]:
        yield from ((self._planalto, url) for url in self._planalto.urls(act_id))
        if urn:
            yield self._normas, self._normas.text_url(urn)

    def _fetch_from(self, service: Service, url: str, act_id: str, details: Details) -> None:
        delivery, home = self._delivery, self._delivery.home
        copies = Catalogue(home.engine).copies_of([(home.settings.sources.project, act_id)])
        held = max(
            (copy for copy in copies if copy.location == url), key=lambda copy: copy.read_at, default=None
        )
        known = delivery.known.get(act_id)
        before = known.facts if held and known and known.facts["url"] == url else None

        path = delivery.new_file()
        validators = service.download(url, path, Validators(**before["validators"]) if before else None)
        facts = {**(before or {}), "url": url, "changes": details.changes}
        if validators:
            act = self._act_in(InputFile(url, path), act_id)
            if held and len(act.text) < held.length * _LEAST_SHARE_OF_HELD_TEXT:
                raise UnexpectedReplyError(f"{url} holds less than half of the text it held before")
            # Pages carry scripts and counters that differ at each request.
            facts |= {"validators": asdict(validators), "text": digest(*(c.to_json() for c in act.chunks))}
        elif not before:
            raise UnexpectedReplyError(f"{url} was called unchanged, though it had never been read")
        delivery.remember(act_id, **facts)
        if before and facts["text"] == before["text"]:
            delivery.fetched.unchanged.append(act_id)
        else:
            delivery.accept(path, url)

    def _act_in(self, file: InputFile, act_id: str) -> Document:
        try:
            acts = [d for d in parse_file(file, self._delivery.home.settings) if d.info.kind == "act"]
        except InputError as error:
            raise UnexpectedReplyError(f"{file.name} cannot be read: {error}") from error
        if not acts:
            raise UnexpectedReplyError(f"{file.name} holds no act: a block page?")
        act = next((act for act in acts if act.info.document_id == act_id), None)
        if act is None:
            raise UnexpectedReplyError(f"{file.name} holds the wrong act, {acts[0].info.document_id}")
        if act.info.edition in ("erratum", "fragment"):
            raise UnexpectedReplyError(f"{file.name} holds no whole text, only its {act.info.edition}")
        return act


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
