"""A partition is one batch of files as it arrived. The state of each document lives in the catalogue."""

import dagster as dg

BATCHES_NAME = "batches"
batches = dg.DynamicPartitionsDefinition(name=BATCHES_NAME)
