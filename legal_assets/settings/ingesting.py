"""The sections that govern reading, parsing and fetching. Each topic's page explains its own."""

import re
from typing import Literal

from pydantic import Field, PositiveInt, SecretStr, field_validator

from legal_assets.core.chunk import Confidence, Sensitivity
from legal_assets.core.labels import DEFAULT_PROJECT
from legal_assets.settings.section import Section


class ReadingSettings(Section):
    """How files are opened, and the limits on them."""

    # "layout" is Docling's standard pipeline, which downloads its layout and table models.
    pdf_pipeline: Literal["native", "layout"] = "native"

    max_file_mb: PositiveInt = 500
    max_recording_mb: PositiveInt = 8_000
    max_pages: PositiveInt = 5_000
    # These four count an archive together with the archives inside it.
    max_archive_mb: PositiveInt = 20_000
    max_archive_ratio: PositiveInt = 200
    max_archive_members: PositiveInt = 200_000
    max_archive_depth: PositiveInt = 5


class OcrSettings(Section):
    """Reading scanned pages."""

    # `auto` is EasyOCR where there is a GPU or its Portuguese weights, and RapidOCR otherwise.
    engine: Literal["auto", "easyocr", "rapidocr"] = "auto"
    min_confidence: float = Field(0.8, ge=0, le=1)
    # The default admits A3 at 600 dpi. Pillow itself refuses anything past the upper bound.
    max_pixels: int = Field(80_000_000, gt=0, le=175_000_000)
    # 0 uses every core.
    threads: int = Field(0, ge=0)


class AsrSettings(Section):
    """Transcribing recordings and telling speakers apart."""

    # A Whisper size, the hub id of a faster-whisper model, or a folder that holds one.
    model: str = "small"
    device: Literal["auto", "cpu", "cuda"] = "auto"
    # `auto` is int8 on the CPU and float16 on CUDA.
    compute_type: Literal["auto", "int8", "int8_float16", "float16", "float32"] = "auto"
    language: str = "pt"
    beam_size: int = Field(5, ge=1)
    min_confidence: float = Field(0.6, ge=0, le=1)
    # The Whisper checkpoint, by hub id or folder, whose first layers describe a voice.
    speaker_model: str = "openai/whisper-tiny"
    # Voices further apart than this are two people. Raise it if one person gets several labels.
    speaker_distance: float = Field(0.02, gt=0)
    # 0 uses every core.
    threads: int = Field(0, ge=0)


class RuleSettings(Section):
    """One `[[origin.rules]]` entry. The lengths are those of the index's fields."""

    name: str = Field(min_length=1, max_length=120)
    pattern: str = Field(min_length=1)
    origin_reference: str = Field(min_length=1, max_length=128)
    origin_reference_name: str = Field(min_length=1, max_length=128)
    confidence: Confidence = "high"
    priority: int = 10

    @field_validator("pattern")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        try:
            re.compile(pattern)
        except re.error as error:
            raise ValueError(f"not a regular expression: {error}") from error
        return pattern


class OriginSettings(Section):
    """The keyword rules of the origin classifier."""

    mentions_are_external: bool = False
    # Added to the built-in rules. One with a built-in rule's name replaces it.
    rules: tuple[RuleSettings, ...] = ()


RecordField = Literal[
    "tribunal", "classe", "numero", "registro", "uf", "orgao", "relator", "relator_acordao", "date",
    "published", "form", "ementa", "decisao", "full_text", "tese", "legislation", "precedents",
    "second_hand", "quoted_in", "abridged",
]  # fmt: skip


class CaselawSettings(Section):
    """Reading decisions and reasoning from them."""

    # A column or key of your files, and the field it holds: `{ texto_ementa = "ementa" }`.
    fields: dict[str, RecordField] = Field(default_factory=dict)
    # For records that do not tell their court. Without it they are refused.
    default_tribunal: str | None = Field(None, pattern=r"^[A-Z][A-Z0-9]{1,9}$")
    max_steps: int = Field(5, ge=1, le=20)
    # An entailment model, which tells whether a holding is for a thesis or against it.
    stance_model: str = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"


_PANELS = (
    "corte-especial",
    *(f"{ordinal}-secao" for ordinal in ("primeira", "segunda", "terceira")),
    *(f"{ordinal}-turma" for ordinal in ("primeira", "segunda", "terceira", "quarta", "quinta", "sexta")),
)


class SourceSettings(Section):
    """The public services that publish laws and decisions."""

    project: str = DEFAULT_PROJECT
    kinds: tuple[Literal["LEI", "LCP", "DEC", "MPV", "EMC"], ...] = ("LEI", "LCP", "MPV", "EMC")
    # Acts to read again at each sync, as `sync --law` takes them.
    watch: tuple[str, ...] = ()
    stj_datasets: tuple[str, ...] = tuple(f"espelhos-de-acordaos-{panel}" for panel in _PANELS)
    # Each dataset begins with one archive of all its past decisions: some 874,000 in all.
    stj_history: bool = False
    # What its robots.txt is reported to ask for.
    stj_pause_s: float = Field(10, gt=0)
    stale_after_days: int = Field(7, ge=1)

    senado_url: str = "https://legis.senado.leg.br/dadosabertos"
    normas_url: str = "https://normas.leg.br"
    planalto_url: str = "https://www.planalto.gov.br/ccivil_03"
    stj_url: str = "https://dadosabertos.web.stj.jus.br"
    # Act id to path under `planalto_url`, for acts that no rule finds.
    planalto_paths: dict[str, str] = Field(default_factory=dict)

    user_agent: str = "Mozilla/5.0 (compatible; legal-assets)"
    timeout_s: float = Field(60, gt=0)
    attempts: int = Field(5, ge=1)
    first_backoff_s: float = Field(1, ge=0)


class InboxSettings(Section):
    """The folder that the sensor watches, and the labels of what is dropped there."""

    # A relative path is inside the home folder.
    folder: str = "inbox"
    settle_s: float = Field(20, ge=0)
    project: str = DEFAULT_PROJECT
    sensitivity: Sensitivity = "Publico"


class ClusterSettings(Section):
    """With a broker, each step runs on a Celery worker."""

    broker_url: SecretStr | None = None
    # How long a worker may be silent before its step goes to another, or a launcher before its run fails.
    worker_timeout_s: int = Field(60, ge=2)
