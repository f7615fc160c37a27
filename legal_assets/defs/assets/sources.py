"""The files of a batch."""

from datetime import UTC, datetime
from pathlib import Path

import dagster as dg
import pandas as pd
from pydantic import Field

from legal_assets.core.labels import DEFAULT_PROJECT, Labels, parse_sensitivity
from legal_assets.defs.partitions import BY_BATCH
from legal_assets.defs.stage import QUARANTINE_CHECK, Rows, Stage, check_none, check_specs
from legal_assets.ingestion.intake import inbox_folder, take_in
from legal_assets.ingestion.sync.checks import stale_sources
from legal_assets.parsing import route_of
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import SourceLog


class NewBatch(dg.Config):
    """For a partition created in the UI. One made by `ingest` or a sensor already has its files."""

    paths: list[str] = Field([], description="Files, folders or archives. If empty, the partition's name.")
    project: str = DEFAULT_PROJECT
    sensitivity: str | None = Field(None, description="Default: the level that the file has, else Publico.")
    tags: list[str] = Field([])
    setor: str | None = None
    tema: str | None = None
    jurisdiction: str | None = Field(
        None, description="Whose acts: federal, a UF or a town. Default: by the text."
    )
    issuer: str | None = Field(None, description="The body that issued them, for portarias and the like.")


@dg.asset(
    **BY_BATCH,
    check_specs=check_specs(
        "source_documents",
        **QUARANTINE_CHECK,
        sources_are_fresh="No public source or watched act is overdue.",
    ),
    description="One row is one file, kept by its content hash, with the route it takes. "
    "To bring in a new file, create a partition whose name is the file's full path, "
    "or give any name and set `paths` in the config.",
)
def source_documents(context: dg.AssetExecutionContext, config: NewBatch) -> Rows:
    stage = Stage(context)
    log = SourceLog(stage.home.engine)
    # A partition that has run before may be empty now, because its files were removed.
    has_run = stage.home.stage_output("source_documents", context.partition_key).exists()
    is_new = not (has_run or log.in_batch(context.partition_key))
    if config.paths or is_new:
        _take_in(context, stage.home, config, is_new)
    sources = log.in_batch(context.partition_key)
    routes = stage.each(sources, lambda _, file: route_of(file, stage.home.settings))
    rows = [
        (s.id, s.name, s.sha256, s.size, s.labels.project, routes[s.id]) for s in sources if s.id in routes
    ]
    frame = pd.DataFrame(rows, columns=["source_id", "name", "sha256", "size", "project", "route"])
    yield from stage.result(
        frame,
        {"files": len(sources), "bytes": sum(source.size for source in sources)},
        check_none("sources_are_fresh", stale_sources(stage.home)),
    )


def _take_in(context: dg.AssetExecutionContext, home: Home, config: NewBatch, is_new: bool) -> None:
    # A relative path is one in the inbox: a run's working folder means nothing to the person at the UI.
    paths = [inbox_folder(home) / Path(path).expanduser() for path in config.paths or [context.partition_key]]
    sensitivity = parse_sensitivity(config.sensitivity or "Publico")
    labels = Labels(
        config.project,
        sensitivity,
        tuple(config.tags),
        config.setor,
        config.tema,
        config.jurisdiction,
        config.issuer,
    )
    # Only a new partition is someone's wish of today. Any other repeats an old one.
    asked = datetime.now(UTC) if is_new else datetime.min.replace(tzinfo=UTC)
    keep_levels = not (is_new and config.sensitivity)
    intake = take_in(
        home,
        paths,
        labels,
        force=True,
        batch=context.partition_key,
        keep_levels=keep_levels,
        asked_at=lambda _: asked,
    )
    causes = [f"{rejected.name}: {rejected.cause}" for rejected in intake.rejected]
    if not intake.sources:
        raise dg.Failure("; ".join(causes) or "there is no file to read", allow_retries=False)
    for cause in causes:
        context.log.error(cause)
