"""What an asset reports: its rows, tables, and checks that show the offending rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import dagster as dg
import pandas as pd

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
    """None of them blocks: that would stop the whole batch for one file."""
    return [dg.AssetCheckSpec(name, asset=asset, description=text) for name, text in descriptions.items()]
