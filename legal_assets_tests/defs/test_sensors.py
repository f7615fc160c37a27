import json
from datetime import UTC, datetime, timedelta

import dagster as dg
import pytest

from legal_assets.core.labels import Labels
from legal_assets.defs.automation import inbox_sensor, unfinished_batches_sensor
from legal_assets.defs.instance import LEASE_TAG, PROCESS_TAG, open_instance, process_tag
from legal_assets.defs.runs import run_batches
from legal_assets.ingestion.inbox import inbox_folder, settled_files
from legal_assets.ingestion.intake import take_in
from legal_assets.ingestion.overview import troubles
from legal_assets.storage.source_log import SourceLog
from legal_assets_tests.homes import lexical_home
from legal_assets_tests.toy_acts import act, found_texts, write


@pytest.fixture
def home(tmp_path):
    return lexical_home(tmp_path / "home", inbox={"settle_s": 0, "project": "caixa"})


def tick(sensor, home, instance, cursor=None):
    return sensor(dg.build_sensor_context(instance=instance, cursor=cursor, resources={"home": home}))


def test_a_file_is_taken_once_and_only_when_it_has_stopped_growing(tmp_path):
    home = lexical_home(tmp_path, inbox={"settle_s": 20})
    path = write(inbox_folder(home) / "pasta" / "lei.txt", "Art. 1º")
    write(inbox_folder(home) / "outra.pdf.crdownload", "%PDF")
    seen, taken = {}, {}
    for now in (0, 15, 30, 45, 60, 75):
        if now == 30:
            write(path, "Art. 1º O resto chegou.")
        taken[now], seen = settled_files(home, seen, now)
    assert {now: files for now, files in taken.items() if files} == {60: [path]}


def test_the_inbox_sensor_requests_a_run_for_a_new_batch_and_names_a_bad_file(home):
    instance = dg.DagsterInstance.ephemeral()
    write(inbox_folder(home) / "lei.txt", act("O balão é azul."))
    first = tick(inbox_sensor, home, instance)
    second = tick(inbox_sensor, home, instance, first.cursor)

    assert not first.run_requests
    [request] = second.run_requests
    assert second.dynamic_partitions_requests[0].partition_keys == [request.partition_key]
    assert [source.labels.project for source in SourceLog(home.engine).in_batch(request.partition_key)] == [
        "caixa"
    ]

    write(inbox_folder(home) / "vazio.txt", "")
    third = tick(inbox_sensor, home, instance, tick(inbox_sensor, home, instance, second.cursor).cursor)
    assert not third.run_requests
    assert "vazio.txt" in third.skip_reason.skip_message


def test_the_inbox_keeps_no_cursor_and_takes_over_a_released_one(home):
    instance = dg.DagsterInstance.ephemeral()
    status = write(inbox_folder(home) / "lei.txt", act("O balão é azul.")).stat()
    released = json.dumps({"lei.txt": [status.st_size, status.st_mtime_ns, 0, True]})
    first = tick(inbox_sensor, home, instance, released)
    later = [tick(inbox_sensor, home, instance) for _ in range(2)]
    assert [(one.cursor, bool(one.run_requests)) for one in (first, *later)] == [("{}", False)] + [
        (None, False)
    ] * 2


def test_a_broken_file_in_the_inbox_fails_a_check_until_it_is_mended_or_removed(home):
    instance = dg.DagsterInstance.ephemeral()

    def passes():
        for _ in range(2):
            for event in tick(inbox_sensor, home, instance).asset_events:
                instance.report_runless_asset_event(event)
        key = dg.AssetCheckKey(dg.AssetKey("corpus_report"), "inbox_was_read")
        return instance.get_latest_asset_check_evaluation_record(key).evaluation.passed

    cut, empty = (
        write(inbox_folder(home) / "peça.docx", "PK\x03\x04cortado"),
        write(inbox_folder(home) / "a.txt", ""),
    )
    assert [passes(), passes()] == [False, False]
    assert [row["file"] for row in troubles(home).in_inbox] == [str(empty), str(cut)]
    cut.unlink()
    assert not passes()
    write(empty, act("O balão é azul."))
    assert passes()


@pytest.mark.parametrize(("left_s", "is_resumed"), [(-1, True), (3600, False)])
def test_a_launcher_on_another_machine_is_known_dead_by_its_lease(home, tmp_path, left_s, is_resumed):
    [batch] = take_in(home, [write(tmp_path / "lei.txt", act("O balão é azul."))], Labels()).batches
    lease = (datetime.now(UTC) + timedelta(seconds=left_s)).isoformat()
    tags = {"dagster/partition": batch, PROCESS_TAG: "elsewhere:1:1", LEASE_TAG: lease}
    with open_instance(home) as instance:
        instance.add_run(dg.DagsterRun("ingest", tags=tags, status=dg.DagsterRunStatus.STARTED))
        assert bool(tick(unfinished_batches_sensor, home, instance).run_requests) == is_resumed


def test_an_interrupted_batch_is_run_again_but_not_for_ever(home, tmp_path):
    [batch] = take_in(home, [write(tmp_path / "lei.txt", act("O balão é azul."))], Labels()).batches
    dead_process = f"{process_tag(1)}0"
    requested = []
    with open_instance(home) as instance:
        for _ in range(4):
            result = tick(unfinished_batches_sensor, home, instance)
            requested.append([request.partition_key for request in result.run_requests or ()])
            tags = {"dagster/partition": batch, PROCESS_TAG: dead_process}
            instance.add_run(dg.DagsterRun("ingest", tags=tags, status=dg.DagsterRunStatus.STARTED))
    assert requested == [[batch], [batch], [batch], []]
    assert batch in result.skip_reason.skip_message


def test_batches_stopped_between_their_words_and_their_vectors_are_resumed(home, tmp_path):
    paths = [write(tmp_path / f"{n}.txt", act("O balão é azul.", number=99101 + n)) for n in range(2)]
    batches = [batch for path in paths for batch in take_in(home, [path], Labels()).batches]

    def stop_before_vectors(phase, *_):
        if phase == "vectors":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_batches(home, batches, stop_before_vectors)
    assert found_texts(home, "balão").count("Art. 1º O balão é azul.") == 2
    with open_instance(home) as instance:
        requests = tick(unfinished_batches_sensor, home, instance).run_requests
    assert {request.partition_key for request in requests} == set(batches)
