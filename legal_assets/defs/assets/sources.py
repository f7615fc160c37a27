"""The files of a batch."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import dagster as dg
import pandas as pd
from pydantic import Field

from legal_assets.core.labels import DEFAULT_PROJECT, Labels, parse_sensitivity
from legal_assets.defs.assets.report import FRESH_CHECK
from legal_assets.defs.partitions import BY_BATCH
from legal_assets.defs.stage import QUARANTINE_CHECK, Rows, Stage, check_none, check_specs, explained
from legal_assets.ingestion.inbox import inbox_folder
from legal_assets.ingestion.intake import BATCH_HASH, take_in
from legal_assets.ingestion.relabelling import relabel
from legal_assets.ingestion.sync.checks import stale_sources
from legal_assets.parsing import route_of
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import SourceLog


class NewBatch(dg.Config):
    """`paths` is for a partition created in the UI. A label that is set also changes a batch that has run."""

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
    check_specs=[
        *check_specs("source_documents", **QUARANTINE_CHECK),
        dg.AssetCheckSpec("sources_are_fresh", asset="source_documents", description=FRESH_CHECK),
    ],
    description="One row is one file, kept by its content hash, with the route it takes. "
    "To bring in a new file, create a partition whose name is the file's full path, "
    "or give any name and set `paths` in the config.",
)
def source_documents(context: dg.AssetExecutionContext, config: NewBatch) -> Rows:
    stage = Stage(context)
    log = SourceLog(stage.home.engine)
    # A partition may be empty now, because its files were removed, even before its first run.
    has_run = stage.home.stage_output("source_documents", context.partition_key).exists()
    names_files = config.paths or (inbox_folder(stage.home) / context.partition_key).exists()
    was_taken_in = BATCH_HASH.search(context.partition_key) and not names_files
    is_new = not (has_run or was_taken_in or log.in_batch(context.partition_key))
    with explained():
        if not is_new and (count := relabel(stage.home, context.partition_key, _stated(config))):
            context.log.info(f"Gave new labels to {count} files.")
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


def _stated(config: NewBatch) -> dict[str, Any]:
    """The launchpad fills in every default, so a label at its default is one that nobody set."""
    labels = {name: value for name, value in dict(config).items() if value and name != "paths"}
    if config.project == DEFAULT_PROJECT:
        del labels["project"]
    if config.sensitivity:
        labels["sensitivity"] = parse_sensitivity(config.sensitivity)
    return labels | ({"tags": tuple(config.tags)} if config.tags else {})


def _take_in(context: dg.AssetExecutionContext, home: Home, config: NewBatch, is_new: bool) -> None:
    # A relative path is one in the inbox: a run's working folder means nothing to the person at the UI.
    paths = [inbox_folder(home) / Path(path).expanduser() for path in config.paths or [context.partition_key]]
    held = SourceLog(home.engine).in_batch(context.partition_key)
    labels = replace(held[0].labels if held else Labels(), **_stated(config))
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
