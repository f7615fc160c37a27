"""The real files and answer keys, which are kept beside the checkout and never in it."""

import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared_path(relative):
    """Call it inside a test or fixture: without the folder it skips, or fails in CI."""
    if not SHARED.is_dir():
        reason = "needs the folder ../shared beside the checkout"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED / relative
