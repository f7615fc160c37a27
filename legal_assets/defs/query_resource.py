"""`Corpus` as a Dagster resource, which replies in plain JSON."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, Concatenate, ParamSpec

import dagster as dg
from pydantic import BaseModel, PrivateAttr

from legal_assets.query.access import Access
from legal_assets.query.corpus import Corpus
from legal_assets.query.reader import Reader
from legal_assets.storage.home import Home

P = ParamSpec("P")


def _as_json(
    method: Callable[Concatenate[Corpus, P], BaseModel],
) -> Callable[Concatenate["LegalQueryResource", P], dict[str, Any]]:
    @wraps(method, assigned=("__name__", "__doc__"))
    def call(resource: "LegalQueryResource", /, *arguments: P.args, **options: P.kwargs) -> dict[str, Any]:
        return method(resource.corpus, *arguments, **options).model_dump(mode="json")

    return call


class LegalQueryResource(dg.ConfigurableResource):
    """Queries the corpus of a home folder: `home`, else LEGAL_ASSETS_HOME, else ~/.legal-assets."""

    home: str | None = None
    _reader: Reader | None = PrivateAttr(None)

    @classmethod
    def over(cls, reader: Reader) -> "LegalQueryResource":
        resource = cls(home=str(reader.home.path))
        resource._reader = reader
        return resource

    @property
    def reader(self) -> Reader:
        if self._reader is None:
            self._reader = Reader(Home(self.home))
        return self._reader

    @property
    def corpus(self) -> Corpus:
        """Every capability, with typed replies."""
        return Corpus(self.reader)

    def as_caller(self, access: Access) -> "LegalQueryResource":
        return self.over(self.reader.with_access(access))

    search: ClassVar = _as_json(Corpus.search)
    show: ClassVar = _as_json(Corpus.show)
    verify: ClassVar = _as_json(Corpus.verify)
    ask: ClassVar = _as_json(Corpus.ask)
    argue: ClassVar = _as_json(Corpus.argue)
    stats: ClassVar = _as_json(Corpus.stats)
    timeline: ClassVar = _as_json(Corpus.timeline)
    diff: ClassVar = _as_json(Corpus.diff)
    consolidate: ClassVar = _as_json(Corpus.consolidate)

    def replay(self, query_id: str, **originals: str) -> dict[str, Any]:
        return self.corpus.replay(query_id, **originals)
