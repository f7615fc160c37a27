import json
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from legal_assets.storage.home import Home
from legal_assets_tests.servers import stop_lite


def unpacked(folder):
    with tarfile.open(Path(__file__).with_name("format_1.tar.gz")) as packed:
        packed.extractall(folder, filter="data")
    notes = json.loads((folder / "notes.json").read_text(encoding="utf-8"))
    return SimpleNamespace(folder=folder, home=Home(folder / "home"), **notes)


@pytest.fixture
def stored(tmp_path):
    """What `write_home.py` left when the first release ran it."""
    found = unpacked(tmp_path)
    yield found
    stop_lite(found.home)
