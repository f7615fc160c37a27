from unittest.mock import Mock

import pytest
from sqlalchemy import select

from legal_assets.core.labels import Labels
from legal_assets.defs.launch import ingest
from legal_assets.storage.graph import CaseGraph, refresh, refresh_graph, write_graph
from legal_assets.storage.graph.tables import graph_terms
from legal_assets.storage.library import Library
from legal_assets_tests.decisions import flight_cases, hold_decisions, jsonl
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.toy_acts import write

FIRST, *OTHERS = flight_cases()


@pytest.fixture
def home(tmp_path, monkeypatch):
    """It counts as large until it has 16 decisions."""
    monkeypatch.setattr(refresh, "_ALWAYS_WHOLE", 5)
    monkeypatch.setattr(refresh, "_GROWTH", 2)
    home = lexical_home(tmp_path / "large")
    hold_decisions(home, OTHERS[1:])
    return home


def arrive(home, row, name):
    pairs = hold_text(home, name, jsonl([row]))
    write_graph(home.engine, pairs)
    return [copy.version for copy, _ in pairs]


def term_counts(home):
    with home.engine.connect() as connection:
        return set(connection.execute(select(graph_terms)))


def test_a_decision_joins_the_community_of_those_with_its_grounds_and_no_other_is_touched(home, tmp_path):
    before = {case.document_id: case.community for case in CaseGraph(Library(home.engine)).cases()}
    assert refresh_graph(home.engine, arrive(home, FIRST, "new.jsonl")) == {"refreshed": 1}
    after = {case.document_id: case.community for case in CaseGraph(Library(home.engine)).cases()}
    [new] = after.keys() - before.keys()
    assert after.pop(new) in set(before.values()) - {None}
    assert after == before
    assert refresh_graph(home.engine) == {"refreshed": 0}

    whole = lexical_home(tmp_path / "whole")
    hold_decisions(whole, [FIRST, *OTHERS[1:]])
    assert term_counts(home) == term_counts(whole)


def test_a_change_that_was_not_announced_recomputes_everything(home):
    arrive(home, OTHERS[0], "unannounced.jsonl")
    assert refresh_graph(home.engine, arrive(home, FIRST, "new.jsonl"))["refreshed"] == len(OTHERS) + 1


def test_a_better_copy_is_fitted_in_and_a_restricted_one_is_not(home, tmp_path, monkeypatch):
    recomputed = Mock(wraps=refresh._recompute)
    longer = OTHERS[1] | {"inteiroTeor": OTHERS[1]["inteiroTeor"].replace("sem aviso e", "com o zepelim e")}
    whole = lexical_home(tmp_path / "whole")
    hold_decisions(whole, [FIRST, longer, *OTHERS[2:]])
    monkeypatch.setattr(refresh, "_recompute", recomputed)

    file = write(tmp_path / "again.jsonl", jsonl([FIRST, longer]))
    assert ingest(home, [file])["success"]
    assert term_counts(home) == term_counts(whole)
    assert ingest(home, [file], force=True)["success"]
    assert not recomputed.called

    assert ingest(home, [file], Labels(sensitivity="Confidencial"))["success"]
    assert recomputed.called
