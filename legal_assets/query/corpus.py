"""All that can be asked, as one caller. Every interface, and the Dagster resource, is thin over it."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast, get_args

from pydantic import BaseModel, Field

from legal_assets.core.chunk import Status
from legal_assets.core.errors import UsageError
from legal_assets.core.located import InputFile
from legal_assets.query import answers, audit, browsing, consolidation, lookup, reasoning, verify
from legal_assets.query.access import Access
from legal_assets.query.arguments import Name, read_day, validated
from legal_assets.query.health import health
from legal_assets.query.originals import Original
from legal_assets.query.present import present
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.results import Lado
from legal_assets.query.replies import CheckedFile, CheckedText, Hits, LoggedChain, Shown, Stats
from legal_assets.storage.filters import Filters
from legal_assets.storage.home import Home
from legal_assets.storage.library import Library
from legal_assets.storage.query_log import QueryKind

P = ParamSpec("P")
R = TypeVar("R")


class _ArgueRequest(BaseModel, str_max_length=50_000):
    fatos: str
    pergunta: str
    ministro: str | None
    turma: str | None
    lado: Lado
    excluir: list[Name] = Field(max_length=5000)
    tribunal: Name | None
    desde: Name | None
    as_of: str | None


class HasReader(Protocol):
    """A `Corpus`, or the Dagster resource."""

    @property
    def reader(self) -> Reader: ...


def _method(function: Callable[Concatenate[Reader, P], R]) -> Callable[Concatenate["Corpus", P], R]:
    """With the function's own arguments and description."""

    @wraps(function)
    def method(corpus: "Corpus", /, *arguments: P.args, **options: P.kwargs) -> R:
        return function(corpus.reader, *arguments, **options)

    return method


