"""The report on the whole corpus. It is refreshed without a run, which would cost more than the report."""

from collections import Counter
from time import perf_counter
from typing import Any

import dagster as dg

from legal_assets.core.text import digest
from legal_assets.defs.partitions import CODE_VERSION, GROUP
from legal_assets.defs.stage import check_none, evaluated, table
from legal_assets.ingestion.overview import Troubles, holdings, troubles
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.ledger import Ledger

_NAME = "corpus_report"
# Dagster plots each number in the metadata over time, so these many acts get a number of their own.
_PLOTTED = 5
FRESH_CHECK = "No public source or watched act is overdue."
_CHECKS = {
    "nothing_quarantined": "No file of any batch, and none in the inbox, is in quarantine.",
    "inbox_was_read": "Every file in the inbox could be read. Fails until it is mended or removed.",
    "sources_are_fresh": FRESH_CHECK,
}


@dg.asset(
    group_name=GROUP,
    code_version=CODE_VERSION,
    deps=["published_documents"],
    check_specs=[dg.AssetCheckSpec(name, asset=_NAME, description=text) for name, text in _CHECKS.items()],
    description="The whole corpus: its documents, external material, quarantine, stale sources and the acts "
    "that it lacks. It refreshes itself after each publication.",
)
def corpus_report(home: dg.ResourceParam[Home]) -> dg.MaterializeResult:
    found = troubles(home)
    return dg.MaterializeResult(metadata=_metadata(home, found), check_results=_checks(found))


def report_events(
    instance: dg.DagsterInstance, home: Home
) -> list[dg.AssetMaterialization | dg.AssetCheckEvaluation]:
    """None when the last report still holds."""
    found = troubles(home)
    last = instance.get_latest_materialization_event(dg.AssetKey(_NAME))
    metadata = last.asset_materialization.metadata if last and last.asset_materialization else {}
    if metadata.get("state") == dg.MetadataValue.text(_state(home, found)):
        return []
    checks = [evaluated(_NAME, result) for result in _checks(found)]
    return [dg.AssetMaterialization(_NAME, metadata=_metadata(home, found)), *checks]


def refresh_report(instance: dg.DagsterInstance, home: Home) -> None:
    for event in report_events(instance, home):
        instance.report_runless_asset_event(event)


def _state(home: Home, found: Troubles) -> str:
    generation = Ledger(home.engine).active_generation()
    return digest(CODE_VERSION, generation.index_version if generation else "", repr(found))


def _checks(found: Troubles) -> list[dg.AssetCheckResult]:
    return [
        check_none("nothing_quarantined", found.quarantined, dg.AssetCheckSeverity.ERROR),
        check_none("inbox_was_read", found.in_inbox, dg.AssetCheckSeverity.ERROR),
        check_none("sources_are_fresh", found.stale),
    ]


def _metadata(home: Home, found: Troubles) -> dict[str, Any]:
    # The state comes first: a publication in between then only makes the next refresh happen.
    started, state, held = perf_counter(), _state(home, found), holdings(home)
    external = held.by_host.total()
    return {
        "documents": held.by_kind.total(),
        "chunks": held.chunks,
        "external_chunks": external,
        "external_share": external / max(held.chunks, 1),
        "quarantined": len(found.quarantined),
        "acts_not_held": len(held.not_held),
        "documents_by_kind_and_source": table(held.by_kind_and_source),
        "external_by_host": _counts(held.by_host, "host"),
        "external_by_target": _counts(held.by_target, "target"),
        "external_by_host_and_target": table(held.by_host_and_target),
        "quarantine": table(found.quarantined),
        "stale_sources": table(found.stale),
        "most_wanted_acts": table(held.not_held),
        **{f"documents of kind {kind}": count for kind, count in held.by_kind.items()},
        **{f"external in {host}": count for host, count in held.by_host.most_common(_PLOTTED)},
        **{f"external for {target}": count for target, count in held.by_target.most_common(_PLOTTED)},
        "seconds": round(perf_counter() - started, 3),
        "state": state,
    }


def _counts(counts: Counter[str], column: str) -> dg.MetadataValue[Any]:
    return table([{column: act, "chunks": count} for act, count in counts.most_common()])
