"""Launching a run as the UI does, and reading back what Dagster was told."""

from dataclasses import dataclass, field

import dagster as dg

from legal_assets.defs.build import build_ingest_job
from legal_assets.defs.instance import open_instance
from legal_assets.defs.partitions import BATCHES_NAME


@dataclass
class Run:
    count: int
    metadata: dict = field(default_factory=dict)
    checks: dict = field(default_factory=dict)
    messages: list = field(default_factory=list)

    @property
    def failed_checks(self):
        return {name for name, check in self.checks.items() if not check.passed}

    def offending(self, name):
        return [record.data for record in self.checks[name].metadata["rows"].records]


def latest_run(home):
    with open_instance(home) as instance:
        runs = instance.get_runs()
        run = Run(len(runs))
        for entry in instance.all_logs(runs[0].run_id):
            event = entry.dagster_event
            if event is None:
                run.messages.append(entry.user_message)
            elif event.is_step_materialization:
                values = event.step_materialization_data.materialization.metadata
                run.metadata[event.asset_key.path[-1]] = {name: value.value for name, value in values.items()}
            elif event.is_step_failure:
                run.messages.append(event.step_failure_data.error.message)
            elif event.event_type_value == "ASSET_CHECK_EVALUATION":
                check = event.asset_check_evaluation_data
                run.checks[f"{check.asset_key.path[-1]}.{check.check_name}"] = check
    return run


def materialize(home, partition, assets=None, **config):
    with open_instance(home) as instance:
        instance.add_dynamic_partitions(BATCHES_NAME, [partition])
        run_config = {"ops": {"source_documents": {"config": config}}} if config else {}
        selection = assets and list(map(dg.AssetKey, assets))
        result = build_ingest_job(str(home.path)).execute_in_process(
            run_config, instance, partition, raise_on_error=False, asset_selection=selection
        )
        return result.success


def latest_report(home):
    """Its numbers, and its tables as lists of rows."""
    with open_instance(home) as instance:
        event = instance.get_latest_materialization_event(dg.AssetKey("corpus_report"))
    return {name: _plain(value) for name, value in event.asset_materialization.metadata.items()}


def _plain(value):
    if not isinstance(value, dg.TableMetadataValue):
        return value.value
    return [tuple(row.data[column.name] for column in value.schema.columns) for row in value.records]
