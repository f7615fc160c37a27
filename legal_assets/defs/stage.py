"""What every per-file asset needs: the batch's files, a quarantine, and progress."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import dagster as dg
import pandas as pd

from legal_assets.core.located import InputFile
from legal_assets.defs.metadata import Rows, check_none, rows_of
from legal_assets.ingestion.quarantine import Quarantine
from legal_assets.parsing import Route
from legal_assets.storage.home import Home
from legal_assets.storage.records import Source
from legal_assets.storage.removals import Removals
from legal_assets.storage.source_log import SourceLog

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
