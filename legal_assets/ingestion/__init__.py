"""Changing what the home folder holds: taking files in, publishing, removing and repairing."""
