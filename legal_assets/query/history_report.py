"""What an operator should know of some acts' timelines: what was not applied or dated, and what a publisher
compiled otherwise.
"""

from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

from legal_assets.core.held import Copy
from legal_assets.core.ids import SpanId
from legal_assets.query.history import Subject, history_of
from legal_assets.storage.library import Library
from legal_assets.timeline.events import LIVE
from legal_assets.timeline.periods import History

Row = dict[str, str | None]


class HistoryReport(NamedTuple):
    unapplied: list[Row]
    undated: list[Row]
    differing: list[Row]
    # Dated only by an editor's note, until the act that it names is held.
    missing: list[Row]


def history_report(library: Library, arriving: Collection[Copy]) -> HistoryReport:
    """Of these copies and the held acts that they change. They need not be published yet."""
    wider, report = library.including(arriving), HistoryReport([], [], [], [])
    new = {copy.document_id for copy in arriving}
    acts = wider.amended_among(arriving)
    for act in sorted(acts):
        if (copy := wider.document(act)) is None:
            continue
        history = history_of(wider, Subject.of(copy))
        report.unapplied.extend(
            _row(act, effect.target_provision, by.document_id, reason if _is_public(by) else None)
            for (by, effect), reason in history.unapplied
            if act in new or by.document_id in new
        )
        for row in (row for row in _undated(history, copy) if act in new or row["by"] in new):
            is_missing = row["by"] is not None and row["by"] not in history.facts.calendars
            (report.missing if is_missing else report.undated).append(row)
        if copy.edition == "compiled" and (first := wider.first_publications([copy]).get(copy)):
            report.differing.extend(differences(history, history_of(wider, Subject.of(first))))
    return report


def differences(compiled: History, consolidated: History) -> Iterator[Row]:
    """Today, where the first publication and the held amendments do not come to the publisher's text."""
    for place in dict.fromkeys([*compiled.in_reading_order(), *consolidated.in_reading_order()]):
        (printed, by), (made, made_by) = (_today(one, place) for one in (compiled, consolidated))
        if place.has_article and printed != made:
            is_missing = by is not None and by not in compiled.facts.calendars
            cause = (
                "the amending act is not held"
                if is_missing
                else "the words differ"
                if printed and made
                else "the status differs"
            )
            yield _row(compiled.facts.act, place, by or made_by, cause)


def _today(history: History, place: SpanId) -> tuple[str | None, str | None]:
    if place not in history.periods:
        return None, None
    event = history.on(date.today(), place).shown.event
    return event.wording if event.status in LIVE else None, event.by


def _undated(history: History, copy: Copy) -> Iterator[Row]:
    """One row for each act and cause."""
    found: dict[tuple[str | None, str], SpanId] = {}
    for place, periods in history.periods.items():
        for event, _ in periods:
            if event.undated and not event.reason and (event.change is None or _is_public(event.change.by)):
                found.setdefault((event.by, event.undated), place)
    return (_row(copy.document_id, place, by, cause) for (by, cause), place in found.items())


def _is_public(copy: Copy) -> bool:
    """A reason may quote its act, and whoever opens Dagster sees it."""
    return copy.labels.sensitivity == "Publico"


def _row(act: str, provision: str | None, by: str | None, cause: str | None) -> Row:
    return {"act": act, "provision": provision and str(provision), "by": by, "cause": cause}
