import networkx
import pytest
from sqlalchemy import delete, func, select

from legal_assets.storage.graph import CaseGraph, export_graphml, refresh_graph, write_graph
from legal_assets.storage.graph.refresh import merge_keys
from legal_assets.storage.graph.tables import graph_criteria, graph_decisions, graph_links
from legal_assets.storage.library import Library
from legal_assets.storage.tables import copies
from legal_assets.storage.view import View
from legal_assets_tests.decisions import acordao, flight_cases, hold_decisions
from legal_assets_tests.homes import hold_text, lexical_home

THESIS = "a b c d e f g h i j"


def row_counts(home):
    with home.engine.connect() as connection:
        tables = graph_decisions, graph_criteria, graph_links
        return [connection.scalar(select(func.count()).select_from(table)) for table in tables]


def test_writing_again_changes_nothing_and_rows_go_with_their_copies(tmp_path):
    home = lexical_home(tmp_path)
    pairs = hold_decisions(home, flight_cases())
    written = row_counts(home)
    assert min(written) > 0 and refresh_graph(home.engine) == {"refreshed": 0}
    write_graph(home.engine, pairs)
    assert row_counts(home) == written
    with home.engine.begin() as connection:
        connection.execute(delete(copies))
    assert row_counts(home) == [0, 0, 0]


def test_the_graph_does_not_depend_on_the_order_of_ingestion(tmp_path):
    def built(name, batches):
        home = lexical_home(tmp_path / name)
        for number, rows in enumerate(batches):
            hold_decisions(home, rows, f"{number}.jsonl")
        graph = CaseGraph(Library(home.engine))
        cases = [(case.document_id, case.authority, case.community) for case in graph.cases()]
        return cases, [finding.ground for finding in graph.findings()]

    rows = flight_cases()
    cases, grounds = built("whole", [rows])
    assert (cases, grounds) == built("parts", [rows[:4:-1], rows[4::-1]])
    assert cases[0][:2] == ("STJ-RESP-900001-20200310", 1.0)
    assert any(community for _, _, community in cases)


@pytest.mark.parametrize(
    ("counts", "merged"),
    [
        (
            {"falh prest servic": 9, "aer falh prest servic": 2},
            {"aer falh prest servic": "falh prest servic"},
        ),
        ({"dan moral": 9, "colet dan moral": 2}, {}),
        ({"busc mandad pessoal": 9, "busc mandad pessoal sem": 1}, {}),
        ({THESIS: 2, f"{THESIS} k": 1}, {f"{THESIS} k": THESIS}),
        ({THESIS: 2, f"{THESIS} nao": 1}, {}),
    ],
)
def test_paraphrases_merge_but_never_across_a_negation(counts, merged):
    assert merge_keys(counts) == merged


def test_graphml_has_proofs_and_amendments_and_only_what_the_view_holds(tmp_path):
    home = lexical_home(tmp_path)
    hold_decisions(home, flight_cases())
    hold_decisions(
        home, [acordao(7, ementa="CIVIL. SEGREDO INDUSTRIAL.")], "b.jsonl", sensitivity="Confidencial"
    )
    hold_text(
        home,
        "lei.txt",
        "LEI Nº 99, DE 2 DE MAIO DE 2020\nArt. 1º Fica revogado o art. 14 da Lei nº 8.078, de 1990.",
    )
    export_graphml(Library(home.engine, View(("Publico",))), tmp_path / "graph.graphml")

    graph = networkx.read_graphml(tmp_path / "graph.graphml")
    kinds = {kind for _, kind in graph.nodes(data="type")}
    assert kinds == {"decision", "criterion", "fact", "provision", "judge", "panel"}
    assert all(quote for *_, quote in graph.edges(data="quote"))
    relations = {
        relation for *_, relation in graph.in_edges("provision:LEI-8078-1990#ART-14", data="relation")
    }
    assert relations == {"provision", "repeals"}
    assert "segredo" not in (tmp_path / "graph.graphml").read_text().lower()
