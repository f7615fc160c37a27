from types import SimpleNamespace

import pytest

from legal_assets_tests.homes import lexical_home
from legal_assets_tests.planted import bearer, client_of, plant


@pytest.fixture(scope="session")
def planted(tmp_path_factory):
    """Shared: a test that changes the corpus makes its own."""
    home = lexical_home(tmp_path_factory.mktemp("planted"))
    return SimpleNamespace(home=home, units=plant(home), admin=bearer(home, "admin", "admin"))


@pytest.fixture(scope="session")
def client(planted):
    return client_of(planted.home)
