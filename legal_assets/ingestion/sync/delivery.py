"""Downloads on their way into a batch, among them the STJ's monthly files."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any
from uuid import uuid4

from legal_assets.core.errors import LegalAssetsError
from legal_assets.core.labels import Labels
from legal_assets.core.work import Progress
from legal_assets.ingestion.intake import Intake, take_in
from legal_assets.readers import Rejected
from legal_assets.sources.stj import Stj
from legal_assets.storage.home import Home
from legal_assets.storage.remote_log import RemoteLog

BATCH_PREFIX = "sync-"


@dataclass(slots=True)
class Fetched:
    """What could not be fetched is in `intake.rejected`."""

    intake: Intake = field(default_factory=Intake)
    unchanged: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Delivery:
    def __init__(self, home: Home, scratch: Path) -> None:
        self.home = home
        self._scratch = scratch
        self._log = RemoteLog(home.engine, home.settings.sources.project)
        self.known = self._log.items()
        self.fetched = Fetched()
        self._locations: dict[Path, str] = {}
        self._facts: dict[str, dict[str, Any]] = {}

    def new_file(self) -> Path:
        return self._scratch / uuid4().hex

    def accept(self, path: Path, url: str) -> None:
        self._locations[path] = url

    def remember(self, key: str, **facts: Any) -> None:
        self._facts[key] = facts

    @property
    def keys(self) -> list[str]:
        return list(self.known | self._facts)

    def facts_of(self, key: str) -> dict[str, Any]:
        """The latest, whether or not they were handed over."""
        return self._facts.get(key) or (self.known[key].facts if key in self.known else {})

    @contextmanager
    def attempting(self, what: str) -> Iterator[None]:
        """A failure is reported under this name, and the rest goes on."""
        try:
            yield
        except LegalAssetsError as error:
            self.fetched.intake.rejected.append(Rejected(what, str(error)))

    def hand_over(self, name: str) -> None:
        """Nothing is remembered as fetched until its file is safe in a batch."""
        labels = Labels(self.home.settings.sources.project)
        batch_name = f"{BATCH_PREFIX}{name}-{date.today()}"
        intake = take_in(self.home, list(self._locations), labels, locations=self._locations, name=batch_name)
        self._log.record(self._facts)
        self.known = self._log.items()
        whole = self.fetched.intake
        whole.sources += intake.sources
        whole.rejected += intake.rejected
        whole.unchanged |= intake.unchanged
        whole.batches += intake.batches
        for path in self._locations:
            path.unlink()
        self._locations, self._facts = {}, {}


@contextmanager
def delivering(home: Home) -> Iterator[Delivery]:
    # One sync at a time, or two would each keep to the rate limit and together break it.
    with home.lock("sync"), home.scratch() as scratch:
        yield Delivery(home, scratch)


STJ_LIST = "list:stj"


def fetch_decisions(home: Home, progress: Progress = lambda *_: None) -> Fetched:
    with delivering(home) as delivery, Stj(home.settings.sources) as stj:
        for dataset in home.settings.sources.stj_datasets:
            urls = []
            with delivery.attempting(dataset):
                urls = stj.file_urls(dataset)
            urls = [url for url in urls if url not in delivery.known]
            for done, url in enumerate(urls, start=1):
                with delivery.attempting(url):
                    path = delivery.new_file()
                    if stj.download_decisions(url, path):
                        delivery.accept(path, url)
                    delivery.remember(url)
                progress(dataset, done, len(urls))
            # Dataset by dataset, so that an interruption loses few downloads.
            delivery.hand_over(dataset.removeprefix("espelhos-de-acordaos-"))
        if not delivery.fetched.intake.rejected:
            delivery.remember(STJ_LIST)
            delivery.hand_over("stj")
    return delivery.fetched
