"""What the first release stored opens, whole."""

from dataclasses import replace

import pytest

from legal_assets.core.errors import InputError
from legal_assets.core.held import Source
from legal_assets.core.labels import Labels
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.backup import restore
from legal_assets.ingestion.doctor import diagnose
from legal_assets.ingestion.reindexing import reindex
from legal_assets.query.access import ANONYMOUS
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.census import Census
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import SourceLog
from legal_assets_tests.command import run_json
from legal_assets_tests.decisions import FATOS, PERGUNTA
from legal_assets_tests.planted import client_of, corpus_of, leaked
from legal_assets_tests.servers import stop_lite


def as_caller(stored, home, name):
    return client_of(home, {"Authorization": f"Bearer {stored.tokens[name]}"})


def assert_whole(stored, home):
    corpus = corpus_of(home)
    assert corpus.stats()["by_kind"] == {"decision": 11, "act": 5, "text": 1}
    # What a limited token sent is still there, inside its own project.
    assert corpus.show("art. 1º da Lei 99.105", project="clube")["status"] == "found"
    assert corpus.show("art. 1º da Lei 99.104")["chunks"][0]["status"] == "in_force"
    public = corpus.as_caller(ANONYMOUS).show("art. 1º da Lei 99.103")["chunks"][0]["text"]
    assert public == "Art. 1º A pipa é verde." != corpus.show("art. 1º da Lei 99.103")["chunks"][0]["text"]
    assert corpus.show("art. 2º da Lei 99.101")["chunks"][0]["status"] == "revoked"
    assert [one["status"] for one in corpus.timeline("art. 2º da Lei 99.101")["wordings"]] == [
        "superseded",
        "revoked",
    ]
    [pinned] = corpus.show("art. 1º da Lei 99.102")["chunks"]
    assert (pinned["text"], pinned["tags"], pinned["tema"]) == (
        "Art. 1º O balão é azul.",
        ["ficção"],
        "lazer",
    )
    assert corpus.show("REsp 900.002")["status"] == "found"
    assert corpus.argue(FATOS, PERGUNTA)["coverage"]["decisions"] == stored.argue["coverage"]["decisions"] > 0
    # No word in common: only the vectors find it.
    assert corpus.search("aeróstato", k=30)["hits"]

    admin, reader = as_caller(stored, home, "ana"), as_caller(stored, home, "bia")
    query = {"query": "locatário do quiosque mora", "project_id": "obras"}
    clear, masked = (one.post("/v1/search", json=query) for one in (admin, reader))
    assert leaked(["529.982.247"], clear.text)
    assert masked.json()["hits"]
    assert not leaked(["529.982.247"], masked.text)
    assert client_of(home).post("/v1/search", json=query).json() == {"hits": []}
    unit = {"unit_id": clear.json()["hits"][0]["chunk_id"]}
    original = (stored.folder / "files/contrato.pdf").read_bytes()
    assert admin.get("/v1/evidence/original", params=unit).content == original

    for asked, field in ((stored.ask, "claims"), (stored.argue, "argument_steps")):
        assert admin.get(f"/v1/queries/{asked['query_id']}").json()[field] == asked[field] != []


def test_a_released_home_opens_whole(stored):
    assert_whole(stored, stored.home)
    assert as_caller(stored, stored.home, "ana").get(f"/ingest/result/{stored.task_id}").json()["success"]
    copies = run_json(stored.home.path, "documents", "LEI-99102-2020")["documents"]
    assert sorted(copy["state"] for copy in copies) == ["kept", "pinned"]


def test_doctor_asks_for_the_reindex_that_makes_stand_ins_searchable(stored):
    assert "reindex" in next(one.remedy for one in diagnose(stored.home) if one.check == "lexical index")
    reindex(stored.home)
    hits = corpus_of(stored.home).as_caller(ANONYMOUS).search("pipa verde")["hits"]
    assert hits[0]["text"] == "Art. 1º A pipa é verde."


@pytest.mark.parametrize("pattern", ["originals/*/*", "catalogue.db"])
def test_a_released_backup_has_no_manifest_and_is_still_checked(stored, pattern):
    file = next((stored.folder / "backup").glob(pattern))
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    with pytest.raises(InputError, match=f"damaged: .*{file.name}"):
        restore(stored.folder / "backup", stored.folder / "restored", lambda *_: None)


def test_a_released_backup_restores_whole(stored):
    assert restore(stored.folder / "backup", stored.folder / "restored", lambda *_: None)["documents"] == 18
    restored = Home(stored.folder / "restored")
    try:
        assert_whole(stored, restored)
    finally:
        stop_lite(restored)


def test_reading_its_files_again_gives_the_keys_and_versions_that_it_stored(stored):
    catalogue, sources = Catalogue(stored.home.engine), SourceLog(stored.home.engine).all()

    def keys():
        # That act is silent on its commencement, and the release dated its effects 45 days too early.
        laws = (copy for copy in catalogue.copies() if "/leis/" in copy.location)
        return {(copy.source_id, "altera" in copy.location or copy.version) for copy in laws}

    before = keys()
    laws = [source for source in sources if "/leis/" in source.location]
    locations = {
        stored.folder / "files/leis" / source.name.rpartition("/")[2]: source.location for source in laws
    }
    assert ingest(stored.home, locations, laws[0].labels, locations=locations, force=True)["success"]
    assert keys() == before
    assert len(SourceLog(stored.home.engine).all()) == len(sources)


@pytest.mark.parametrize(
    ("labels", "speakers", "key"),
    [
        (Labels(), None, "2b9c6d480a199427"),
        (Labels("obras", "Confidencial", ("só",), "d'água", 'a "b" \\'), None, "6e4267ff7638b013"),
        (Labels(tags=("a", "b")), 3, "5a753af4f74d8b05"),
    ],
)
def test_a_source_has_the_key_that_the_first_release_gave_it(labels, speakers, key):
    assert replace(Source("/srv/lei.pdf", "lei.pdf", "ab" * 32, 1, labels), speakers=speakers).id == key


def test_what_its_documents_cite_is_counted(stored):
    catalogue = Catalogue(stored.home.engine)
    held = catalogue.active().values()
    named = {act for copy in held for one in catalogue.held(copy) for act in one.chunk.mentions}
    lacking = named - {copy.document_id for copy in held}
    assert {one.act for one in Census(stored.home.engine).acts_not_held()} >= lacking != set()
