"""Reading back what the latest run told Dagster."""

from dataclasses import dataclass, field

from legal_assets.defs.instance import open_instance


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
            elif event.event_type_value == "ASSET_CHECK_EVALUATION":
                check = event.asset_check_evaluation_data
                run.checks[f"{check.asset_key.path[-1]}.{check.check_name}"] = check
    return run
