"""The job that the command line, the API, the sensor and the schedules all run."""

import dagster as dg

ingest_job = dg.define_asset_job("ingest", description="Takes one batch of files all the way to the indexes.")
