"""The one way to query. The command line, the HTTP API and the MCP server are thin over it."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast, get_args

import dagster as dg
from pydantic import BaseModel, PrivateAttr, ValidationError

from legal_assets.core.chunk import Status
from legal_assets.core.errors import UsageError
from legal_assets.query import audit
from legal_assets.query.access import Access
from legal_assets.query.present import present
from legal_assets.query.reader import Reader
from legal_assets.query.stats import stats
from legal_assets.storage.filters import Filters
from legal_assets.storage.home import Home
from legal_assets.storage.query_log import QueryKind

Request = TypeVar("Request", bound=BaseModel)


class _ArgueRequest(BaseModel, str_max_length=50_000):
    fatos: str
    pergunta: str
    ministro: str | None
    turma: str | None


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

    def as_caller(self, access: Access) -> "LegalQueryResource":
        """The same corpus as that caller may see it. Indexes and models are shared."""
        return self.over(self.reader.with_access(access))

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
    ) -> dict[str, Any]:
        """`{hits}`: each a chunk with its score and citation."""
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
        hits = self.reader.search(query, k, filters, external_weight=external_weight)
        shown = present(self.reader.within(project).library, [hit.held for hit in hits])
        return {"hits": [fields | {"score": hit.score} for fields, hit in zip(shown, hits, strict=True)]}

    def show(self, reference: str, *, project: str | None = None) -> dict[str, Any]:
        """`{status, chunks}`: the provision asked for first."""
        from legal_assets.query.lookup import show

        return show(self.reader.within(project).library, reference)

    def verify(self, text: str, *, project: str | None = None) -> dict[str, Any]:
        """`{references}`: every reference in the text, with what the corpus says of it."""
        from legal_assets.query.verify import verify

        return verify(self.reader.within(project).library, text)

    def ask(
        self,
        question: str,
        *,
        mode: str = "vector",
        project_id: str | None = None,
        filters: Mapping[str, Any] | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        """`{query_id, answer, claims, citations, trace}`, as `POST /v1/query`. Kept in the audit trail."""
        from legal_assets.query.answers import AskRequest

        fields = {"question": question, "mode": mode, "project_id": project_id}
        request = _validated(AskRequest, fields | {"filters": filters or {}, "params": params or {}})
        return audit.recorded(self.reader, "ask", request.model_dump(mode="json"), _run)

    def argue(
        self, fatos: str, pergunta: str, ministro: str | None = None, turma: str | None = None
    ) -> dict[str, Any]:
        """An argument from the held decisions, as `POST /v1/reasoning-chain`. Kept in the audit trail."""
        fields = {"fatos": fatos, "pergunta": pergunta, "ministro": ministro, "turma": turma}
        return audit.recorded(self.reader, "argue", _validated(_ArgueRequest, fields).model_dump(), _run)

    def replay(self, query_id: str, **originals: str) -> dict[str, Any]:
        """Whether a stored query still gets the same reply. `originals` restores fields stored masked."""
        return audit.replay(self.reader, query_id, _run, originals)

    def stats(self, project: str | None = None) -> dict[str, Any]:
        return stats(self.reader.within(project).library)


def _run(reader: Reader, kind: QueryKind, request: dict[str, Any]) -> dict[str, Any]:
    from legal_assets.query.answers import AskRequest, answer
    from legal_assets.query.reasoning import compose_legal_argument

    if kind == "argue":
        return compose_legal_argument(reader, **request).model_dump(mode="json")
    return answer(reader, AskRequest(**request)).model_dump(mode="json")


def _validated(model: type[Request], fields: Mapping[str, Any]) -> Request:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        causes = (f"{'.'.join(map(str, cause['loc']))}: {cause['msg']}" for cause in error.errors())
        raise UsageError("; ".join(causes)) from None
