"""Measurements. Run one with `python -m benchmarks.<name>`; each prints its figure beside its baseline."""

from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
