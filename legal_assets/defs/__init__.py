"""Assets, checks, resources, sensors, schedules and launching runs: the only Dagster code."""
