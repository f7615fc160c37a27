"""Nothing lost, nothing back from the dead, nothing open to other users."""

import json
import shutil
import stat
import time
from pathlib import Path

import pytest
from pymilvus import MilvusClient

from legal_assets.core.errors import InputError, UsageError
from legal_assets.core.labels import Labels
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.backup import backup, restore
from legal_assets.ingestion.doctor import diagnose
from legal_assets.ingestion.inbox import dropped_at
from legal_assets.ingestion.intake import take_in
from legal_assets.ingestion.reindexing import reindex
from legal_assets.ingestion.removal import remove
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets.storage.indexes import milvus
from legal_assets_tests.command import run
from legal_assets_tests.defs.runs import materialize
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.planted import client_of
from legal_assets_tests.servers import free_port, milvus_server
from legal_assets_tests.toy_acts import act, found_texts, write

LAW = act("O balão é azul.")


def levels(home):
    return {copy.document_id: copy.labels.sensitivity for copy in Catalogue(home.engine).served()}


def test_a_stated_jurisdiction_replaces_the_federal_copy_and_outlasts_the_next_reading(home, tmp_path):
    path = str(write(tmp_path / "lei.txt", "LEI Nº 7, DE 3 DE ABRIL DE 2020\nArt. 1º O balão é azul."))
    [first] = ingest(home, [Path(path)])["documents"]
    assert first["document_id"] == "LEI-7-2020" and "--jurisdiction" in first["warnings"][0]
    assert materialize(home, "da-cidade", paths=[path], jurisdiction="Rio Manso")
    assert list(levels(home)) == ["RIO-MANSO-LEI-7-2020"]
    [again] = ingest(home, [Path(path)])["documents"]
    assert (again["document_id"], again["unchanged"], again["warnings"]) == ("RIO-MANSO-LEI-7-2020", True, [])
    run(home.path, "ingest", path, "--jurisdiction", "AC")
    assert list(levels(home)) == ["AC-LEI-7-2020"]


def test_no_rerun_lowers_a_level_or_brings_a_removed_file_back(home, tmp_path):
    path = str(write(tmp_path / "lei.txt", LAW))
    assert materialize(home, path, sensitivity="Confidencial")
    assert not materialize(home, path, paths=[path], sensitivity="Publico")
    run(home.path, "ingest", path)
    assert levels(home) == {"LEI-99101-2020": "Confidencial"}

    remove(home, "default", ["LEI-99101-2020"])
    assert materialize(home, path)
    assert not materialize(home, path, paths=[path], sensitivity="Confidencial")
    assert levels(home) == {}
    assert not list(home.path.glob("originals/*/*"))

    assert materialize(home, "de-novo", paths=[path], sensitivity="Interno")
    assert levels(home) == {"LEI-99101-2020": "Interno"}
    run(home.path, "ingest", path, "--sensitivity", "Publico")
    assert levels(home) == {"LEI-99101-2020": "Publico"}


def test_a_document_removed_from_a_file_of_several_stays_away(home, tmp_path):
    rows = [{"_id": "a", "text": "O balão é azul."}, {"_id": "b", "text": "A jabuticaba é secreta."}]
    path = write(tmp_path / "notas.jsonl", "\n".join(map(json.dumps, rows)))
    assert materialize(home, str(path))
    remove(home, "default", ["b"])
    for config in ({}, {"paths": [str(path)]}):
        assert materialize(home, str(path), **config)
        assert set(levels(home)) == {"a"}
        assert "jabuticaba" not in client_of(home).get("/v1/evidence/original?unit_id=a%23TXT-1").text
    ingest(home, [path])
    assert set(levels(home)) == {"a", "b"}


def test_a_file_left_in_the_inbox_stays_removed_until_it_is_dropped_again(home):
    path = write(home.folder("inbox") / "lei.txt", LAW)
    ingest(home, [path])
    remove(home, "default", [str(path)])
    assert not take_in(home, [path], Labels(), asked_at=dropped_at).sources
    time.sleep(0.05)
    write(path, LAW)
    assert take_in(home, [path], Labels(), asked_at=dropped_at).sources


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    port = free_port()
    with milvus_server(tmp_path_factory.mktemp("milvus"), port):
        yield f"http://127.0.0.1:{port}"


