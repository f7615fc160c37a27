import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from legal_assets.storage.home import Home
from legal_assets_tests.servers import stop_lite

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_own_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name == "DAGSTER_HOME" or (name.startswith("LEGAL_ASSETS_") and "MODEL_CACHE" not in name):
                patch.delenv(name)
        patch.setenv("LEGAL_ASSETS_HOME", str(tmp_path_factory.mktemp("default_home")))
        yield


@pytest.fixture
def home(tmp_path):
    """With real Milvus Lite and the real embedding model. The reranker is off, to save seconds."""
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "config.toml").write_text("[ranking]\nrerank = false\n")
    opened = Home(tmp_path / "home")
    yield opened
    stop_lite(opened)


@pytest.fixture(scope="module")
def browser():
    found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


def pytest_make_parametrize_id(val, argname):
    """An archive's bytes hold the time of day, and every worker must collect the same ids."""
    return argname if isinstance(val, bytes) else None
