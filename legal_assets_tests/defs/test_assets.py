from dataclasses import replace
from pathlib import Path

import pandas as pd

from legal_assets.defs.assets import chunks as chunk_assets
from legal_assets.defs.build import build_ingest_job
from legal_assets.defs.instance import open_instance
from legal_assets.defs.launch import ingest
from legal_assets.defs.partitions import BATCHES_NAME
from legal_assets.ingestion.changes import history
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets_tests.command import SAMPLE
from legal_assets_tests.defs.runs import latest_run
from legal_assets_tests.market import COMPILED, MARKET, SUNDAYS, amending
from legal_assets_tests.toy_acts import act, found_texts, write


def test_a_batch_reports_origin_and_ingesting_it_again_launches_nothing(home):
    first = ingest(home, [SAMPLE])
    run = latest_run(home)

    assert first["success"]
    assert run.failed_checks == set()
    origin = run.metadata["origin_classified_chunks"]
    assert origin["external_chunks"] == origin["origin_stats"]["external_refs"]["LEI-99001-2020"] == 5
    blocks = [(r.data["article"], r.data["first"]) for r in origin["external_blocks"].records]
    assert blocks == [("3", "ART-5-A"), ("4", "ART-3")]
    assert any(message.startswith("origin_stats") for message in run.messages)
    assert len(pd.read_parquet(origin["path"])) == origin["total_chunks"]
    assert IndexSet.current(home).milvus.count() == origin["total_chunks"]

    second = ingest(home, [SAMPLE])
    assert second["documents"] == [document | {"unchanged": True} for document in first["documents"]]
    assert latest_run(home).count == 1


def test_a_changed_file_replaces_its_document_and_only_the_change_is_embedded(home, tmp_path):
    path = write(tmp_path / "lei.txt", act("O balão é azul.", "A pipa é verde.", "O pião é de madeira."))
    ingest(home, [path])
    ingest(
        home,
        [write(path, act("O balão é azul.", "A pipa é amarela.", "O pião é de madeira.", "A bola rola."))],
    )
    run = latest_run(home)

    changes = {
        (r.data["change"], r.data["provision"])
        for r in run.metadata["published_documents"]["changes"].records
    }
    assert changes == {("changed", "ART-2"), ("changed", "ART-4"), ("added", "ART-5")}
    assert run.metadata["embeddings"]["embedded"] == 3
    assert [text for text in found_texts(home, "pipa") if "pipa" in text] == ["Art. 2º A pipa é amarela."]
    [active] = Catalogue(home.engine).active().values()
    assert [index.count() for index in IndexSet.current(home).indexes] == [active.chunk_count] * 3
    wordings = history(Catalogue(home.engine), "default", "LEI-99101-2020", "ART-2")
    assert [wording["text"] for wording in wordings] == [
        "Art. 2º A pipa é verde.",
        "Art. 2º A pipa é amarela.",
    ]


def test_bad_files_fail_alone_and_doubts_are_named_by_checks(home, tmp_path, monkeypatch):
    folder = tmp_path / "lote"
    write(folder / "vazio.txt", "")
    (folder / "cortado.pdf").write_bytes((SAMPLE / "lei_99002_2021_ficticia.pdf").read_bytes()[:700])
    write(folder / "perde.txt", act("Este texto se perde.", number=99102))
    doubtful = act(
        "O art. 2º da Lei nº 99.001, de 10 de janeiro de 2020, passa a vigorar com a seguinte redação:",
        "O art. 7º da norma antiga passa a vigorar com a seguinte redação:\n\n“Art. 7º Texto novo.” (NR)",
    )
    write(folder / "duvidas.txt", doubtful.replace("Art. 3º Esta", "Art. 5º Esta"))
    materialize = chunk_assets.materialize

    def losing_text(parsed):
        document = materialize(parsed)
        return replace(document, chunks=document.chunks[1:]) if "perde" in document.text else document

    monkeypatch.setattr(chunk_assets, "materialize", losing_text)
    result = ingest(home, [folder, tmp_path / "ausente.pdf"])
    run = latest_run(home)

    errors = {Path(entry["source"]).name: entry["error"] for entry in result["documents"]}
    assert errors.pop("duvidas.txt") is None
    assert set(errors) == {"vazio.txt", "cortado.pdf", "perde.txt", "ausente.pdf"}
    assert all(name in error for name, error in errors.items())
    assert "text lost" in errors["perde.txt"]
    assert [row["document"] for row in run.offending("materialized_chunks.nothing_quarantined")] == [
        "LEI-99102-2020"
    ]
    assert {
        "parsed_spans.nothing_quarantined",
        "origin_classified_chunks.amending_clauses_have_blocks",
        "origin_classified_chunks.blocks_have_targets",
        "origin_classified_chunks.articles_are_in_sequence",
    } <= run.failed_checks
    assert list(Catalogue(home.engine).active()) == [("default", "LEI-99101-2020")]

    again = ingest(home, [folder])
    assert sum(not entry["success"] for entry in again["documents"]) == 3
    assert latest_run(home).count == 1


def test_a_partition_named_after_a_path_takes_that_file_in(home, tmp_path):
    key = str(write(tmp_path / "Licitações, 2020" / "lei.txt", act("O balão é azul.")))
    with open_instance(home) as instance:
        instance.add_dynamic_partitions(BATCHES_NAME, [key])
        build_ingest_job(str(home.path)).execute_in_process(instance=instance, partition_key=key)
    assert found_texts(home, "balão")[0] == "Art. 1º O balão é azul."


def test_checks_notice_missing_rows_and_a_sharp_change_in_external_material(home, tmp_path):
    quoted = "\n\n".join(f"Art. {n}. Regra número {n}." for n in range(10, 17))
    clause = f"A Lei nº 99.001, de 2020, passa a vigorar acrescida dos seguintes artigos:\n\n“{quoted}”"
    path = write(tmp_path / "lei.txt", act("O balão é azul."))
    ingest(home, [path])
    ingest(home, [write(path, act("O balão é azul.", clause))])
    assert latest_run(home).failed_checks == {"published_documents.external_material_is_steady"}

    [active] = Catalogue(home.engine).active().values()
    IndexSet.current(home).milvus.delete({active.version: 2})
    ingest(home, [path], force=True)
    assert latest_run(home).failed_checks == {"milvus_collection.rows_equal_chunks"}


def test_the_timeline_checks_list_what_was_not_applied_dated_or_matched(home, tmp_path):
    misfit = amending("LEI Nº 99.406, DE 2 DE MAIO DE 2012", "“Art. 40. ......\n§ 1º Há fila.” (NR)")
    ingest(home, [write(tmp_path / f"{n}.txt", text) for n, text in enumerate([MARKET, SUNDAYS, misfit])])
    assert latest_run(home).failed_checks == {"provision_timelines.amendments_are_applied"}

    ingest(home, [write(tmp_path / "compilada.html", COMPILED)])
    run = latest_run(home)
    assert run.failed_checks >= {
        "provision_timelines.changes_are_dated",
        "provision_timelines.consolidation_matches_compiled",
    }
    missing = run.metadata["provision_timelines"]["amending_acts_not_held"].records
    assert {row.data["by"] for row in missing} == {"LEI-99403-2012", "LEI-99404-2015"}
