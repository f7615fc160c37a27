import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from legal_assets.core.errors import UsageError
from legal_assets.settings import load_settings
from legal_assets.storage.database import VERSION_TABLE
from legal_assets.storage.home import Home
from legal_assets.storage.tables import metadata


def test_the_migrations_build_exactly_the_declared_tables(tmp_path):
    with Home(tmp_path).engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []


def test_a_home_of_a_later_format_is_refused(tmp_path):
    Home(tmp_path)
    assert (tmp_path / "FORMAT").read_text() == "3\n"
    (tmp_path / "FORMAT").write_text("4\n")
    with pytest.raises(UsageError, match="upgrade"):
        Home(tmp_path)


def test_scratch_folders_in_use_stay_and_abandoned_ones_go(tmp_path):
    home = Home(tmp_path)
    abandoned = home.folder("run", "scratch", "left")
    with home.scratch() as first, home.scratch():
        assert first.exists()
        assert not abandoned.exists()


def test_the_environment_overrides_the_file_key_by_key(tmp_path, monkeypatch):
    (tmp_path / "config.toml").write_text(
        '[storage]\ncollection = "a"\nbatch_files = 7\n', encoding="utf-8-sig"
    )
    monkeypatch.setenv("LEGAL_ASSETS_STORAGE__COLLECTION", "b")
    storage = load_settings(tmp_path).storage
    assert (storage.collection, storage.batch_files) == ("b", 7)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("[storage]\ncolection = 'a'", "storage.colection"),
        ("[storag]", "storag"),
        ("[storage", "config.toml"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, written, cause):
    (tmp_path / "config.toml").write_text(written)
    with pytest.raises(UsageError, match=cause):
        load_settings(tmp_path)
