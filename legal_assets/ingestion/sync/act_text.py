"""Fetching one act's text, and making sure that it is that act, whole."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from legal_assets.core.document import Document
from legal_assets.core.errors import InputError, LegalAssetsError, NotFoundError, UnavailableError
from legal_assets.core.located import InputFile
from legal_assets.core.text import digest
from legal_assets.ingestion.sync.delivery import Delivery
from legal_assets.ingestion.sync.following import read_in_text, told_by_senado
from legal_assets.parsing import parse_file
from legal_assets.sources.senado import Details
from legal_assets.sources.service import Service, UnexpectedReplyError, Validators
from legal_assets.sources.texts import Normas, Planalto
from legal_assets.storage.catalogue import Catalogue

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
                    doubts = self._doubts(act_id, details, service, failures)
                    self._delivery.fetched.warnings += [f"{act_id}: {one}; read from {url}" for one in doubts]
                    return
        except LegalAssetsError as error:
            failures.append(error)
        is_absent = all(isinstance(error, NotFoundError) for error in failures)
        causes = "; ".join(map(str, failures)) or "no service is known to publish it"
        raise (NotFoundError if is_absent else UnavailableError)(causes)

    def _addresses(self, act_id: str, urn: str | None) -> Iterator[tuple[Service, str]]:
        last = self._delivery.facts_of(act_id).get("url")
        for url in sorted(self._planalto.urls(act_id), key=lambda url: url != last):
            yield self._planalto, url
        if urn:
            yield self._normas, self._normas.text_url(urn)

    def _doubts(
        self, act_id: str, details: Details, service: Service, failures: list[LegalAssetsError]
    ) -> Iterator[str]:
        facts = self._delivery.facts_of(act_id)
        yield from (str(error) for error in failures if not isinstance(error, NotFoundError))
        if service is self._normas:
            yield "the Planalto gave no page of it (see sources.planalto_paths), so it may lack amendments"
        if details.amended_by and facts.get("noted") == []:
            yield f"its text shows no amendment, though the Senado lists {', '.join(details.amended_by)}"
        if facts.get("ended_on") and not facts.get("shows_its_end"):
            yield f"its text does not show yet what the Senado records: {facts['ended_how']}"

    def _fetch_from(self, service: Service, url: str, act_id: str, details: Details) -> None:
        delivery, home = self._delivery, self._delivery.home
        copies = Catalogue(home.engine).copies_of([(home.settings.sources.project, act_id)])
        held = max(
            (copy for copy in copies if copy.location == url), key=lambda copy: copy.read_at, default=None
        )
        known = delivery.facts_of(act_id)
        before = known if held and known.get("url") == url else None

        path = delivery.new_file()
        # An earlier release kept too little of a page to follow the act without reading it again.
        conditions = Validators(**before["validators"]) if before and "noted" in before else None
        validators = service.download(url, path, conditions)
        facts: dict[str, Any] = {**known, "url": url, **told_by_senado(act_id, details)}
        if validators:
            act = self._act_in(InputFile(url, path), act_id)
            if held and len(act.text) < held.length * _LEAST_SHARE_OF_HELD_TEXT:
                raise UnexpectedReplyError(f"{url} holds less than half of the text it held before")
            # Pages carry scripts and counters that differ at each request.
            facts |= {"validators": asdict(validators), "text": digest(*(c.to_json() for c in act.chunks))}
            facts |= read_in_text(act, known)
        elif not before:
            raise UnexpectedReplyError(f"{url} was called unchanged, though it had never been read")
        if before and facts["text"] == before["text"]:
            delivery.fetched.unchanged.append(act_id)
        else:
            delivery.accept(path, url)
        delivery.remember(act_id, **facts)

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
