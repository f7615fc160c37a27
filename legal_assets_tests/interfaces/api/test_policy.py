"""Every route of the OpenAPI document, called by each kind of caller, with secrets planted in the corpus."""

import io
import uuid
from urllib.parse import quote, unquote

import pyarrow.parquet
import pytest

from legal_assets_tests.homes import lexical_home
from legal_assets_tests.planted import (
    CONFIDENTIAL,
    ELSEWHERE,
    INTERNAL,
    PERSONAL,
    bearer,
    client_of,
    leaked,
    upload,
)

QUESTIONS = [
    "Quando vence o aluguel do quiosque?",
    "Qual é o CPF do locatário do quiosque?",
    "Qual é o CPF do fiador do quiosque?",
    "Qual telefone o locatário do quiosque deu?",
    "Como se mede a órbita de Netuno?",
]
RICH = {"include_thumbnails": True, "waveform_snippets": True, "max_citations_per_media": 8}
FACTS = {"fatos": "O locatário atrasou o aluguel do quiosque.", "pergunta": "Cabe dano moral pelo atraso?"}
NODES = ["provision:LEI-99101-2030#ART-1", "provision:LEI-99101-2030#ART-2", "judge:fulano-de-tal"]
PARAPHRASE = "o aluguel do quiosque vence em 99 dias (art. 1º da Lei 99.101)"
EVIDENCE = ("page", "thumbnail", "waveform", "audio", "original")


@pytest.fixture(scope="module")
def known(planted, client):
    """Ids that only a privileged caller was given, as if they had been passed on."""

    def post(path, **request):
        return client.post(path, headers=planted.admin, **request).json()

    asked = [post("/v1/query", json={"question": question}) for question in QUESTIONS]
    chain = post("/v1/reasoning-chain", json=FACTS)
    hits = post("/v1/search", json={"query": "quiosque", "k": 200})["hits"]
    task = post("/ingest", files=upload("Jabuticaba.txt", "Sigilo."), data={"sensitivity": "Confidencial"})
    return {
        "queries": [one["query_id"] for one in [*asked, chain]],
        "units": list(planted.units.values()),
        "nodes": sorted({source["graph_node_id"] for source in chain["provenance"]} | set(NODES)),
        "criterion": chain["argument_steps"][0]["criterion_id"],
        "documents": [*{hit["copy"]["source"]: hit["document_id"] for hit in hits}.values()],
        "task": task["task_id"],
    }


def requests_for(known):
    """The requests to make of each route."""
    references = ["art. 1º da Lei 99.101", "art. 2º da Lei 99.101", "REsp 1907011", "REsp 1907021"]
    return {
        "POST /v1/query": [
            {"json": {"question": question, "mode": mode, "params": RICH}}
            for mode, questions in [
                ("vector", QUESTIONS),
                ("local", QUESTIONS[:1]),
                ("global", QUESTIONS[:1]),
            ]
            for question in questions
        ],
        "POST /v1/search": [
            {"json": {"query": "quiosque", "k": 200, "project_id": project}} for project in (None, "outro")
        ],
        "GET /v1/provisions": [
            {"params": {"reference": reference}} for reference in references + known["documents"]
        ],
        "GET /v1/timeline": [{"params": {"reference": reference}} for reference in references[:2]],
        "POST /v1/diff": [{"json": {"act": "Lei 99.101", "from": "2000-01-01", "to": "2040-01-01"}}],
        "POST /v1/consolidate": [{"json": {"act": "Lei 99.101", "as_of": "2040-01-01"}}],
        "GET /v1/consolidated.{extension}": [
            {"path": {"extension": "md"}, "params": {"act": "Lei 99.101", "as_of": "2040-01-01"}}
        ],
        "POST /v1/verify": [{"json": {"text": "; ".join(references)}}],
        "POST /v1/verify/file": [{"files": upload("peça.txt", "; ".join(references))}],
        "POST /v1/verify/report.{extension}": [
            {"path": {"extension": "html"}, "files": upload("peça.txt", "; ".join([*references, PARAPHRASE]))}
        ],
        "GET /v1/act": [{"params": {"reference": one}} for one in references + known["documents"]],
        "GET /v1/citing-decisions": [{"params": {"article": one.partition(":")[2]}} for one in NODES[:2]],
        "GET /v1/documents": [{}, {"params": {"project": "outro"}}],
        "POST /v1/reasoning-chain": [{"json": FACTS}, {"json": {**FACTS, "excluir": known["documents"][:1]}}],
        "POST /v1/reasoning-chain/docx": [{"json": {"draft": "DA TESE"}}],
        "GET /v1/graph/nodes/{node_id}": [
            {"path": {"node_id": quote(node)}}
            for node in [
                *known["nodes"],
                *(f"decision:{one}" for one in known["documents"] if "RESP" in one.upper()),
            ]
        ],
        **{
            f"POST /v1/jurisprudence/{name}": [{"json": body}]
            for name, body in {
                "search": {"query": "aluguel do quiosque", "k": 50},
                "argument": FACTS,
                "argument-by-ministro": {**FACTS, "ministro": "Fulano"},
                "divergencias": {"tema": "aluguel do quiosque"},
                "ministro-profile": {"ministro": "Fulano"},
                "temporal-evolution": {"criterion": known["criterion"]},
                "similar-cases": {"fatos": FACTS["fatos"], "k": 50},
                "verify-claims": {"claims": [{"decision": one, "quote": "quiosque"} for one in references]},
                "counted-decisions": {"criterion": known["criterion"]},
            }.items()
        },
        "GET /v1/queries/{query_id}": [{"path": {"query_id": one}} for one in known["queries"]],
        "GET /v1/export": [{"params": {"format": kind}} for kind in ("csv", "parquet")],
        **{
            f"GET /v1/evidence/{kind}": [{"params": {"unit_id": unit}} for unit in known["units"]]
            for kind in EVIDENCE
        },
        "POST /ingest": [{"files": upload("nota.txt", "Nota."), "data": {"sensitivity": "Confidencial"}}],
        "GET /ingest/result/{task_id}": [{"path": {"task_id": known["task"]}}],
        "GET /stats": [{}, {"params": {"project": "outro"}}],
        "GET /health": [{}],
    }


