"""`reindex`, `doctor`, `backup` and `restore`."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from pymilvus import MilvusClient

from legal_assets import LegalQueryResource
from legal_assets.core.errors import UnavailableError, UsageError
from legal_assets.core.labels import Labels
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.backup import backup, restore
from legal_assets.ingestion.doctor import diagnose
from legal_assets.ingestion.intake import take_in
from legal_assets.ingestion.reindexing import reindex
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.lite_server import lite_server
from legal_assets_tests.command import SAMPLE
from legal_assets_tests.servers import stop_lite
from legal_assets_tests.toy_acts import act, found_texts, write


def remedies(home):
    return {diagnosis.check: diagnosis.remedy for diagnosis in diagnose(home) if not diagnosis.ok}


def test_queries_go_on_through_a_reindex_and_a_change_of_model(home, tmp_path):
    ingest(home, [SAMPLE])
    corpus = LegalQueryResource(home=str(home.path))
    before = corpus.search("linha cortante")
    with ThreadPoolExecutor(1) as pool:
        rebuilding = pool.submit(reindex, home)
        while not rebuilding.done():
            assert corpus.search("linha cortante") == before
    assert rebuilding.result()["embedded"] == 0
    assert corpus.search("linha cortante") == before

    with (home.path / "config.toml").open("a") as config:
        config.write("[embedding]\nmax_tokens = 32\n")
    changed = Home(home.path)
    with pytest.raises(UsageError, match="reindex"):
        ingest(changed, [write(tmp_path / "lei.txt", act("O balão é azul."))])
    assert LegalQueryResource(home=str(home.path)).search("linha cortante") == before
    assert "reindex" in remedies(changed)["embedding model"]

    result = reindex(changed)
    assert result["embedded"] == result["chunks"]
    client = MilvusClient(lite_server(home.path).uri())
    assert len(client.list_collections()) == 1
    assert client.query("leis_v4", "", ["count(*)"])[0]["count(*)"] == result["chunks"]
    assert ingest(changed, [tmp_path / "lei.txt"])["success"]


def test_doctor_names_each_fault_and_its_remedy_mends_it(home, tmp_path):
    path = write(tmp_path / "lei.txt", act("O balão é azul."))
    ingest(home, [path])
    assert remedies(home) == {}

    stop_lite(home)
    shutil.rmtree(home.path / "indexes")
    [original] = (home.path / "originals").glob("*/*")
    original.write_text("estragado")
    take_in(home, [write(tmp_path / "outra.txt", act("A pipa é verde.", number=99102))], Labels())
    with pytest.raises(UnavailableError, match="reindex"):
        found_texts(home, "balão")
    assert set(remedies(home)) == {"originals", "batches", "lexical index", "milvus index"}

    reindex(home)
    ingest(home, [path, tmp_path / "outra.txt"])
    assert remedies(home) == {}


def test_a_backup_restores_whole_into_an_empty_home_alone(home, tmp_path):
    ingest(home, [SAMPLE])
    corpus = LegalQueryResource(home=str(home.path))
    corpus.ask("Qual é a pena para quem solta pipa com linha cortante?")
    backup(home, tmp_path / "backup")
    with pytest.raises(UsageError, match="not an empty folder"):
        backup(home, tmp_path / "backup")
    with pytest.raises(UsageError, match="already holds"):
        restore(tmp_path / "backup", home.path, lambda *_: None)

    assert restore(tmp_path / "backup", tmp_path / "restored", lambda *_: None)["embedded"] == 0
    restored = Home(tmp_path / "restored")
    try:
        assert LegalQueryResource(home=str(restored.path)).search("piquenique") == corpus.search("piquenique")
        assert len(list(restored.path.glob("queries/*/*.json"))) == 1
        assert remedies(restored) == {}
        assert all(entry["unchanged"] for entry in ingest(restored, [SAMPLE])["documents"])
    finally:
        stop_lite(restored)