def on_server(folder, server, collection):
    settings = f'[ranking]\nrerank = false\n[storage]\nmilvus_uri = "{server}"\ncollection = "{collection}"\n'
    return Home(write(folder / "config.toml", settings).parent)


def test_another_programs_collection_is_left_alone(tmp_path, server):
    client = MilvusClient(server)
    client.create_collection("alheia", dimension=2)
    client.insert("alheia", [{"id": 1, "vector": [0.1, 0.2]}])
    home = on_server(tmp_path / "home", server, "alheia")
    [entry] = ingest(home, [write(tmp_path / "lei.txt", LAW)])["documents"]
    assert "another home or program" in entry["error"]
    with pytest.raises(UsageError, match="'alheia' that another home or program"):
        reindex(home)
    assert len(client.get("alheia", [1])) == 1

    renamed = on_server(home.path, server, "minha")
    reindex(renamed)
    assert ingest(renamed, [tmp_path / "lei.txt"])["success"]
    assert len(client.get("alheia", [1])) == 1


@pytest.mark.parametrize("marked", [True, False], ids=["format 2", "format 1"])
def test_a_restored_home_does_not_take_the_first_ones_collection(tmp_path, server, monkeypatch, marked):
    name = f"leis_{marked}"
    first = on_server(tmp_path / "first", server, name)
    with monkeypatch.context() as patch:
        if not marked:
            patch.setattr(milvus, "_OWNER", "unknown.to.this.release")
        ingest(first, [write(tmp_path / "lei.txt", LAW)])
    for number in range(2):
        backup(first, tmp_path / f"backup{number}")
        with pytest.raises(UsageError, match="another home"):
            restore(tmp_path / f"backup{number}", tmp_path / "second", lambda *_: None)
        assert not Catalogue(Home(tmp_path / "second").engine).copies()
        assert found_texts(first, "aeróstato")
        reindex(first)
    second = on_server(tmp_path / "second", server, f"outra_{marked}")
    restore(tmp_path / "backup1", second.path, lambda *_: None)
    assert found_texts(second, "aeróstato") == found_texts(first, "aeróstato") != []


@pytest.mark.parametrize("pattern", ["originals/*/*", "catalogue.db", "config.toml", "MANIFEST"])
@pytest.mark.parametrize("fault", ["is missing", "was altered"])
def test_a_damaged_backup_is_refused_before_the_home_is_touched(tmp_path, pattern, fault):
    home = lexical_home(write(tmp_path / "home/config.toml", "").parent)
    hold_text(home, "lei.txt", LAW)
    backup(home, tmp_path / "backup")
    [file] = (tmp_path / "backup").glob(pattern)
    file.unlink() if fault == "is missing" else file.write_bytes(file.read_bytes() + b"#")
    with pytest.raises(InputError, match=f"{file.name} {fault}"):
        restore(tmp_path / "backup", tmp_path / "new", lambda *_: None)
    assert not (tmp_path / "new").exists()


def test_homes_and_backups_are_private_unless_shared_with_a_group(tmp_path):
    def mode(name):
        return stat.S_IMODE((tmp_path / name).stat().st_mode)

    def remedy(name):
        return next(
            one for one in diagnose(lexical_home(tmp_path / name)) if one.check == "permissions"
        ).remedy

    for name, made_as in (("made", 0o755), ("shared", 0o2775)):
        (tmp_path / name).mkdir()
        (tmp_path / name).chmod(made_as)
    for name in ("new", "made", "shared"):
        run(tmp_path / name, "token", "create", "ana")
    backup(Home(tmp_path / "new"), tmp_path / "backup")
    assert [mode(name) for name in ("new", "made", "backup", "shared")] == [0o700, 0o700, 0o700, 0o2770]
    assert (mode("new/catalogue.db"), mode("shared/catalogue.db")) == (0o600, 0o660)
    (tmp_path / "ata.txt").write_text("O quiosque fecha cedo.")
    run(tmp_path / "shared", "ingest", tmp_path / "ata.txt")
    # A finished run's own log is never written again.
    written = [path for path in (tmp_path / "shared").rglob("*") if path.parent.name != "runs"]
    assert [path for path in written if mode(path) & 0o060 != 0o060] == []
    shutil.copytree(tmp_path / "new", tmp_path / "older")
    (tmp_path / "older").chmod(0o755)
    assert "chmod go-rwx" in remedy("older")
    assert remedy("shared") is None
