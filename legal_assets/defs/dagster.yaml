telemetry:
  enabled: false

nux:
  enabled: false

concurrency:
  runs:
    max_concurrent_runs: 2
  pools:
    # OCR, speech recognition and embedding share the `gpu` pool: one of them runs at a time.
    granularity: op
    default_limit: 1

run_monitoring:
  enabled: true
  free_slots_after_run_end_seconds: 60

# The assets log to the event log. Capturing raw output too would start two more processes a step.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
