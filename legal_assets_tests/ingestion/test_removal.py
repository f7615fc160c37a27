import json

import pandas as pd
from sqlalchemy import func, select

from legal_assets import LegalQueryResource
from legal_assets.core.labels import Labels
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.reindexing import reindex
from legal_assets.ingestion.removal import Removal, remove
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.tables import vectors
from legal_assets_tests.servers import stop_lite
from legal_assets_tests.toy_acts import act, found_texts, write


def files_holding(home, word):
    def content(path):
        return pd.read_parquet(path).to_json().encode() if path.suffix == ".parquet" else path.read_bytes()

    found = (path for path in home.path.rglob("*") if path.is_file() and word.encode() in content(path))
    return {path.relative_to(home.path).parts[0] for path in found}


def test_removing_reaches_every_index_cache_and_stored_quote(home, tmp_path):
    secret = write(tmp_path / "a.txt", act("A senha do cofre do museu é jabuticabeira."))
    ingest(home, [secret, write(tmp_path / "b.txt", act("O balão é azul.", number=99102))])
    corpus = LegalQueryResource(home=str(home.path))
    assert "jabuticabeira" in corpus.ask("Qual é a senha do cofre do museu?")["answer"]
    assert {"originals", "stages", "queries", "indexes"} <= files_holding(home, "jabuticabeira")

    assert remove(home, "default", ["LEI-99101-2020", "LEI-1-1900"]) == Removal(
        ["LEI-99101-2020"], ["LEI-1-1900"], []
    )

    remaining = corpus.stats()["chunks"]
    assert not any("cofre" in text for text in found_texts(home, "senha do cofre"))
    assert [index.count() for index in IndexSet.current(home).indexes] == [remaining] * 3
    with home.engine.connect() as connection:
        assert connection.scalar(select(func.count()).select_from(vectors)) == remaining
    # The indexes only mark rows as deleted. Rebuilding them erases the bytes.
    assert files_holding(home, "jabuticabeira") <= {"indexes"}
    reindex(home)
    stop_lite(home)
    assert files_holding(home, "jabuticabeira") == set()


def test_one_document_leaves_a_file_of_several_and_can_come_back(home, tmp_path):
    lines = [
        json.dumps({"_id": name, "title": "", "text": f"Texto sobre {name}."}) for name in ("pipa", "pião")
    ]
    path = write(tmp_path / "textos.jsonl", "\n".join(lines))
    ingest(home, [path], Labels("feira"))

    assert remove(home, "default", ["pipa"]).not_found == ["pipa"]
    assert remove(home, "feira", ["pipa"]).originals_kept == [str(path)]
    assert found_texts(home, "texto") == ["Texto sobre pião."]
    ingest(home, [path], Labels("feira"))
    assert len(found_texts(home, "texto")) == 2
