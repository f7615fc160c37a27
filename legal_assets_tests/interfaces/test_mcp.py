"""The MCP server, through the SDK's own client."""

import asyncio
import sys

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from legal_assets.interfaces.mcp import http_app, stdio_server
from legal_assets.query.access import NotSignedInError, create_token
from legal_assets.storage.tokens import Tokens
from legal_assets_tests.homes import lexical_home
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
