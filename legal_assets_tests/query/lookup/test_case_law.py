import gzip

import pytest

from legal_assets.query.lookup import show
from legal_assets.query.verify import verify
from legal_assets.storage.library import Library
from legal_assets_tests.homes import hold, lexical_home
from legal_assets_tests.shared import shared_path


@pytest.fixture(scope="module")
def case_law(tmp_path_factory):
    folder = tmp_path_factory.mktemp("case_law")
    with gzip.open(shared_path("corpus/caselaw/extra/stj_ementas_citadas.jsonl.gz"), "rt") as records:
        kept = [line for line in records if "1584465" in line.replace(".", "")]
    (folder / "ementas.jsonl").write_text("".join(kept), encoding="utf-8")
    home = lexical_home(folder / "home")
    hold(home, folder / "ementas.jsonl", shared_path("corpus/caselaw/stj/reference/sumulas_stj.json.gz"))
    return Library(home.engine)


@pytest.mark.parametrize(
    ("cited", "status", "warning"),
    [
        ("REsp 1.584.465/MG, Rel. Min. Andrighi, 3ª Turma, j. 13/11/2018", "found", "segunda mão"),
        ("REsp 1.584.465/SP", "mismatch", "é de MG"),
        ("REsp 1.584.465/SP", "mismatch", "segunda mão"),
        ("REsp 1.584.465/MG, Rel. Min. Fulano de Tal", "mismatch", "relatoria"),
        ("REsp 1.584.465/MG, Quarta Turma", "mismatch", "órgão julgador"),
        ("REsp 1.584.465/MG, julgado em 13/11/2019", "mismatch", "13/11/2018"),
        ("EDcl no AgInt no REsp 1.584.465/MG", "not_covered", "outra decisão do mesmo processo"),
        ("HC 1.584.465/MG", "not_covered", None),
        ("PUIL 7/RS", "not_covered", None),
        ("Súmula 7/STJ", "found", None),
        ("Súmula 7/STF", "not_covered", None),
        ("Súmula 7", "ambiguous", "tribunal não foi indicado"),
        (
            "Súmula 7/STJ: “A pretensão de simples reexame de fatos não enseja recurso especial”",
            "found",
            "difere",
        ),
    ],
)
def test_verify(case_law, cited, status, warning):
    [entry] = verify(case_law, f"Nesse sentido: {cited}.")["references"]
    assert entry["status"] == status
    assert warning in " ".join(entry["warnings"]) if warning else entry["warnings"] == []


def test_show(case_law):
    assert show(case_law, "resp 1584465")["chunks"][0]["citation"]["second_hand"]
    assert show(case_law, "sumula 7 stj")["chunks"][0]["document_id"] == "STJ-SUMULA-7"
