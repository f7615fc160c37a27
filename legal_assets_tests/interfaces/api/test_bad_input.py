import shutil
import subprocess
import sys

import pytest

from legal_assets.interfaces.api.app import create_app
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.planted import LAW, bearer, client_of, corpus_of, serving


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/v1/query", "{}", "question"),
        ("/v1/query", '{"question": "  "}', "question"),
        ("/v1/query", r'{"question": "\ud800"}', "question"),
        ("/v1/query", '{"question": "a", "mode": "rapido"}', "mode"),
        ("/v1/query", '{"question": "a", "filters": {"sector": "x"}}', "sector"),
        ("/v1/query", '{"question": "a", "params": {"external_weight": NaN}}', "external_weight"),
        ("/v1/query", '{"question": ', "body"),
        ("/v1/query", "[" * 100_000, "body"),
        ("/v1/search", '{"query": " "}', "query"),
        ("/v1/search", '{"query": "a", "k": 0}', "k"),
        ("/v1/search", r'{"query": "a", "\udfff": 1}', "body"),
        ("/v1/search", r'{"query": "a", "project_id": "\u0000"}', "project_id"),
        ("/v1/search", '{"query": "a", "filters": {"statuses": ["valid"]}}', "statuses"),
        ("/v1/verify", '{"text": 3}', "text"),
        ("/v1/verify", r'{"text": "art. 1º da Lei 99.101 \ud800"}', "text"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_gets_a_4xx_that_names_the_field(client, path, body, field):
    response = client.post(path, content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422)
    assert field in response.text


def test_a_lost_index_gives_503_and_shows_in_health(tmp_path):
    home = lexical_home(tmp_path)
    hold_text(home, "lei.txt", LAW)
    client = client_of(home)
    assert client.get("/health").json() == {
        "status": "ok",
        "components": {"catalogue": "ok", "lexical": "ok"},
    }
    assert client.post("/v1/search", json={"query": "aluguel"}).json()["hits"]

    shutil.rmtree(tmp_path / "indexes")
    health = client.get("/health")
    assert (health.status_code, health.json()["components"]["lexical"]) == (503, "down")
    for path, body in [("/v1/search", {"query": "aluguel"}), ("/v1/query", {"question": "E o aluguel?"})]:
        response = client.post(path, json=body)
        assert (response.status_code, str(tmp_path) in response.text) == (503, False)
    assert client.get("/v1/provisions", params={"reference": "art. 1 da Lei 99.101"}).status_code == 200


def test_generated_requests_never_break_the_server_or_its_specification(planted, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = ["--checks", checks, "--phases", "fuzzing", "--max-examples", "5", "--seed", "1"]
    # With no lifespan, what is uploaded stays in the queue.
    with serving(create_app(corpus_of(planted.home)), lifespan="off") as url:
        header = f"Authorization: {bearer(planted.home, 'fuzzer', 'admin')['Authorization']}"
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/openapi.json", "-H", header]
        run = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (run.returncode, "Fuzzing" in run.stdout) == (0, True), run.stdout + run.stderr