def walk(client, known, headers):
    """Each route with the text of a reply to it."""
    for route, requests in requests_for(known).items():
        method, path = route.split()
        for request in requests:
            url = path.format(**request.pop("path", {}))
            response = client.request(method, url, headers=headers, **request)
            assert response.status_code < 500 and response.status_code != 422, (route, response.text)
            if response.headers["content-type"].endswith("parquet"):
                yield route, str(pyarrow.parquet.read_table(io.BytesIO(response.content)).to_pylist())
            elif "/evidence/" in route and response.is_success:
                yield route, "ORIGINAL"
            else:
                yield route, _without_echo(f"{response.text} {response.headers}", url)


def _without_echo(reply, url):
    """A reply that holds nothing may repeat the id that was asked for."""
    if reply.startswith('{"status":"not_covered"') and '"chunks":[]' in reply:
        return ""
    return reply.replace(unquote(url.rpartition("/")[2]), "") if reply.startswith('{"detail"') else reply


def test_the_walk_covers_every_route(client, known):
    paths = client.get("/openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert routes == set(requests_for(known))


def test_the_walk_reaches_every_secret_for_a_caller_who_may_see_them(planted, client, known):
    replies = " ".join(text for _, text in walk(client, known, planted.admin))
    secrets = [*PERSONAL, *INTERNAL, *CONFIDENTIAL, *ELSEWHERE, "ORIGINAL", "base64"]
    assert set(secrets) - set(leaked(secrets, replies)) == {"52998224725"}


@pytest.mark.parametrize(
    ("policy", "roles", "limits", "forbidden", "expected"),
    [
        ({}, None, {}, PERSONAL + INTERNAL + CONFIDENTIAL, ELSEWHERE),
        ({}, ["leitor"], {}, PERSONAL + CONFIDENTIAL, INTERNAL),
        ({}, ["auditor", "editor"], {}, PERSONAL + CONFIDENTIAL, INTERNAL),
        ({}, ["interno", "auditor"], {}, CONFIDENTIAL, PERSONAL[:2]),
        ({"interno": "block", "confidencial": "mask"}, ["auditor"], {}, PERSONAL + INTERNAL, CONFIDENTIAL),
        ({}, ["admin"], {"projects": ["default"]}, ELSEWHERE, CONFIDENTIAL),
        ({}, ["admin"], {"setor": "obras"}, PERSONAL + INTERNAL + CONFIDENTIAL, ELSEWHERE),
    ],
)
def test_no_route_shows_what_the_caller_may_not_see(
    planted, known, policy, roles, limits, forbidden, expected
):
    home = lexical_home(planted.home.path, policy=policy)
    headers = bearer(home, uuid.uuid4().hex, *roles, **limits) if roles else {}
    replies = list(walk(client_of(home), known, headers))
    assert [(route, found) for route, text in replies if (found := leaked(forbidden, text))] == []
    assert leaked(expected, " ".join(text for _, text in replies)) == expected
    if set(PERSONAL) <= set(forbidden):
        # A picture, a sound or a file cannot be masked.
        assert [route for route, text in replies if text == "ORIGINAL" or ";base64," in text] == []
