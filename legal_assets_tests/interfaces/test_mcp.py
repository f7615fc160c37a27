"""The MCP server, through the SDK's own client."""

import asyncio
import json
import sys

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from legal_assets.interfaces.mcp import http_app, stdio_server
from legal_assets.interfaces.mcp.paging import pages_of
from legal_assets.query.access import NotSignedInError, create_token
from legal_assets.storage.tokens import Tokens
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.planted import (
    CONFIDENTIAL,
    INTERNAL,
    PERSONAL,
    bearer,
    corpus_of,
    leaked,
    plant,
    serving,
)
from legal_assets_tests.toy_acts import act

FACTS = {"fatos": "O locatário atrasou o aluguel do quiosque.", "pergunta": "Cabe dano moral pelo atraso?"}
CALLS = {
    "compose_legal_argument": FACTS,
    "search_jurisprudence": {"query": "aluguel do quiosque", "k": 50},
    "get_optimal_argument": FACTS,
    "get_optimal_argument_by_ministro": {**FACTS, "ministro": "Fulano", "turma": "3a Turma"},
    "get_divergencias": {"tema": "aluguel do quiosque"},
    "get_ministro_profile": {"ministro": "Fulano"},
    "get_temporal_evolution": {"criterion": "dano moral"},
    "find_similar_cases": {"fatos": FACTS["fatos"], "k": 50},
    "verify_legal_claims": {"claims": [{"decision": "REsp 1907021", "quote": "gera dano moral"}]},
    "counted_decisions": {"criterion": "dano moral"},
    "get_node": {"node_id": "provision:LEI-99101-2030#ART-1"},
    "search": {"query": "quiosque", "k": 100},
    "show": {"reference": "art. 1º da Lei 99.101"},
    "ask": {"question": "Qual é o CPF do locatário do quiosque?"},
    "verify": {"text": "Ver o art. 2º da Lei 99.101."},
    "stats": {},
    "read_act": {"reference": "Lei 99.101"},
    "citing_decisions": {"article": "LEI-99101-2030#ART-1"},
    "list_documents": {},
    "timeline": {"reference": "art. 2º da Lei 99.101"},
    "diff": {"act": "Lei 99.101", "from": "01/01/2000", "to": "01/01/2040"},
    "consolidate": {"act": "Lei 99.101", "as_of": "2040-01-01"},
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("home"))
    (home.path / "config.toml").write_text("[ranking]\ndense = false\nrerank = false\n")
    plant(home)
    return home


@pytest.fixture(scope="module")
def url(home):
    with serving(http_app(corpus_of(home))) as base:
        yield f"{base}/mcp"


async def call_every_tool(server, **options):
    async with Client(server, **options) as client:
        assert {tool.name for tool in (await client.list_tools()).tools} == set(CALLS)
        results = {name: await client.call_tool(name, arguments) for name, arguments in CALLS.items()}
    assert [result.content for result in results.values() if result.is_error] == []
    return results


def test_on_stdio_with_no_token_only_public_material_is_seen(home):
    arguments = ["-m", "legal_assets.interfaces.cli", "mcp", "--home", str(home.path)]
    results = asyncio.run(call_every_tool(StdioServerParameters(command=sys.executable, args=arguments)))
    assert results["compose_legal_argument"].structured_content["argument_steps"][0]["verified"]
    assert "quinto dia útil" in results["show"].structured_content["chunks"][0]["text"]
    assert not leaked(PERSONAL + INTERNAL + CONFIDENTIAL, str(results))


@pytest.mark.parametrize(
    ("role", "mode", "forbidden", "expected"),
    [
        (None, "auto", PERSONAL + INTERNAL + CONFIDENTIAL, ["quinto dia"]),
        ("leitor", "legacy", PERSONAL + CONFIDENTIAL, INTERNAL),
        ("confidencial", "auto", [], PERSONAL[:2] + CONFIDENTIAL),
    ],
)
def test_over_http_each_token_sees_what_the_policy_allows(home, url, role, mode, forbidden, expected):
    async def call():
        async with httpx2.AsyncClient(headers=role and bearer(home, role, role), timeout=120) as http:
            return await call_every_tool(streamable_http_client(url, http_client=http), mode=mode)

    results = str(asyncio.run(call()))
    assert (leaked(forbidden, results), leaked(expected, results)) == ([], expected)


