"""Text read from scans and recordings."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import dagster as dg
import pandas as pd

from legal_assets.core.held import Source
from legal_assets.defs.frames import lines_frame, segments_frame
from legal_assets.defs.partitions import BY_BATCH, ON_GPU
from legal_assets.defs.stage import QUARANTINE_CHECK, Rows, Stage, check_none, check_specs
from legal_assets.parsing import scan_pages
from legal_assets.readers import asr, previews

_SAMPLE_SIZE = 8


@dataclass(frozen=True, slots=True)
class _Doubt:
    source: Source
    where: str
    text: str
    confidence: float
    flags: list[str]
    picture: Callable[[], bytes]


@dg.asset(
    **BY_BATCH,
    **ON_GPU,
    check_specs=check_specs(
        "ocr_units", **QUARANTINE_CHECK, minimum_confidence="No line is flagged or below ocr.min_confidence."
    ),
    description="One row is one line read by OCR, with its box on the original page and its confidence.",
)
def ocr_units(context: dg.AssetExecutionContext, source_documents: pd.DataFrame) -> Rows:
    stage = Stage(context)
    home = stage.home
    sources = stage.routed(source_documents, "text")
    scans = stage.each(sources, lambda s, file: scan_pages(file, home.settings, home.work_cache(s.sha256)))
    doubts = [
        _Doubt(
            source,
            f"page {page}",
            line.text,
            line.confidence,
            line.flags,
            partial(previews.thumbnail, home.original(source.sha256), line.region),
        )
        for source in sources
        for page, lines in scans.get(source.id, {}).items()
        for line in lines
        if line.region and line.confidence is not None
        if line.flags or line.confidence < home.settings.ocr.min_confidence
    ]
    yield from _reviewed(stage, lines_frame(scans), doubts, pages=sum(map(len, scans.values())))


@dg.asset(
    **BY_BATCH,
    **ON_GPU,
    check_specs=check_specs(
        "asr_units", **QUARANTINE_CHECK, minimum_confidence="No segment is below asr.min_confidence."
    ),
    description="One row is one transcribed stretch of one speaker, with its seconds and its confidence.",
)
def asr_units(context: dg.AssetExecutionContext, source_documents: pd.DataFrame) -> Rows:
    stage = Stage(context)
    home, settings = stage.home, stage.home.settings
    sources = stage.routed(source_documents, "recording")
    transcripts = stage.each(
        sources,
        lambda s, file: asr.transcribe(
            file, settings.asr, settings.model_cache, home.work_cache(s.sha256), s.speakers
        ),
    )
    doubts = [
        _Doubt(
            source,
            f"{unit.start_s:.1f} s",
            unit.text,
            unit.confidence,
            unit.flags,
            partial(previews.waveform, home.original(source.sha256), unit.start_s, unit.end_s),
        )
        for source in sources
        for unit in transcripts.get(source.id, [])
        if unit.confidence < settings.asr.min_confidence
    ]
    yield from _reviewed(stage, segments_frame(transcripts), doubts, recordings=len(transcripts))


def _reviewed(stage: Stage, frame: pd.DataFrame, doubts: list[_Doubt], **counts: int) -> Rows:
    doubts.sort(key=lambda doubt: doubt.confidence)
    rows = [
        {
            "file": d.source.name,
            "where": d.where,
            "confidence": round(d.confidence, 3),
            "flags": ", ".join(d.flags),
        }
        for d in doubts
    ]
    # Dagster's UI has no access policy, so only public text goes into its metadata.
    sample = [doubt for doubt in doubts if doubt.source.labels.sensitivity == "Publico"][:_SAMPLE_SIZE]
    metadata = {
        **counts,
        "units_to_review": len(doubts),
        "low_confidence_sample": dg.MetadataValue.md("\n\n".join(map(_markdown, sample)) or "none"),
    }
    if frame.confidence.notna().any():
        metadata["mean_confidence"] = float(frame.confidence.mean())
    yield from stage.result(frame, metadata, check_none("minimum_confidence", rows))


def _markdown(doubt: _Doubt) -> str:
    picture = doubt.picture()
    kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    uri = f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
    caption = f"{doubt.source.name}, {doubt.where}, confidence {doubt.confidence:.2f}: {doubt.text}"
    # Indented, it is a code block, in which nothing is markup.
    return f"    {' '.join(caption.split())}\n\n![unit]({uri})"
