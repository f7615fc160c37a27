"""What the assets share: the batch's files, a quarantine, and checks that show the offending rows."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import dagster as dg
import pandas as pd

from legal_assets.core.errors import LegalAssetsError
from legal_assets.core.held import Source
from legal_assets.core.located import InputFile
from legal_assets.defs.partitions import batches
from legal_assets.ingestion.quarantine import Quarantine
from legal_assets.parsing import Route
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import Removals, SourceLog

# More would slow the UI down. The count beside each table is of all the rows.
ROWS_SHOWN = 100

Rows = Iterator[dg.Output[pd.DataFrame] | dg.AssetCheckResult]


def rows_of(
    frame: pd.DataFrame, metadata: Mapping[str, Any], checks: Sequence[dg.AssetCheckResult] = ()
) -> Rows:
    """An asset's result. (`MaterializeResult` cannot carry a DataFrame together with checks.)"""
    yield dg.Output(frame, metadata=metadata)
    yield from checks


def table(rows: Sequence[Mapping[str, Any]]) -> dg.MetadataValue[Any]:
    if not rows:
        return dg.MetadataValue.text("none")
    schema = dg.TableSchema([dg.TableColumn(name) for name in rows[0]])
    return dg.MetadataValue.table([dg.TableRecord(dict(row)) for row in rows[:ROWS_SHOWN]], schema)


def check_none(
    name: str,
    offending: Sequence[Mapping[str, Any]],
    severity: dg.AssetCheckSeverity = dg.AssetCheckSeverity.WARN,
) -> dg.AssetCheckResult:
    """Passes when there is no offending row."""
    metadata: dict[str, Any] = {"count": len(offending), "rows": table(offending)}
    return dg.AssetCheckResult(check_name=name, passed=not offending, severity=severity, metadata=metadata)


def check_specs(asset: str, **descriptions: str) -> list[dg.AssetCheckSpec]:
    """Recorded for each batch. None of them blocks: that would stop the whole batch for one file."""
    with warnings.catch_warnings(action="ignore", category=dg.PreviewWarning):
        return [
            dg.AssetCheckSpec(name, asset=asset, description=text, partitions_def=batches)
            for name, text in descriptions.items()
        ]


def evaluated(asset: str, result: dg.AssetCheckResult) -> dg.AssetCheckEvaluation:
    """For a check that is reported outside its asset's own step."""
    return dg.AssetCheckEvaluation(
        dg.AssetKey(asset), result.check_name or "", result.passed, result.metadata, severity=result.severity
    )


@contextmanager
def explained() -> Iterator[None]:
    """The UI shows a `Failure` by its message, and anything else by its stack."""
    try:
        yield
    except LegalAssetsError as error:
        raise dg.Failure(str(error), allow_retries=False) from error


T = TypeVar("T")

QUARANTINE_CHECK = {"nothing_quarantined": "Every file of the batch got through. Lists each that did not."}


class Stage:
    def __init__(self, context: dg.AssetExecutionContext) -> None:
        self._context = context
        self.home: Home = context.resources.home
        self._log = SourceLog(self.home.engine)
        self.quarantine = Quarantine(context.asset_key.path[-1])

    def sources(self, ids: Iterable[str]) -> dict[str, Source]:
        """Without those that were removed since the upstream asset was materialized."""
        return {source.id: source for source in self._log.by_ids(set(ids))}

    def routed(self, source_documents: pd.DataFrame, route: Route) -> list[Source]:
        return list(self.sources(source_documents.source_id[source_documents.route == route]).values())

    def failed_in(self, stage: str, sources: Sequence[Source]) -> set[str]:
        problems = self._log.problems(source.id for source in sources)
        return {problem.source_id for problem in problems if problem.stage == stage}

    def each(self, sources: Sequence[Source], work: Callable[[Source, InputFile], T]) -> dict[str, T]:
        """Results by source id. A file on which `work` fails is quarantined."""
        results = {}
        for done, source in enumerate(sources, start=1):
            with self.quarantine.guarding(source):
                results[source.id] = work(source, self.file(source))
            self._context.resources.progress(self.quarantine.stage, done, len(sources))
        return results

    def file(self, source: Source) -> InputFile:
        return InputFile(source.location, self.home.original(source.sha256))

    def result(self, frame: pd.DataFrame, metadata: dict[str, Any], *checks: dg.AssetCheckResult) -> Rows:
        """Records the quarantine in the catalogue, and names its files in a check."""
        frame, problems = self._without_removed(frame), self.quarantine.problems
        self._log.set_problems(self._context.partition_key, self.quarantine.stage, problems)
        sources = self.sources(problem.source_id for problem in problems)
        rows = [
            {"file": sources[problem.source_id].name, "document": problem.document_id, "cause": problem.cause}
            for problem in problems
        ]
        quarantined = check_none("nothing_quarantined", rows, dg.AssetCheckSeverity.ERROR)
        yield from rows_of(frame, metadata=metadata, checks=[quarantined, *checks])

    def _without_removed(self, frame: pd.DataFrame) -> pd.DataFrame:
        """An original that is kept for its other documents still holds those that were removed."""
        if "document_id" not in frame:
            return frame
        removals, sources = Removals(self.home.engine), self.sources(frame.source_id)
        rows = pd.MultiIndex.from_frame(frame[["source_id", "document_id"]])
        gone = [(key, name) for key, name in rows.unique() if removals.has_document(sources[key], name)]
        return frame[~rows.isin(gone)] if gone else frame
