"""Settings: defaults, then `config.toml` in the home folder, then `LEGAL_ASSETS_*` variables."""

import os
import tomllib
from pathlib import Path

from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from legal_assets.core.errors import UsageError
from legal_assets.settings.ingesting import (
    AsrSettings,
    CaselawSettings,
    ClusterSettings,
    InboxSettings,
    OcrSettings,
    OriginSettings,
    ReadingSettings,
    SourceSettings,
)
from legal_assets.settings.serving import (
    AnswerSettings,
    EmbeddingSettings,
    PolicySettings,
    RankingSettings,
    ServerSettings,
    StorageSettings,
)

HOME_VARIABLE = "LEGAL_ASSETS_HOME"
CONFIG_FILE = "config.toml"


def resolve_home(home: str | Path | None = None) -> Path:
    return Path(home or os.environ.get(HOME_VARIABLE) or "~/.legal-assets").expanduser().resolve()


def _default_model_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "legal-assets"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LEGAL_ASSETS_", env_nested_delimiter="__", frozen=True)

    # Converted models live outside the home folder, so that every home on a machine shares them.
    model_cache: Path = Field(default_factory=_default_model_cache)

    reading: ReadingSettings = ReadingSettings()
    ocr: OcrSettings = OcrSettings()
    asr: AsrSettings = AsrSettings()
    origin: OriginSettings = OriginSettings()
    caselaw: CaselawSettings = CaselawSettings()
    storage: StorageSettings = StorageSettings()
    embedding: EmbeddingSettings = EmbeddingSettings()
    ranking: RankingSettings = RankingSettings()
    answers: AnswerSettings = AnswerSettings()
    policy: PolicySettings = PolicySettings()
    server: ServerSettings = ServerSettings()
    sources: SourceSettings = SourceSettings()
    inbox: InboxSettings = InboxSettings()
    cluster: ClusterSettings = ClusterSettings()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_settings(home: str | Path | None = None) -> Settings:
    path = resolve_home(home) / CONFIG_FILE
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
        return Settings(**written)
    except ValidationError as error:
        causes = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise UsageError(f"wrong setting in {path} or a LEGAL_ASSETS_ variable: {causes}") from error
    except ValueError as error:
        raise UsageError(f"cannot read the settings in {path} or the environment: {error}") from error
