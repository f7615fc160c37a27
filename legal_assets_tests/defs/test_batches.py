"""Running a batch again, and the report on them all."""

import dagster as dg
import pytest

from legal_assets.core.labels import Labels
from legal_assets.defs.assets import ASSETS
from legal_assets.defs.assets.report import corpus_report
from legal_assets.defs.automation import corpus_report_sensor
from legal_assets.defs.instance import open_instance
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.inbox import inbox_folder
from legal_assets.ingestion.intake import take_in
from legal_assets.ingestion.overview import troubles
from legal_assets.ingestion.removal import remove
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.source_log import SourceLog
from legal_assets_tests.command import SAMPLE
from legal_assets_tests.defs.runs import latest_report, latest_run, materialize
from legal_assets_tests.homes import hold_text
from legal_assets_tests.toy_acts import act, write

LAW = act("O balão é azul.")


def test_the_report_covers_every_batch_and_follows_removals(home, tmp_path):
    broken = write(tmp_path / "lote" / "cortado.pdf", "%PDF-1.4 cortado")
    write(
        broken.with_name("cita.txt"), act("Aplica-se a Lei nº 99.555, de 2019, e a Lei nº 99.001, de 2020.")
    )
    ingest(home, [broken.parent])
    assert [row[0] for row in latest_report(home)["most_wanted_acts"]] == ["LEI-99001-2020", "LEI-99555-2019"]
    ingest(home, [SAMPLE])

    report = latest_report(home)
    assert report["documents_by_kind_and_source"] == [("act", "sample", 3), ("act", "lote", 1)]
    assert report["external_by_host_and_target"] == [("LEI-99002-2021", "LEI-99001-2020", 5)]
    assert report["external in LEI-99002-2021"] == report["external for LEI-99001-2020"] == 5
    assert [(row[0], row[2]) for row in report["most_wanted_acts"]] == [("LEI-99555-2019", 1)]
    assert [row[0] for row in report["quarantine"]] == [str(broken)]

    def tick():
        with open_instance(home) as instance:
            return corpus_report_sensor(dg.build_sensor_context(instance=instance, resources={"home": home}))

    assert not tick().asset_events
    remove(home, "default", [str(broken), "LEI-99001-2020"])
    materialization, *checks = tick().asset_events
    assert all(check.passed for check in checks)
    wanted = materialization.metadata["most_wanted_acts"].records[0].data
    assert (wanted["act"], wanted["amended_by"]) == ("LEI-99001-2020", 1)


def test_a_file_quarantined_from_the_inbox_is_listed_until_it_is_mended_or_removed(home):
    paths = [write(inbox_folder(home) / name, "%PDF-1.4 cortado") for name in ("a.pdf", "b.pdf")]
    ingest(home, paths)
    assert [row["file"] for row in troubles(home).in_inbox] == list(map(str, paths))
    paths[0].unlink()
    take_in(home, [write(paths[1], LAW)], Labels())
    assert troubles(home).quarantined == []


def test_the_report_can_be_materialized_by_itself(home):
    hold_text(home, "lei.txt", LAW)
    result = dg.materialize([corpus_report], resources={"home": home})
    assert result.asset_materializations_for_node("corpus_report")[0].metadata["documents"].value == 1


def test_labels_in_the_config_are_applied_or_refused_with_the_reason(home, tmp_path):
    path = write(tmp_path / "lei.txt", LAW)
    [batch] = take_in(home, [path], Labels("obras", tema="feiras")).batches
    assert materialize(home, batch)
    path.unlink()
    assert materialize(home, batch, sensitivity="Interno", tags=["nova"], setor="rh")
    wanted = Labels("obras", "Interno", ("nova",), "rh", "feiras")
    assert SourceLog(home.engine).unfinished_batches() == []

    take_in(home, [write(path, act("O balão é rosa."))], wanted)
    refusals = [({"project": "outro"}, "remove_documents"), ({"sensitivity": "Publico"}, "never lower")]
    for config, reason in [*refusals, ({"tema": "outro"}, "read again in a later batch")]:
        assert not materialize(home, batch, **config)
        assert reason in " ".join(latest_run(home).messages)
    assert [copy.labels for copy in Catalogue(home.engine).served()] == [wanted]


@pytest.mark.parametrize("has_run", [True, False])
def test_a_batch_whose_documents_were_all_removed_runs_again(home, tmp_path, has_run):
    path = write(tmp_path / "lei.txt", LAW)
    [batch] = take_in(home, [path], Labels()).batches
    assert not has_run or materialize(home, batch)
    remove(home, "default", [str(path)])
    # A backfill may start at any asset.
    names = [asset.key.path[-1] for asset in ASSETS]
    assert [name for name in reversed(names) if has_run and not materialize(home, batch, [name])] == []
    assert materialize(home, batch)
    assert Catalogue(home.engine).served() == []


def test_the_wording_of_a_restricted_document_stays_out_of_dagster(home, tmp_path):
    path = tmp_path / "lei.txt"
    ingest(home, [write(path, LAW)], Labels(sensitivity="Interno"))
    ingest(home, [write(path, act("O balão é rosa."))], Labels())
    [row] = latest_run(home).metadata["published_documents"]["changes"].records
    assert (row.data["before"], row.data["after"]) == ("(not public)", "(not public)")
