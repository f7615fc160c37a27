import pytest

from legal_assets_tests.sources.services import playing


@pytest.fixture
def services():
    with playing() as server:
        yield server


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the client chose to wait. They are recorded and not spent."""
    asked = []
    monkeypatch.setattr("legal_assets.sources.service.sleep", asked.append)
    return asked
