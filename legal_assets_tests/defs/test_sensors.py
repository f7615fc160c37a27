import dagster as dg
import pytest

from legal_assets.core.labels import Labels
from legal_assets.defs.automation import inbox_sensor, unfinished_batches_sensor
from legal_assets.defs.instance import PROCESS_TAG, open_instance, process_tag
from legal_assets.defs.runs import run_batches
from legal_assets.ingestion.intake import inbox_folder, settled_files, take_in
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