class Corpus:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    @classmethod
    def open(cls, home: str | Path | None = None) -> "Corpus":
        """As its owner, who sees everything."""
        return cls(Reader(Home(home)))

    def as_caller(self, access: Access) -> "Corpus":
        """The same corpus as that caller may see it. Indexes and models are shared."""
        return Corpus(self.reader.with_access(access))

    def search(
        self,
        query: str,
        k: int = 10,
        *,
        include_external: bool = True,
        external_weight: float | None = None,
        project: str | None = None,
        tags: tuple[str, ...] | list[str] = (),
        setor: str | None = None,
        tema: str | None = None,
        lang: str | None = None,
        documents: tuple[str, ...] | list[str] = (),
        statuses: tuple[str, ...] | list[str] = (),
        as_of: str | None = None,
    ) -> Hits:
        """Find provisions, passages and decisions, each with its score and citation."""
        if unknown := set(statuses) - set(get_args(Status)):
            raise UsageError(f"status: {min(unknown)!r} is not one of {', '.join(get_args(Status))}")
        filters = Filters(
            project=project,
            tags=tuple(tags),
            setor=setor,
            tema=tema,
            lang=lang,
            documents=tuple(documents),
            statuses=cast(tuple[Status, ...], tuple(statuses)),
            include_external=include_external,
        )
        hits = self.reader.on(as_of).search(query, k, filters, external_weight=external_weight)
        shown = present(self._library(project, as_of), [hit.held for hit in hits])
        scored = [fields | {"score": hit.score} for fields, hit in zip(shown, hits, strict=True)]
        return Hits.model_validate({"hits": scored, "notices": self.reader.within(project).search_notices()})

    def show(
        self,
        reference: str,
        *,
        project: str | None = None,
        as_of: str | None = None,
        document: str | None = None,
    ) -> Shown:
        """Give the exact text of a reference, such as "art. 75, II, da Lei 14.133".

        With `document`, an id, the reference is a place in that document, such as "cláusula 5ª".
        """
        return Shown.model_validate(lookup.show(self._library(project, as_of), reference, document))

    def verify(self, text: str, *, project: str | None = None, as_of: str | None = None) -> CheckedText:
        """Check every legal reference and quotation in a draft against the corpus. The text is not kept.

        `found` says only that it exists. Its words are right only where `quotations` says `confirmed`.
        """
        return CheckedText.model_validate(verify.verify(self._library(project, as_of), text))

    def verify_file(
        self, file: InputFile, *, project: str | None = None, as_of: str | None = None, scan: bool = True
    ) -> CheckedFile:
        """As `verify`, of a DOCX with its changes accepted, a PDF, HTML or text. `scan` allows OCR."""
        from legal_assets.parsing import read_brief

        library = self._library(project, as_of)
        brief = read_brief(file, self.reader.settings, scan=scan)
        return CheckedFile.model_validate(verify.verify(library, brief.text) | brief._asdict())

    def ask(
        self,
        question: str,
        *,
        mode: str = "vector",
        project_id: str | None = None,
        filters: Mapping[str, Any] | None = None,
        params: Mapping[str, Any] | None = None,
        as_of: str | None = None,
    ) -> answers.Answer:
        """Answer by quoting the corpus, with a citation for every claim. Kept in the audit trail."""
        fields = {"question": question, "mode": mode, "project_id": project_id, "as_of": _iso(as_of)}
        request = validated(answers.AskRequest, fields | {"filters": filters or {}, "params": params or {}})
        return answers.Answer(**audit.recorded(self.reader, "ask", request.model_dump(mode="json"), _run))

    def argue(
        self,
        fatos: str,
        pergunta: str,
        ministro: str | None = None,
        turma: str | None = None,
        *,
        lado: Lado = "autor",
        excluir: tuple[str, ...] | list[str] = (),
        tribunal: str | None = None,
        desde: str | None = None,
        as_of: str | None = None,
    ) -> LoggedChain:
        fields: dict[str, Any] = {"fatos": fatos, "pergunta": pergunta, "ministro": ministro, "turma": turma}
        fields |= {"lado": lado, "excluir": excluir, "tribunal": tribunal or None, "desde": desde or None}
        fields |= {"as_of": _iso(as_of)}
        return LoggedChain(
            **audit.recorded(self.reader, "argue", validated(_ArgueRequest, fields).model_dump(), _run)
        )

    argue.__doc__ = reasoning.compose_legal_argument.__doc__

    def timeline(self, reference: str, project: str | None = None) -> consolidation.Timeline:
        """Give every wording that a provision has had, with its days and the act that gave it."""
        return consolidation.timeline(self._library(project), reference)

    def diff(
        self, act: str, from_: str, to: str | None = None, project: str | None = None
    ) -> consolidation.Differences:
        """List the provisions of an act that changed between two days. The second is today by default."""
        days = read_day("from", from_), read_day("to", to)
        return consolidation.diff(self._library(project, days[0]), self._library(project, days[1]), act)

    def consolidate(
        self, act: str, as_of: str | None = None, project: str | None = None
    ) -> consolidation.Consolidation:
        """Give an act as it stood on a day, with the held amendments worked in and those that do not fit."""
        return consolidation.consolidate(self._library(project, as_of), act)

    def replay(self, query_id: str, **originals: str) -> dict[str, Any]:
        """Whether a stored query still gets the same reply. `originals` restores fields stored masked."""
        return audit.replay(self.reader, query_id, _run, originals)

    def stats(self, project: str | None = None) -> Stats:
        """Count what the caller may see."""
        return Stats.of(self.reader.within(project).library)

    def _library(self, project: str | None, as_of: str | date | None = None) -> Library:
        return self.reader.within(project).on(as_of).library

    search_jurisprudence = _method(reasoning.search_jurisprudence)
    get_optimal_argument = _method(reasoning.get_optimal_argument)
    get_optimal_argument_by_ministro = _method(reasoning.get_optimal_argument_by_ministro)
    get_divergencias = _method(reasoning.get_divergencias)
    get_ministro_profile = _method(reasoning.get_ministro_profile)
    get_temporal_evolution = _method(reasoning.get_temporal_evolution)
    find_similar_cases = _method(reasoning.find_similar_cases)
    verify_legal_claims = _method(reasoning.verify_legal_claims)
    counted_decisions = _method(reasoning.counted_decisions)
    get_node = _method(reasoning.get_node)
    list_documents = _method(browsing.list_documents)
    read_act = _method(browsing.read_act)
    citing_decisions = _method(browsing.citing_decisions)
    stored_query = _method(audit.stored_query)
    export = _method(audit.export)
    original = _method(Original)
    health = _method(health)


def _iso(as_of: str | None) -> str | None:
    day = read_day("as_of", as_of)
    return day.isoformat() if day else None


def _run(reader: Reader, kind: QueryKind, request: dict[str, Any]) -> dict[str, Any]:
    if kind == "argue":
        # The day is in the reader already.
        asked = {name: value for name, value in request.items() if name != "as_of"}
        return reasoning.compose_legal_argument(reader, **asked).model_dump(mode="json")
    return answers.answer(reader, answers.AskRequest(**request)).model_dump(mode="json")
