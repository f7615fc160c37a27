import os
import zipfile

import pytest

from legal_assets.core.errors import UsageError
from legal_assets.core.labels import Labels, parse_sensitivity
from legal_assets.ingestion.intake import take_in
from legal_assets.storage.source_log import SourceLog
from legal_assets_tests.homes import lexical_home
from legal_assets_tests.toy_acts import write


def finished(home, paths, labels=None):
    intake = take_in(home, paths, labels or Labels())
    for batch in intake.batches:
        SourceLog(home.engine).finish(batch)
    return intake


def test_a_large_delivery_is_split_into_batches_with_readable_keys(tmp_path):
    home = lexical_home(tmp_path / "home", storage={"batch_files": 2})
    with zipfile.ZipFile(tmp_path / "Licitações, 2020.ZIP", "w") as archive:
        for number in range(5):
            archive.writestr(f"leis/{number}.txt", f"texto {number}")
    intake = finished(home, [tmp_path / "Licitações, 2020.ZIP"])

    assert [len(SourceLog(home.engine).in_batch(batch)) for batch in intake.batches] == [2, 2, 1]
    assert all(batch.startswith("licitacoes-2020-zip-") for batch in intake.batches)
    assert home.original(intake.sources[3].sha256).read_text() == "texto 3"
    assert not list(home.folder("run", "scratch").iterdir())


def test_only_other_content_labels_or_settings_call_for_work(tmp_path):
    home, path = lexical_home(tmp_path / "home"), write(tmp_path / "nota.txt", "um")

    assert finished(home, [path]).batches
    assert not finished(home, [path, path]).batches
    assert finished(home, [write(path, "dois")]).batches
    assert finished(home, [write(path, "um")]).batches
    assert finished(home, [path], Labels(sensitivity="Interno")).batches
    other_settings = lexical_home(home.path, origin={"mentions_are_external": True})
    assert finished(other_settings, [path], Labels(sensitivity="Interno")).batches


def test_a_name_saved_by_windows_is_readable(tmp_path):
    write(tmp_path / "pasta" / os.fsdecode("petição.txt".encode("cp1252")), "texto")
    [source] = finished(lexical_home(tmp_path / "home"), [tmp_path / "pasta"]).sources
    assert source.name.endswith("petição.txt")


@pytest.mark.parametrize(
    "labels", [{"project": " "}, {"tags": ("a\nb",)}, {"setor": "ç" * 65}, {"tags": ("a",) * 33}]
)
def test_labels_that_an_index_could_not_hold_are_refused(labels):
    with pytest.raises(UsageError, match=next(iter(labels)).removesuffix("s")):
        Labels(**labels)


def test_sensitivity_is_read_as_people_type_it():
    assert [parse_sensitivity(typed) for typed in ("público", "INTERNO")] == ["Publico", "Interno"]
    with pytest.raises(UsageError, match="Confidencial"):
        parse_sensitivity("secreto")
