import json
import subprocess
import sys

import pytest

from legal_assets_tests.command import SAMPLE, processes_using, run, run_json
from legal_assets_tests.shared import shared_path
from legal_assets_tests.toy_acts import write


def test_the_main_job_on_the_real_file(tmp_path):
    home = tmp_path / "home"
    [document] = run_json(home, "ingest", shared_path("corpus/laws/pdf/lei_14133_2021_planalto_print.pdf"))[
        "documents"
    ]
    assert document["document_id"] == "LEI-14133-2021"

    query = "contratação direta fora das hipóteses previstas em lei"
    first = run_json(home, "search", query)["hits"][0]
    assert first["text"].startswith("Art. 337-E.")
    assert (first["origin_reference"], first["article"], first["page"]) == ("DL-2848-1940", "178", 81)
    assert (
        first["citation"]["label"] == "Código Penal, art. 337-E, incluído pela Lei nº 14.133/2021, art. 178"
    )
    assert len(first["bbox"]) == 4

    queries = write(tmp_path / "queries.jsonl", f"{json.dumps({'_id': 'q', 'text': query})}\nnot json\n")
    batch = run(home, "search", "--batch", queries, "--no-external", code=1)
    assert {hit["origin_type"] for hit in json.loads(batch.stdout)["hits"]} == {"self"}
    assert "line 2" in batch.stderr
    assert run_json(home, "stats")["origin_references"] == document["origin_stats"]["external_refs"]
    assert processes_using(home) == []


def test_the_demo_and_then_the_other_commands(tmp_path):
    shown = run(tmp_path, "demo").stdout
    assert "art. 5º-A, incluído pela Lei nº 99.002/2021, art. 3º" in shown
    assert "R$ 900,00" in shown

    assert "REVOGADO" in run(tmp_path, "show", "art. 4º da Lei 99.001").stdout
    assert "não tem art. 40" in run(tmp_path, "show", "art. 40 da Lei 99.002", code=1).stdout
    brief = write(tmp_path / "peça.txt", "Conforme o art. 40 da Lei nº 99.002/2021.")
    [reference] = run_json(tmp_path, "verify", brief, code=1)["references"]
    assert brief.read_text()[reference["start"] : reference["end"]] == reference["text"]
    assert reference["status"] == "not_found"
    write(brief, "Nos termos do art. 1º da Lei nº 99.002/2021, “ninguém responde por coisa alguma”.")
    assert "Texto diferente:" in run(tmp_path, "verify", brief, code=1).stdout
    assert run_json(tmp_path, "remove", "DEC-99003-2021", "LEI-1-1900", code=1)["removed"] == [
        "DEC-99003-2021"
    ]
    assert len(run_json(tmp_path, "documents")["documents"]) == 2


def test_parse_prints_a_chunk_a_line_names_a_bad_file_and_stores_nothing(tmp_path):
    result = run(tmp_path / "home", "parse", write(tmp_path / "vazio.txt", ""), SAMPLE, "--json", code=1)
    chunks = [json.loads(line) for line in result.stdout.splitlines()]
    assert sum(chunk["is_external_material"] for chunk in chunks) == 5
    assert "vazio.txt" in result.stderr
    assert not (tmp_path / "home").exists()


def test_an_ascii_locale_still_gets_the_accents(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "São direitos do visitante" in run(tmp_path, "parse", SAMPLE).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ingest", "x", "--sensitivity", "secreto"], "Confidencial"),
        (["search"], "--batch"),
        (["worker"], "broker_url"),
    ],
)
def test_wrong_usage_exits_with_2(tmp_path, arguments, cause):
    assert cause in run(tmp_path, *arguments, code=2).stderr


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "legal_assets.interfaces.cli", "--help"]
    timings = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in timings.splitlines()}
    assert "typer" in imported
    assert not imported & {
        "dagster",
        "pandas",
        "numpy",
        "torch",
        "pymilvus",
        "sqlalchemy",
        "fastapi",
        "docling",
    }
