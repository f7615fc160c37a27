import random
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from legal_assets.core.errors import UnavailableError
from legal_assets.core.held import Held
from legal_assets.core.work import batched
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.doctor import diagnose
from legal_assets.ingestion.reindexing import reindex
from legal_assets.query.corpus import Corpus
from legal_assets.query.reader import Reader
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.filters import Condition
from legal_assets.storage.indexes.dense import DenseIndex
from legal_assets.storage.indexes.fields import filter_fields
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets_tests.homes import hold_text
from legal_assets_tests.servers import stop_lite
from legal_assets_tests.toy_acts import act, found_texts, write

TOYS = ("balão", "pião", "trem", "boneco", "carrinho", "dominó", "patinete", "tambor")


def test_any_order_of_writes_and_deletions_gives_the_exact_nearest_under_any_filter(home):
    chance = random.Random(7)
    for number, toy in enumerate(TOYS):
        text = act(*(f"O {toy} custa {price} reais." for price in range(number + 1)), number=99101 + number)
        tags = tuple(chance.sample(("a", "b", "d'água"), chance.randrange(3)))
        hold_text(home, f"{toy}.txt", text, project=chance.choice(("um", "dois")), tags=tags)
    catalogue, writer, reader = Catalogue(home.engine), IndexSet.current(home), IndexSet.current(home)
    chunks = {copy.version: catalogue.held(copy) for copy in catalogue.served()}
    query = writer.embedder.queries(["preço do brinquedo"])
    filters = [
        [],
        [Condition("project", ("um",))],
        [Condition("tags", ("a",)), Condition("tags", ("b", "d'água"))],
        [Condition("document_id", ("LEI-99103-2020", "LEI-99107-2020")), Condition("status", ("in_force",))],
        [Condition("project", ())],
    ]
    written = set()
    for _ in range(40):
        version = chance.choice(sorted(chunks))
        if chance.random() < 0.7:
            writer.dense.write(chunks[version])
            written.add(version)
        else:
            writer.dense.delete({version: len(chunks[version])})
            written.discard(version)
        rows = [one for version in sorted(written) for one in chunks[version]]
        assert reader.dense.count() == len(rows)
        for conditions in filters:
            allowed = [one for one in rows if all(each.holds(filter_fields(one)) for each in conditions)]
            exact = {one.key: float(writer.vectors.of([one])[0] @ query[0]) for one in allowed}
            [found] = reader.dense.search(query, conditions, 5)
            assert found == pytest.approx({key: exact[key] for key in found}, abs=1e-3)
            assert np.allclose(list(found.values()), sorted(exact.values(), reverse=True)[:5], atol=1e-3)


def test_a_home_without_it_searches_milvus_until_it_is_reindexed(home, tmp_path):
    ingest(home, [write(tmp_path / "lei.txt", act("É proibido o uso de agrotóxicos perto das nascentes."))])
    IndexSet.current(home).dense.drop()
    ingest(home, [write(tmp_path / "outra.txt", act("O balão é azul.", number=99102))])
    through_milvus = found_texts(home, "pesticida junto a fontes de água", 3)
    assert "agrotóxicos" in through_milvus[0]
    assert "reindex" in next(one.detail for one in diagnose(home) if one.check == "dense index")

    reindex(home)
    stop_lite(home)
    assert found_texts(home, "pesticida junto a fontes de água", 3) == through_milvus
    assert not (home.path / "run" / "milvus" / "address").exists()

    next((home.path / "indexes").glob("dense-*/*.faiss")).write_bytes(b"")
    with pytest.raises(UnavailableError, match=r"dense index .* run `legal-assets reindex`"):
        found_texts(home, "balão")


def test_replies_say_that_vectors_are_missing_to_those_who_see_the_document(home):
    hold_text(home, "lei.txt", act("O balão é azul."), project="festas")
    corpus, indexes = Corpus(Reader(home)), IndexSet.current(home)

    found = corpus.search("balão")
    assert "balão" in found.hits[0].text
    [notice] = found.model_dump()["notices"]
    assert notice in corpus.ask("De que cor é o balão?").notices
    assert corpus.search("balão", project="obras").notices == []

    indexes.fill(indexes.dense, corpus.reader.library.copies())
    assert corpus.search("balão").notices == []


@pytest.mark.parametrize("rows_a_segment", [25_000, 3_000])
def test_segments_too_large_to_scan_exactly_still_give_the_nearest_that_the_filter_allows(
    home, monkeypatch, rows_a_segment
):
    for limit in ("_MOST_EXACT", "_MOST_MERGED"):
        monkeypatch.setattr(f"{DenseIndex.__module__}.{limit}", 2_000)
    hold_text(home, "lei.txt", act("O balão é azul."))
    catalogue = Catalogue(home.engine)
    model = catalogue.held(*catalogue.served())[0]
    chance = np.random.default_rng(7)
    vectors = chance.normal(size=(25_000, 20)) @ chance.normal(size=(20, 384))
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    rare = replace(model.chunk, document_id="LEI-1-2020")
    copies = [replace(model.copy, version=f"{at // rows_a_segment:016x}") for at in range(len(vectors))]
    rows = [Held(model.chunk if at % 500 else rare, copy, at) for at, copy in enumerate(copies)]
    stored = SimpleNamespace(of=lambda held: vectors[[one.ordinal for one in held]])
    dense = DenseIndex(home.folder("large"), stored)
    dense.create()
    for some in batched(rows, rows_a_segment):
        dense.write(some)

    for step, conditions in ((1, []), (500, [Condition("document_id", ("LEI-1-2020",))])):
        for query, found in zip(vectors[1:6], dense.search(vectors[1:6], conditions, 10), strict=True):
            nearest = np.argsort(-vectors[::step] @ query)[:10] * step
            assert found == pytest.approx({rows[at].key: vectors[at] @ query for at in nearest}, abs=1e-3)
