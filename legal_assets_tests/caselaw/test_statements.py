import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.caselaw import Analysis
from legal_assets.caselaw.authority import binding_of, treatment_in
from legal_assets.caselaw.points import statement_points
from legal_assets.query.verify import verify
from legal_assets.storage.library import Library
from legal_assets_tests.decisions import hold_decisions, read_one, read_text
from legal_assets_tests.homes import lexical_home

RULE = "O faroleiro tem direito ao adicional noturno."
SECOND = "O vigia do cais não tem direito ao adicional."
TST = {"tribunal": "TST", "tipo": "Súmula", "numero": "9", "situacao": "Vigente", "enunciado": RULE}
OJ = TST | {"tipo": "Orientação Jurisprudencial"}
TEMA = {
    "numero": 9,
    "titulo": "Faróis.",
    "repercussao": "Há",
    "situacao": "Trânsito em Julgado",
    "tese": RULE,
}
REPETITIVE = {"numeroPrecedente": "9", "questaoSubmetidaAJulgamento": "Faróis.", "teseFirmada": RULE}


def law_in(document):
    return [document.text[slice(*one.proof)] for one in Analysis(**document.info.details).criteria]


@pytest.mark.parametrize(
    ("row", "document_id", "status", "law"),
    [
        (TST, "TST-SUMULA-9", "in_force", [RULE]),
        (TST | {"tribunal": "TJSP"}, "TJSP-SUMULA-9", "in_force", [RULE]),
        (TST | {"tipo": "Precedente Normativo"}, "TST-PN-9", "in_force", [RULE]),
        (OJ | {"secao": "SDI-1"}, "TST-OJ-SDI1-9", "in_force", [RULE]),
        (OJ | {"secao": "SDI-1 Transitória"}, "TST-OJ-SDI1T-9", "in_force", [RULE]),
        ({"Tribunal": "TST", "Número": "9.0", "Enunciado": RULE}, "TST-SUMULA-9", "in_force", [RULE]),
        (TST | {"situacao": "Revogada"}, "TST-SUMULA-9", "revoked", []),
        (TST | {"resolucao": "cancelada"}, "TST-SUMULA-9", "revoked", []),
        (TST | {"enunciado": f"{RULE} (superada)"}, "TST-SUMULA-9", "revoked", []),
        (
            TST | {"enunciado": f"Cancelada a escala, {RULE}"},
            "TST-SUMULA-9",
            "in_force",
            [f"Cancelada a escala, {RULE}"],
        ),
        (
            TST
            | {
                "enunciado": f"FAROL. ADICIONAL. I - {RULE} II - {SECOND}",
                "nota": "cancelada em parte: item I",
            },
            *("TST-SUMULA-9", "in_force", [SECOND]),
        ),
        (TEMA, "STF-TEMA-9", "in_force", [RULE]),
        (TEMA | {"tese": ""}, "STF-TEMA-9", "unknown", []),
        (TEMA | {"situacao": "Cancelado"}, "STF-TEMA-9", "revoked", []),
        (TEMA | {"repercussao": "Não há (questão infraconstitucional)"}, "STF-TEMA-9", "in_force", []),
        (REPETITIVE | {"situacao": "Sobrestado"}, "STJ-TEMA-9", "unknown", []),
    ],
)
def test_each_statement_has_its_court_and_only_good_law_is_a_holding(row, document_id, status, law):
    document = read_one(row)
    assert (document.info.document_id, document.chunks[0].status) == (document_id, status)
    assert law_in(document) == law


def test_a_tema_is_dated_by_its_thesis_and_not_by_its_admission():
    tema = TEMA | {"dataJulgamento": "25/04/2008", "dataTese": "15/03/2017"}
    [document] = read_text("temas.json", json.dumps({"temas": {"9": tema}}))
    assert document.info.date == "2017-03-15"


def test_an_oj_is_found_by_its_section_and_never_guessed(tmp_path):
    home = lexical_home(tmp_path)
    rows = [OJ | {"secao": section} for section in ("SDI-1", "SDI-2", "SDI-1 Transitória", "Tribunal Pleno")]
    held = hold_decisions(home, [*rows, TST | {"tipo": "Precedente Normativo"}])
    cited = {copy.title: copy.document_id for copy, _ in held}
    cited |= {"OJ nº 9 da SBDI-II do TST": "TST-OJ-SDI2-9", "OJ Transitória 9 da SDI-1": "TST-OJ-SDI1T-9"}
    for citation, document_id in cited.items():
        [entry] = verify(Library(home.engine), citation)["references"]
        assert (entry["status"], entry["target"]) == ("found", document_id)
    assert verify(Library(home.engine), "OJ 9 do TST")["references"][0]["status"] == "ambiguous"


def test_items_that_complete_a_lead_in_stay_with_it():
    listed = "São devidos ao faroleiro, em qualquer caso: a) o adicional noturno; b) a ajuda de custo."
    text = f"(i) {listed}(ii) {SECOND}"
    assert [text[slice(*point.span)] for point in statement_points(text)] == [listed, SECOND]


@given(st.lists(st.sampled_from([RULE, "I - ", "a) ", "(ii)", ": ", "; ", "art. 5. ", "FAROL. ", "(", " "])))
def test_points_are_in_order_and_never_overlap(pieces):
    text = "".join(pieces)
    edges = [0, *(edge for point in statement_points(text) for edge in point.span), len(text)]
    assert edges == sorted(edges)


def test_authorities_rank_as_cpc_927_orders_them():
    ordered = [
        ("STF-ADI-1", "acordao", "Tribunal Pleno"),
        ("STF-SV-1", "sumula", None),
        ("STJ-TEMA-1", "tema", None),
        ("STJ-SUMULA-1", "sumula", None),
        ("TJSP-SUMULA-1", "sumula", None),
        ("STJ-TESE-1-1", "tese", None),
        ("STJ-RESP-1", "acordao", "Terceira Turma"),
        ("STF-ADI-1", "monocratica", None),
        ("TJSP-1", "acordao", "1ª Câmara"),
        ("TJSP-1", "sentenca", None),
    ]
    assert [binding_of(*one).rank for one in ordered] == list(range(1, 11))
    assert "vinculados ao TJSP" in binding_of(*ordered[4]).how


@pytest.mark.parametrize(
    ("sentence", "treated"),
    [
        ("Aplica-se ao caso a Súmula 385 do STJ.", "seguiu"),
        ("Não se aplica a multa quando há anotação anterior (Súmula 385/STJ).", "seguiu"),
        ("Não se aplica a Súmula 385 do STJ, pois as anotações são posteriores.", "distinguiu"),
        ("Fica afastada a incidência da Súmula 385 do STJ.", "distinguiu"),
        ("A indenização é afastada por aplicação da Súmula 385 do STJ.", "seguiu"),
        ("A parte não demonstrou a inaplicabilidade da Súmula 385 do STJ.", "citou"),
        ("A Súmula 385 do STJ está superada.", "divergiu"),
        ("A ré alega que se aplica a Súmula 385 do STJ.", "citou"),
        ("Não há como afastar a Súmula 385 do STJ.", "citou"),
    ],
)
def test_what_a_decision_did_with_a_precedent(sentence, treated):
    assert treatment_in(sentence, "STJ-SUMULA-385") == treated
