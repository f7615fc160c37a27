"""`token`, `ask`, `argue`, `export`, `replay` and `serve`."""

import json
import re
import signal
import subprocess
import sys

import docx
import httpx
import pytest
from typer.testing import CliRunner

from legal_assets.core.errors import UsageError
from legal_assets.interfaces.cli import app
from legal_assets.storage.query_log import forget_documents
from legal_assets_tests.homes import lexical_home
from legal_assets_tests.planted import CONFIDENTIAL, PERSONAL, leaked, plant

QUESTION = "Qual é o CPF do locatário do quiosque?"
FACTS = "O locatário, de CPF 111.444.777-35, atrasou o aluguel do quiosque."
ARGUE = ("argue", "--fatos", FACTS, "--pergunta", "Cabe dano moral pelo atraso?")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("home"))
    (home.path / "config.toml").write_text("[ranking]\ndense = false\nrerank = false\n")
    plant(home)
    return home


def run(home, *arguments):
    result = CliRunner().invoke(app, [*arguments, "--home", str(home.path)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


def test_ask_has_every_scope_unless_they_are_narrowed(home):
    assert "529.982.247-25" in run(home, "ask", QUESTION)
    masked = run(home, "ask", QUESTION, "--scopes", "", "--json")
    assert "CPF **************" in masked["answer"]
    assert not leaked(PERSONAL + CONFIDENTIAL, json.dumps(masked, ensure_ascii=False))


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        (("ask", QUESTION, "--scopes", "tudo"), "scopes"),
        (("ask", QUESTION, "--mode", "rapido"), "mode"),
        (("ask", "caf\udce9"), "question"),
        (("argue", "--fatos", "caf\udce9", "--pergunta", "E agora?"), "fatos"),
        (("export", "tabela.xlsx"), "tabela.xlsx"),
        (("token", "create", "a b"), "name"),
        (("mcp", "--http", "--scopes", "interno"), "scopes"),
    ],
    ids=lambda value: ascii(value),
)
def test_wrong_usage_names_the_argument(home, arguments, field):
    with pytest.raises(UsageError, match=f"^{field}"):
        run(home, *arguments)


def test_an_argument_is_printed_logged_without_personal_data_replayed_and_exported(home, tmp_path):
    printed = run(home, *ARGUE, "--scopes", "", "--lado", "reu", "--docx", str(tmp_path / "minuta.docx"))
    assert "Não vincula: acórdão do STJ" in printed and "REsp 1.907.00" in printed
    assert "a parte ré" in docx.Document(tmp_path / "minuta.docx").paragraphs[1].text
    chain = run(home, *ARGUE, "--json")
    assert "111.444" not in "".join(path.read_text() for path in (home.path / "queries").rglob("*.json"))
    assert run(home, "replay", chain["query_id"], "--fatos", FACTS, "--json")["same"]

    def exported(*options):
        run(home, "export", str(tmp_path), *options)
        return (tmp_path / "queries.csv").read_text(encoding="utf-8-sig")

    assert exported().count(chain["query_id"]) == len(chain["provenance"])
    assert not leaked(PERSONAL + CONFIDENTIAL, exported("--scopes", ""))
    forget_documents(home, [("default", chain["anchor_decision"]["document_id"])])
    assert exported().count(chain["query_id"]) == 1


def test_the_server_starts_on_loopback_honours_tokens_and_stops_cleanly(home):
    token = run(home, "token", "create", "ana", "--role", "interno", "--project", "default", "--json")[
        "token"
    ]
    command = [
        sys.executable,
        "-m",
        "legal_assets.interfaces.cli",
        "serve",
        "--port",
        "0",
        "--home",
        home.path,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            with httpx.Client(
                base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=120
            ) as client:
                assert "529.982.247-25" in client.post("/v1/query", json={"question": QUESTION}).text
                run(home, "token", "revoke", "ana")
                assert client.get("/stats").status_code == 401
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 0)
    [listed] = run(home, "token", "list", "--json")["tokens"]
    assert listed["revoked_at"] and token not in str(listed)


def test_a_capability_with_no_command_of_its_own_gets_one(home):
    claims = json.dumps([{"decision": "REsp 1.999.999", "quote": "gera dano moral"}])
    checked = json.loads(run(home, "verify-legal-claims", claims))
    assert "not_held" in json.dumps(checked)
    with pytest.raises(UsageError, match=r"^k"):
        run(home, "search-jurisprudence", "quiosque", "--k", "muitos")


def test_reading_the_corpus_imports_no_dagster(home):
    script = """
import sys
import legal_assets.interfaces.api.app, legal_assets.interfaces.api.server, legal_assets.interfaces.mcp
from legal_assets.interfaces.cli import app

for command in (["search", "quiosque"], ["show", "art. 1º da Lei 99.101"]):
    app([*command, "--home", sys.argv[1]], standalone_mode=False)
print("dagster" in sys.modules)
"""
    printed = subprocess.run(
        [sys.executable, "-c", script, home.path], capture_output=True, text=True, check=True
    )
    assert "quiosque" in printed.stdout
    assert printed.stdout.endswith("False\n")
