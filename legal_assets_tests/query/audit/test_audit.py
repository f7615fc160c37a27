import csv
import io
import json

import pyarrow.parquet
import pytest
from sqlalchemy import func, select, update

from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.query import audit
from legal_assets.query.access import ANONYMOUS, Access
from legal_assets.storage.query_log import forget_documents, queries
from legal_assets.storage.tables import generations
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.planted import LAW, corpus_of

QUESTION = "Quando vence o aluguel do quiosque?"
NOTE = "O aluguel do quiosque vence amanhã para o locatário de CPF 529.982.247-25."
ANA = Access(frozenset({"interno"}), token="ana")


@pytest.fixture
def home(tmp_path):
    home = lexical_home(tmp_path)
    hold_text(home, "lei.txt", LAW)
    return home


def ask(home, access=None, question=QUESTION, **options):
    return corpus_of(home).as_caller(access or Access()).ask(question, **options)


def read(home, access, answer):
    return audit.stored_query(corpus_of(home).as_caller(access).reader, answer["query_id"])


def stored_text(home):
    """All that the log holds, in its files and in SQL."""
    with home.engine.connect() as connection:
        rows = connection.execute(select(queries)).all()
    return str(rows) + "".join(path.read_text() for path in (home.path / "queries").rglob("*.json"))


def test_a_query_is_stored_in_sql_and_as_json(home):
    answer = ask(home, ANA)
    [path] = (home.path / "queries").glob(f"2*/{answer['query_id']}.json")
    with home.engine.connect() as connection:
        row = connection.execute(select(queries)).one()
    assert json.loads(path.read_text()) == dict(row._mapping)
    assert (row.response, row.caller, row.index_version) == (answer, "token:ana", "1.1")
    assert answer["citations"] and answer["trace"]


def test_a_query_does_not_wait_for_another_writer(home):
    with home.engine.begin() as writing:
        writing.execute(update(generations).values(revision=1))
        answer = ask(home)
        assert read(home, Access(), answer)["answer"] == answer["answer"]
    ask(home)
    with home.engine.connect() as connection:
        assert connection.scalar(select(func.count()).select_from(queries)) == 2


@pytest.mark.parametrize(
    ("reader", "allowed"),
    [
        (ANA, True),
        (Access(frozenset({"audit"}), token="bia"), True),
        (Access(frozenset({"interno", "confidencial"}), token="bia"), False),
        (Access(projects=("outro",), token="bia"), False),
        (ANONYMOUS, False),
    ],
)
def test_a_stored_query_is_for_its_caller_and_for_auditors(home, reader, allowed):
    answer = ask(home, ANA)
    if allowed:
        assert read(home, reader, answer)["citations"] == answer["citations"]
    else:
        with pytest.raises(NotFoundError):
            read(home, reader, answer)


def test_an_auditor_gets_only_the_claims_it_may_see(home):
    hold_text(home, "nota.txt", NOTE, sensitivity="Interno")
    answer = ask(home, ANA)
    shown = read(home, Access(frozenset({"audit"}), token="bia"), answer)
    assert "529.982" in answer["answer"] and "529.982" not in json.dumps(shown)
    [claim] = shown["claims"]
    assert (shown["withheld"], shown["citations"][claim["citations"][0]]["doc_id"]) == (
        "policy",
        "LEI-99101-2030",
    )


def test_a_document_restricted_after_it_was_quoted_is_withheld_from_the_caller_too(home):
    answer = ask(home, ANONYMOUS)
    hold_text(home, "lei.txt", LAW, sensitivity="Confidencial")
    assert "quinto dia" in answer["answer"] and "quinto dia" not in json.dumps(read(home, ANONYMOUS, answer))


def test_personal_data_in_a_question_is_not_stored_and_can_be_given_again_for_a_replay(home):
    question = "Quando vence o aluguel do quiosque do CPF 390.533.447-05?"
    query_id = ask(home, question=question)["query_id"]
    assert "533.447" not in stored_text(home)
    assert corpus_of(home).replay(query_id)["masked_fields"] == ["question"]
    assert corpus_of(home).replay(query_id, question=question)["same"]
    with pytest.raises(UsageError, match="not the text that was asked"):
        corpus_of(home).replay(query_id, question=QUESTION)


def test_a_replay_runs_as_the_caller_and_is_the_same_until_the_index_changes(home):
    hold_text(home, "nota.txt", NOTE, sensitivity="Interno")
    query_id = ask(home, Access(frozenset()), params={"citation_style": "curto"})["query_id"]
    assert corpus_of(home).replay(query_id)["same"]
    hold_text(home, "lei.txt", LAW.replace("quinto", "nono"))
    result = corpus_of(home).replay(query_id)
    assert ("answer" in result["differences"], result["index_version"]) == (
        True,
        {"then": "1.2", "now": "1.3"},
    )


@pytest.mark.parametrize("access", [Access(), Access(frozenset())], ids=["clear", "under an alias"])
def test_forgetting_a_document_erases_the_responses_that_quote_it(home, access):
    [(note, _)] = hold_text(home, "nota 529.982.247-25.txt", NOTE, sensitivity="Interno")
    quoting, other = ask(home, access), ask(home, question="Quem responde pela limpeza da calçada?")
    assert "vence amanhã" in stored_text(home)
    assert forget_documents(home, [note.key]) == 1
    assert "vence amanhã" not in stored_text(home)
    assert read(home, Access(), quoting)["withheld"] == "removed"
    assert read(home, Access(), other)["answer"] == other["answer"]


def test_the_export_has_a_row_for_each_citation_and_keeps_text_as_text(home):
    answer = ask(home)
    ask(home, question='=HYPERLINK("x");=1+1')
    tables = {"csv": io.BytesIO(), "parquet": io.BytesIO()}
    for kind, table in tables.items():
        audit.export(corpus_of(home).reader, table, kind)
    rows = list(csv.DictReader(io.StringIO(tables["csv"].getvalue().decode("utf-8-sig"))))
    assert [row["quote"] for row in rows] == [*(citation["quote"] for citation in answer["citations"]), ""]
    assert rows[-1]["question"] == '\'=HYPERLINK("x");=1+1'
    typed = pyarrow.parquet.read_table(tables["parquet"]).to_pylist()
    assert (typed[0]["claim_index"], typed[-1]["question"]) == (0, '=HYPERLINK("x");=1+1')
