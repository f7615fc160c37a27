"""Decisions as courts give them, and papers that only look like one."""

import pytest

from legal_assets.parsing import parse_file, route_of
from legal_assets.settings import Settings
from legal_assets_tests.reading import saved

APPEAL = """AGRAVO DE INSTRUMENTO Nº 5001111-22.2020.4.03.0000
RELATOR: DES. FED. JOÃO SÁ
AGRAVANTE: ANA LUZ
EMENTA
TRIBUTÁRIO. TAXA DE FEIRA. Agravo desprovido.
ACÓRDÃO
Vistos e relatados estes autos, a Turma decidiu, por unanimidade, negar provimento ao agravo.
São Paulo, 4 de maio de 2021.
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (APPEAL, ("TRF3", "2021-05-04", "desprovido")),
        (
            "Supremo Tribunal Federal\n04/05/2021 PLENÁRIO\nHABEAS CORPUS 190.123 GOIÁS\nRELATORA : "
            "MIN. ANA LUZ\n"
            "PACTE.(S) : JOÃO SÁ\nEmenta: PRISÃO. PRAZO. ORDEM DENEGADA.\nACÓRDÃO\nVistos, acordam "
            "os Ministros "
            "em denegar a ordem.\nBrasília, 10 de maio de 2021.",
            ("STF", "2021-05-04", "outro"),
        ),
        (
            "PODER JUDICIÁRIO\nJUSTIÇA DO TRABALHO\nTRIBUNAL REGIONAL DO TRABALHO DA 2ª REGIÃO\n"
            "PROCESSO nº 1000111-22.2020.5.02.0001 (ROT)\nRECORRENTE: ANA LUZ\nRELATOR: JOÃO SÁ\nEMENTA\n"
            "HORAS EXTRAS. CARTÕES DE PONTO.\nACÓRDÃO\nACORDAM os Magistrados da 3ª Turma em DAR "
            "PROVIMENTO ao "
            "recurso.\nSão Paulo, 4 de maio de 2021.",
            ("TRT2", "2021-05-04", "provido"),
        ),
        (
            "Poder Judiciário da União\nTRIBUNAL DE JUSTIÇA DO DISTRITO FEDERAL E DOS TERRITÓRIOS\n"
            "Órgão 2ª Turma Cível\nProcesso N. APELAÇÃO CÍVEL 0701111-22.2020.8.07.0001\n"
            "APELANTE(S) ANA LUZ\n"
            "Relator Desembargador JOÃO SÁ\nAcórdão Nº 1333444\nEMENTA\nCIVIL. MURO. Apelação "
            "desprovida.\nACÓRDÃO\n"
            "Acordam os Senhores Desembargadores em NEGAR PROVIMENTO.\nBrasília (DF), 04 de Maio de 2021",
            ("TJDFT", "2021-05-04", "desprovido"),
        ),
        (
            "TRIBUNAL DE JUSTIÇA DO ESTADO DE SÃO PAULO\nCOMARCA DE RIO MANSO\nSENTENÇA\n"
            "Processo Digital nº: 1001111-22.2020.8.26.0001\nRequerente: Ana Luz\nJuiz(a) de "
            "Direito: Dr(a). João Sá\n"
            "Vistos.\nA autora pede indenização.\nAnte o exposto, JULGO PROCEDENTE o pedido.\nRio "
            "Manso, 4 de maio de 2021.",
            ("TJSP", "2021-05-04", "procedente"),
        ),
    ],
    ids=["TRF", "STF", "TRT", "TJDFT", "sentença"],
)  # fmt: skip
def test_a_full_text_is_under_its_court_and_date(tmp_path, text, expected):
    [document] = parse_file(saved(tmp_path, text, "a.txt"), Settings())
    decision = document.chunks[0].decision
    assert decision and (decision.tribunal, decision.date, decision.outcome) == expected


@pytest.mark.parametrize(
    "text",
    [
        f"EXCELENTÍSSIMO SENHOR DESEMBARGADOR DO TRIBUNAL REGIONAL FEDERAL\n{APPEAL}",
        f"AO TRIBUNAL DE JUSTIÇA DE GOIÁS\n{APPEAL}",
        f"PARECER\nTribunal de Justiça\n{APPEAL}",
        f"Veja o que decidiu o Tribunal Regional Federal:\n{APPEAL}",
        f"TRIBUNAL SUPERIOR ELEITORAL\nRESOLUÇÃO Nº 29.001\n{APPEAL}",
        APPEAL + APPEAL.replace("5001111", "5002222"),
        APPEAL.replace("5001111-22.2020.4.03.0000", "12.345"),
    ],
    ids=["addressed", "to a court", "opinion", "introduced", "act", "two cases", "no court"],
)
def test_what_only_shows_a_decision_stays_a_text(tmp_path, text):
    assert route_of(saved(tmp_path, text, "a.txt"), Settings()) == "text"


@pytest.mark.parametrize(
    ("number", "relator", "court"),
    [
        ("1111-22.2020.5.04.0011", "Ministra Ana Luz", "TST"),
        ("1111-22.2020.5.04.0011", "Ana Luz", "TRT4"),
        ("Ag-AIRR-1111-22.2020.5.04.0011", "Ana Luz", "TST"),
        ("REsp 1001111-22.2020.8.26.0001", "Ana Luz", "STJ"),
        ("Recurso Especial 1001111-22.2020.8.26.0001", "Des. Ana Luz", "TJSP"),
    ],
)
def test_a_case_keeps_its_number_in_a_higher_court(tmp_path, number, relator, court):
    table = f"Num. Proc.;Relator (a);DT_JULG;ementa;Pasta\n{number};{relator};04/05/2021;FÉRIAS. Provido.;7\n"
    [document] = parse_file(saved(tmp_path, table, "a.csv"), Settings())
    assert (document.chunks[0].decision.tribunal, document.info.date) == (court, "2021-05-04")
    assert "ignored: 'Pasta'." in document.info.findings[0].detail


def test_a_ministers_decision_with_a_state_number_is_not_given_to_the_state(tmp_path):
    table = "processo;relator;ementa\n1001111-22.2020.8.26.0001;Min. Ana Luz;FÉRIAS. Provido.\n"
    causes = []
    assert parse_file(saved(tmp_path, table, "a.csv"), Settings(), on_bad_record=causes.append) == []
    assert "court is unknown" in causes[0]
