"""The sections that govern storing, searching and serving. Each topic's page explains its own."""

from typing import Literal

from pydantic import Field, HttpUrl, PositiveInt, SecretStr

from legal_assets.core.labels import DEFAULT_PROJECT
from legal_assets.settings.section import Section


class StorageSettings(Section):
    """Where the catalogue and the vectors live. By default, both are inside the home folder."""

    database_url: SecretStr | None = None
    milvus_uri: str | None = None
    milvus_token: SecretStr = SecretStr("")
    collection: str = Field("leis_v4", pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,200}$")
    # A larger delivery is split into several partitions.
    batch_files: int = Field(500, ge=1)
    batch_megabytes: int = Field(64, ge=1)


class EmbeddingSettings(Section):
    """The sentence-transformers model. Changing anything but `runtime` calls for `reindex`."""

    model: str = "ibm-granite/granite-embedding-107m-multilingual"
    max_tokens: int = Field(256, ge=16)
    # Put before each text: "query: " and "passage: " for E5. Unset, they are those that the model declares.
    query_prefix: str | None = None
    document_prefix: str | None = None
    # `auto` is torch on CUDA where there is a GPU, and ONNX int8 on the CPU otherwise.
    runtime: Literal["auto", "onnx", "torch"] = "auto"

    @property
    def described(self) -> str:
        prefixes = self.model_dump(include={"query_prefix", "document_prefix"}, exclude_none=True)
        details = [f"{self.max_tokens} tokens", *(f"{name} {value!r}" for name, value in prefixes.items())]
        return f"{self.model} ({', '.join(details)})"


class RankingSettings(Section):
    """How search orders its hits."""

    # With both off, search is BM25 alone and needs neither Milvus nor a model.
    dense: bool = True
    rerank: bool = True
    reranker: str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
    external_weight: float = Field(0.8, ge=0, le=1)


class WordingSettings(Section):
    """`[answers.wording]`: an OpenAI-compatible endpoint. The question and the quoted text are sent to it."""

    # Up to and including `/v1`.
    url: HttpUrl
    model: str = Field(min_length=1)
    api_key: SecretStr | None = None
    timeout_s: float = Field(20, gt=0)


class AnswerSettings(Section):
    """How answers are composed."""

    # Below it, nothing is cited. Raise it for fewer and surer answers.
    min_confidence: float = Field(0.5, ge=0, le=1)
    wording: WordingSettings | None = None


Scope = Literal["interno", "confidencial", "ingest", "audit"]

BUILT_IN_ROLES: dict[str, tuple[Scope, ...]] = {
    "leitor": (),
    "interno": ("interno",),
    "confidencial": ("interno", "confidencial"),
    "editor": ("ingest",),
    "auditor": ("audit",),
    "admin": ("interno", "confidencial", "ingest", "audit"),
}


class PolicySettings(Section):
    """What a signed-in caller gets of each sensitivity level when it lacks that level's scope."""

    interno: Literal["mask", "block"] = "mask"
    confidencial: Literal["mask", "block"] = "block"
    # The projects whose acts may amend or repeal the acts held in other projects.
    law_projects: tuple[str, ...] = (DEFAULT_PROJECT,)
    # More roles, or other scopes for a built-in one.
    roles: dict[str, tuple[Scope, ...]] = {}  # noqa: RUF012

    @property
    def all_roles(self) -> dict[str, tuple[Scope, ...]]:
        return BUILT_IN_ROLES | self.roles


class ServerSettings(Section):
    """The HTTP API and its limits."""

    # Host names to answer to, besides the loopback ones: a proxy's or a tunnel's.
    allowed_hosts: tuple[str, ...] = ()
    max_question_chars: int = Field(5_000, ge=1, le=50_000)
    max_body_mb: PositiveInt = 2
    max_upload_mb: PositiveInt = 200
    # Counted for each token, and for each address that sends none.
    requests_per_minute: PositiveInt = 1_200
    local_requests_per_minute: PositiveInt = 60_000
    # Searches, answers and arguments that may wait for a core. The next gets 503.
    max_waiting: int = Field(64, ge=0)
