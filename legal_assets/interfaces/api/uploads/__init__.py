"""Uploads as tasks that outlive the server: kept on disk, and ingested one at a time by a child process."""
