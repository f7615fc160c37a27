"""Citing a client's papers, and acts whose ids have changed."""

import json

import pytest

from legal_assets.references import find_acts
from legal_assets_tests.command import run
from legal_assets_tests.homes import hold, hold_text, lexical_home
from legal_assets_tests.planted import bearer, client_of, corpus_of
from legal_assets_tests.readers.test_other_formats import email
from legal_assets_tests.statutes.test_papers import CONTRACT
from legal_assets_tests.toy_acts import act

TITLE = "CONTRATO DE LOCAÇÃO DE QUIOSQUE"
BARE = "LEI Nº 99.101, DE 3 DE ABRIL DE 2020\nArt. 1º A feira abre.\nArt. 2º Esta Lei entra em vigor hoje."


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("office"))
    [(contract, _)] = hold_text(home, "contrato.txt", CONTRACT)
    hold_text(home, "nr.txt", "NR 90 - FEIRAS\n90.1 Toldos\n90.1.1 O toldo é azul.\n90.1.2 É lavado.")
    (path := home.folder("written") / "a.eml").write_bytes(email().as_bytes())
    hold(home, path)
    return home, contract.document_id


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("cláusula 1ª", "cláusula 1ª"),
        ("CLAUSULA SEGUNDA", "cláusula 2ª"),
        ("parágrafo segundo da cláusula primeira", "cláusula 1ª, § 2º"),
        ("cláusula 1, § 2º, alínea b", "cláusula 1ª, § 2º, b"),
        ("cláusula 2.1", "cláusula 2ª, item 2.1"),
        ("2.1.1", "cláusula 2ª, item 2.1.1"),
        ("item 1.1 do Anexo I", "Anexo I, item 1.1"),
        ("CLA-1#PAR-1", "cláusula 1ª, § 1º"),
    ],
)
def test_show_finds_a_place_in_a_contract(office, typed, label):
    home, contract = office
    shown = corpus_of(home).show(typed, document=contract)
    assert (shown["status"], shown["chunks"][0]["citation"]["label"]) == ("found", f"{TITLE}, {label}")


def test_a_clausula_comes_with_its_parts_on_every_interface(office):
    home, contract = office
    printed = json.loads(run(home.path, "show", "cláusula 1ª", "--document", contract, "--json").stdout)
    assert [chunk["role"] for chunk in printed["chunks"]] == ["asked", *["part"] * 4]
    asked = {"reference": "cláusula 1ª", "document": contract}
    served = client_of(home, bearer(home, "ana", "leitor")).get("/v1/provisions", params=asked).json()
    assert served["target"] == printed["target"] == f"{contract}#CLA-1"


def test_what_is_not_there_is_not_guessed(office):
    home, contract = office
    asks = [("cláusula 9ª", contract), ("o preço", contract), ("cláusula 1ª", "outro")]
    found = [corpus_of(home).show(typed, document=document) for typed, document in asks]
    assert [(one["status"], one["chunks"]) for one in found] == [
        *(("not_found", []), ("not_covered", []), ("not_covered", [])),
    ]


def test_a_standards_item_needs_no_id(office):
    chunk = corpus_of(office[0]).show("item 90.1.2 da NR-90")["chunks"][0]
    assert chunk["citation"]["label"] == "NR 90 - FEIRAS, item 90.1.2"


@pytest.mark.parametrize(
    ("question", "label"),
    [
        ("O quiosque é entregue pintado?", f"{TITLE}, cláusula 1ª, § 1º"),
        (
            "pago amanhã",
            "E-mail de João Sá (joao@example.org), de 02/05/2020, assunto “Re: aluguel do quiosque”",
        ),
    ],
)
def test_ask_cites_them(office, question, label):
    assert label in str(corpus_of(office[0]).ask(question))


def test_stating_the_jurisdiction_takes_the_federal_id_away_and_the_old_id_still_leads_there(tmp_path):
    home = lexical_home(tmp_path)
    hold_text(home, "lei.txt", BARE)
    hold_text(home, "lei.txt", BARE, jurisdiction="Rio Bravo")
    hold_text(home, "lei.txt", BARE, jurisdiction="Rio Manso")
    for old in ("LEI-99101-2020", "RIO-BRAVO-LEI-99101-2020"):
        shown = corpus_of(home).show(f"{old}#ART-1")
        assert shown["target"] == "RIO-MANSO-LEI-99101-2020#ART-1" and "agora é" in shown["message"]
    hold_text(home, "federal.txt", act("O balão é azul."))
    assert "balão" in corpus_of(home).show("LEI-99101-2020#ART-1")["chunks"][0]["text"]


@pytest.mark.parametrize(
    ("cited", "identifier"),
    [
        ("Resolução nº 9/2020, do Conselho Federal de Medicina", "CFM-RES-9-2020"),
        ("Resolução do Conselho Nacional de Justiça nº 9/2020", "CNJ-RES-9-2020"),
        ("Resolução nº 9/2020 do Tribunal de Justiça do Estado do Pará", "TJPA-RES-9-2020"),
        ("Recomendação CNMP nº 9, de 2020", "CNMP-RECOMENDACAO-9-2020"),
        ("Instrução Normativa - IN nº 9/2020, da Anvisa", "ANVISA-IN-9-2020"),
        ("Lei Municipal nº 9/2020, de Rio Manso", "RIO-MANSO-LEI-9-2020"),
    ],
)
def test_a_citation_gets_the_id_that_the_act_gives_itself(cited, identifier):
    assert [mention.act_id for mention in find_acts(cited)] == [identifier]
