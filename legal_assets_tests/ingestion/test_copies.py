"""Several copies of one act."""

import itertools
import tarfile
from dataclasses import replace

import pytest

from legal_assets.core.errors import UsageError
from legal_assets.core.held import Copy
from legal_assets.core.labels import Labels
from legal_assets.defs.launch import ingest
from legal_assets.ingestion.publishing import pin
from legal_assets.ingestion.removal import remove
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.precedence import best_copy
from legal_assets_tests.homes import hold, lexical_home
from legal_assets_tests.shared import shared_path
from legal_assets_tests.toy_acts import act, found_texts, write

PLAIN = Copy(
    "v", "LEI-1-2020", "act", "", None, "original", None, False, False, 100, 5, Labels(), "s", "", "h", ""
)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"edition": "compiled"}, {"length": 900, "paged": True}),
        (
            {"edition": "compiled", "amended_through": "2024"},
            {"edition": "compiled", "amended_through": "2019-07-08"},
        ),
        ({}, {"edition": "erratum", "amended_through": "2020", "length": 900}),
        ({}, {"edition": "fragment", "amended_through": "2020"}),
        ({}, {"scanned": True, "paged": True}),
        ({"paged": True}, {"length": 101}),
        ({"sha256": "i"}, {}),
    ],
)
def test_the_order_of_arrival_plays_no_part(better, worse):
    for first, second in itertools.permutations(["2020", "2021"]):
        winner = replace(PLAIN, location="a", read_at=first, **better)
        loser = replace(PLAIN, location="b", read_at=second, **worse)
        assert best_copy([winner, loser]) == best_copy([loser, winner]) == winner


@pytest.mark.parametrize(
    ("edition", "replaces"), [("original", True), ("erratum", False), ("fragment", False)]
)
def test_a_file_read_again_replaces_its_last_reading_unless_it_is_not_whole(edition, replaces):
    before = replace(PLAIN, read_at="2020", length=900)
    after = replace(PLAIN, read_at="2021", edition=edition)
    assert best_copy([before, after]) == (after if replaces else before)


def test_neither_the_original_publication_nor_an_erratum_displaces_a_compiled_text(tmp_path):
    laws = shared_path("corpus/laws")
    with tarfile.open(laws / "bulk.tar.gz") as bulk:
        (tmp_path / "original.html").write_bytes(bulk.extractfile("bulk/lei_12527_2011.html").read())
    compiled = [laws / "html/lei_12527_2011_planalto.html", laws / "html/lei_8078_1990_cdc_reformatted.html"]
    lesser = [tmp_path / "original.html", laws / "html/lei_8078_1990_senado_errata_only.html"]
    for number, order in enumerate([(compiled, lesser), (lesser, compiled)]):
        home = lexical_home(tmp_path / str(number))
        for paths in order:
            hold(home, *paths)
        assert {copy.file_name for copy in Catalogue(home.engine).active().values()} == {
            p.name for p in compiled
        }


def test_the_output_names_the_active_copy_and_a_pin_or_a_removal_changes_it(home, tmp_path):
    compiled = write(
        tmp_path / "compilada.txt", act("O balão é rosa. (Redação dada pela Lei nº 99.200, de 2023)")
    )
    original = write(tmp_path / "original.txt", act("O balão é azul."))

    def colours():
        return [text.split()[5] for text in found_texts(home, "balão") if "balão" in text]

    result = ingest(home, [original, compiled])
    assert [(d["active"], d["active_source"]) for d in result["documents"]] == [
        (False, str(compiled)),
        (True, str(compiled)),
    ]
    assert colours() == ["rosa."]

    with pytest.raises(UsageError, match=r"original\.txt"):
        pin(home, "default", "LEI-99101-2020", "outra.txt")
    pin(home, "default", "LEI-99101-2020", "original.txt")
    ingest(home, [compiled], force=True)
    assert colours() == ["azul."]

    pin(home, "default", "LEI-99101-2020", None)
    assert colours() == ["rosa."]
    remove(home, "default", [str(compiled)])
    assert colours() == ["azul."]
