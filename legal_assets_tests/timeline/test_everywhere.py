"""A day in search, answers, verify, the audit trail, and each interface."""

import asyncio
import json
from datetime import date

import pytest
from mcp import Client
from typer.testing import CliRunner

from legal_assets.interfaces.cli import app
from legal_assets.interfaces.mcp import stdio_server
from legal_assets.query.access import ANONYMOUS
from legal_assets_tests.homes import hold_text
from legal_assets_tests.market import COMPILED, MARKET, SUNDAYS, on
from legal_assets_tests.planted import client_of


@pytest.mark.parametrize("acts", [(MARKET, SUNDAYS), (COMPILED, SUNDAYS)], ids=["consolidated", "compiled"])
def test_search_finds_a_wording_only_on_its_days(holding, acts):
    corpus = holding(*acts)

    def found(word, day):
        return [hit.status for hit in corpus.search(f"feira aos {word}", as_of=day).hits if word in hit.text]

    assert (found("sábados", "2008-01-01"), found("domingos", "2008-01-01")) == (["in_force"], [])
    assert (found("sábados", None), found("domingos", None)) == ([], ["in_force"])


def test_a_question_that_names_a_time_uses_it_and_says_so(holding):
    corpus = holding(MARKET, SUNDAYS)
    answer = corpus.ask("O que dizia o art. 1º da Lei 99.401 em março de 2008?")
    assert answer.as_of == date(2008, 3, 31)
    assert "31/03/2008" in answer.notices[0]
    assert "sábados" in answer.answer
    assert answer.citations[0].label.endswith("(redação vigente até 31/05/2010)")
    assert "domingos" in corpus.ask("O que diz o art. 1º da Lei 99.401, de 10 de março de 2005?").answer


def test_a_replay_asks_of_the_same_day(holding):
    corpus = holding(MARKET)
    past, present = (
        corpus.ask("O que diz o art. 4º da Lei 99.401?", as_of=day) for day in ("1/1/2008", None)
    )
    assert [corpus.stored_query(one.query_id)["as_of"] for one in (past, present)] == [
        "2008-01-01",
        str(date.today()),
    ]
    assert corpus.replay(past.query_id)["same"]


@pytest.mark.parametrize(
    ("word", "day", "status", "reason"),
    [
        ("sábados", "2008-01-01", "confirmed", "são as do texto"),
        ("domingos", "2008-01-01", "different", "vigente em 01/01/2008: reproduz uma redação posterior"),
        ("sábados", None, "different", "reproduz uma redação anterior"),
        ("domingos", None, "confirmed", "são as do texto"),
    ],
)
def test_verify_compares_with_the_days_text(holding, word, day, status, reason):
    brief = f"Dispõe o art. 1º da Lei 99.401/2005: “A feira abre aos {word}”."
    [quotation] = holding(MARKET, SUNDAYS).verify(brief, as_of=day).references[0].quotations
    assert quotation.status == status
    assert reason in quotation.reason


def test_verify_confirms_nothing_on_a_day_that_cannot_be_settled(holding):
    brief = "Dispõe o art. 1º da Lei 99.401/2005: “A feira abre aos sábados”."
    assert (
        holding(COMPILED).verify(brief, as_of="2010-09-01").references[0].quotations[0].status
        == "not_checked"
    )


def test_a_restricted_act_is_in_no_public_timeline(holding):
    corpus = holding(MARKET)
    hold_text(corpus.reader.home, "secret.txt", SUNDAYS, sensitivity="Confidencial")
    public = corpus.as_caller(ANONYMOUS)
    replies = (
        public.timeline("art. 1º da Lei 99.401"),
        public.consolidate("Lei 99.401"),
        public.diff("Lei 99.401", "1/1/2006"),
    )
    assert "domingos" in on(corpus, "art. 1º", None).text
    assert not any(secret in str(replies) for secret in ("domingos", "99402", "99.402", "2010-0"))


def test_a_restricted_first_publication_fills_no_public_gap(holding):
    corpus = holding(COMPILED)
    hold_text(corpus.reader.home, "secret.txt", MARKET, sensitivity="Confidencial")
    assert [on(one, "art. 2º", "2008-01-01").status for one in (corpus, corpus.as_caller(ANONYMOUS))] == [
        "in_force",
        "unknown",
    ]


def test_http(holding):
    client = client_of(holding(MARKET, SUNDAYS).reader.home)
    day = {"as_of": "01/01/2008"}
    replies = [
        client.get("/v1/provisions", params={"reference": "art. 1º da Lei 99.401", **day}),
        client.post("/v1/search", json={"query": "feira abre", **day}),
        client.post("/v1/query", json={"question": "O que diz o art. 1º da Lei 99.401?", **day}),
        client.post("/v1/consolidate", json={"act": "Lei 99.401", **day}),
        client.get("/v1/consolidated.md", params={"act": "Lei 99.401", **day}),
    ]
    assert [("sábados" in one.text, "domingos" in one.text) for one in replies] == [(True, False)] * 5
    assert (
        client.post("/v1/diff", json={"act": "Lei 99.401", "from": "1/1/2008"}).json()["changes"][0][
            "span_id"
        ]
        == "ART-1"
    )
    refused = client.post("/v1/verify", json={"text": "Lei 99.401", "as_of": "ontem"})
    assert (refused.status_code, "as_of" in refused.text) == (400, True)


def test_mcp(holding):
    async def call():
        async with Client(stdio_server(holding(MARKET, SUNDAYS), None)) as client:
            shown = await client.call_tool(
                "show", {"reference": "art. 1º da Lei 99.401", "as_of": "2008-01-01"}
            )
            return shown, await client.call_tool("diff", {"act": "Lei 99.401", "from": "2008-01-01"})

    shown, changed = asyncio.run(call())
    assert "sábados" in shown.structured_content["chunks"][0]["text"]
    assert "domingos" in changed.structured_content["changes"][0]["after"]


def test_the_command_line(holding, tmp_path):
    home = holding(MARKET, SUNDAYS).reader.home

    def run(*arguments):
        return CliRunner().invoke(app, [*arguments, "--home", str(home.path)], catch_exceptions=False).stdout

    assert "sábados" in run("show", "art. 1º da Lei 99.401", "--as-of", "1º de janeiro de 2008")
    assert "de 01/06/2010 · Lei nº 99.402/2010 [EM VIGOR]" in run("timeline", "art. 1º da Lei 99.401")
    assert "[-sábados.-] {+domingos.+}" in run(
        "diff", "Lei 99.401", "--from", "01/01/2008", "--to", "01/01/2011"
    )
    assert json.loads(run("consolidate", "Lei 99.401", "--json"))["amended_by"] == ["LEI-99402-2010"]
    run("consolidate", "Lei 99.401", "--output", str(tmp_path / "lei.HTML"))
    assert (tmp_path / "lei.HTML").read_text(encoding="utf-8").startswith("<!doctype html>")
