"""Fetching new and changed material from the public services into batches."""
