"""Giving other labels to the files of a batch that has run, from the originals that were kept."""

from dataclasses import replace
from typing import Any

from legal_assets.core.errors import UsageError
from legal_assets.core.held import Source
from legal_assets.core.labels import SENSITIVITIES, Labels
from legal_assets.ingestion.intake import recipe
from legal_assets.statutes.identity.jurisdiction import stated_jurisdiction
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import SourceLog


def relabel(home: Home, batch: str, stated: dict[str, Any]) -> int:
    """`stated` names fields of `Labels`; the others stay. Gives how many files changed, or changes none."""
    if jurisdiction := stated.get("jurisdiction"):
        stated_jurisdiction(jurisdiction)
    log = SourceLog(home.engine)
    wanted = {source: replace(source.labels, **stated) for source in log.in_batch(batch)}
    changing = {source: labels for source, labels in wanted.items() if labels != source.labels}
    superseded = log.superseded(batch)
    for source, labels in changing.items():
        if reason := _refusal(source, labels, source.id in superseded):
            raise UsageError(f"no label was changed: {source.name} {reason}")
    log.register(
        batch, [replace(one, labels=labels) for one, labels in changing.items()], recipe(home.settings)
    )
    log.leave(batch, [source.id for source in changing])
    return len(changing)


def _refusal(source: Source, labels: Labels, is_superseded: bool) -> str | None:
    held = source.labels
    if labels.project != held.project:
        return (
            f"is in the project {held.project}, where it would stay. Create a new partition with `paths` "
            f"and the project {labels.project}, then launch the job `remove_documents` for the old one"
        )
    if SENSITIVITIES.index(labels.sensitivity) < SENSITIVITIES.index(held.sensitivity):
        return (
            f"is {held.sensitivity}, and repeating an old run must never lower a level. To make it "
            f"{labels.sensitivity}, create a new partition with `paths` and that sensitivity"
        )
    return "was read again in a later batch. Change the labels of that one" if is_superseded else None