@pytest.mark.parametrize(
    ("headers", "status"),
    [({"Authorization": "Bearer wrong"}, 401), ({"Origin": "https://other.example"}, 403)],
)
def test_over_http_the_gate_stands_first(url, headers, status):
    assert httpx2.post(url, json={}, headers=headers).status_code == status


def test_errors_reach_the_model_and_a_revoked_token_stops_working(home):
    token = create_token(home, "ana", ["leitor"])

    async def call():
        async with Client(stdio_server(corpus_of(home), token)) as client:
            unknown = await client.call_tool("get_ministro_profile", {"ministro": "Fulano de Sá"})
            long = await client.call_tool("ask", {"question": "a" * 5001})
            Tokens(home.engine).revoke("ana")
            return unknown, long, await client.call_tool("search", {"query": "quiosque"})

    causes = ["fulano de tal", "max_question_chars", "revoked"]
    for result, cause in zip(asyncio.run(call()), causes, strict=True):
        assert result.is_error and cause in result.content[0].text.lower()
    with pytest.raises(NotSignedInError):
        stdio_server(corpus_of(home), token)


def test_a_long_act_comes_whole_in_pages_that_a_client_accepts(tmp_path):
    home = lexical_home(tmp_path)
    articles = [f"O balão número {n} é azul." for n in range(150)]
    articles[3] = "A licitação é pública. " * 4000 + "Fim."
    [(_, document)] = hold_text(home, "lei.txt", act(*articles))

    async def call():
        async with Client(stdio_server(corpus_of(home), None)) as client:
            asked = {"reference": "Lei 99.101"}
            pages = (await client.call_tool("show", asked)).structured_content["pages"]
            shown = [await client.call_tool("show", asked | {"page": n}) for n in range(1, pages + 2)]
            return shown, await client.call_tool("consolidate", {"act": "Lei 99.101", "page": 2})

    (*pages, beyond), typed = asyncio.run(call())
    assert beyond.is_error and f"last page of this reply is {len(pages)}" in beyond.content[0].text
    assert typed.structured_content["page"] == 2
    assert max(len(json.dumps(one.structured_content)) for one in (*pages, typed)) <= 40_000
    spoken = [chunk for one in pages for chunk in json.loads(one.content[0].text)["chunks"]]
    assert "".join(chunk.get("text", "") for chunk in spoken) == "".join(one.text for one in document.chunks)
    assert not [value for chunk in spoken for value in chunk.values() if value in (None, "", [])]
    assert pages[0].structured_content["chunks"][0]["warnings"] == []


def test_the_first_page_has_the_fields_that_fit_whole():
    first, *_ = pages_of({"cases": list(range(20_000)), "draft": "Cabe dano moral. " * 100})
    assert first["draft"] == "Cabe dano moral. " * 100


def leaves(value):
    if isinstance(value, dict | list):
        return {
            leaf for inner in (value.values() if isinstance(value, dict) else value) for leaf in leaves(inner)
        }
    return {value}


@pytest.mark.parametrize(
    "reply",
    [
        {"counts": {f"LEI-{n}-2020": n for n in range(9000)}},
        {"a": list(range(9000)), "b": [{"c": list(range(9000, 30000)), "d": "nome"}], "e": "fim"},
    ],
)
def test_paging_loses_nothing_whatever_the_shape(reply):
    pages = pages_of(reply)
    assert len(pages) > 1 and max(len(json.dumps(page)) for page in pages) <= 40_000
    assert leaves(pages) == leaves(reply)
    assert all(page.keys() == reply.keys() for page in pages)
