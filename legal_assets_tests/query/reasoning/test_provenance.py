"""An argument's claim is verified only if its citation, as printed, leads to its decision and words."""

import pytest
from sqlalchemy import func, update

from legal_assets.query import reasoning
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.verification import leads_to_its_words
from legal_assets.query.verify import verify
from legal_assets.query.verify.check import Checker
from legal_assets.storage.tables import copies, copy_texts
from legal_assets_tests.decisions import FATOS, PERGUNTA, acordao, flight_cases, hold_decisions
from legal_assets_tests.homes import lexical_home

QUOTE = "A fiança exige a anuência do cônjuge"


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("home"))
    judged = [acordao(number, ministroRelator="LUIS TELES") for number in (700001, 700002)]
    later = acordao(700002, dataDecisao="20210310", ementa="CIVIL. 1. O aval dispensa qualquer outorga.")
    hold_decisions(home, [*judged, later, acordao(69, siglaClasse="MS")])
    hold_decisions(home, [{"edicao": 3, "tese_numero": 4, "enunciado": f"{QUOTE}."}], "teses.jsonl")
    return Reader(home)


def shown(reader, decision, quote=QUOTE):
    claim = reasoning.LegalClaim(decision=decision, quote=quote)
    return reasoning.verify_legal_claims(reader, [claim]).claims[0]


@pytest.mark.parametrize("document_id", ["STJ-RESP-700001-20200310", "STJ-MS-69-20200310", "STJ-TESE-3-4"])
def test_a_printed_citation_leads_back(reader, document_id):
    decision = shown(reader, document_id).found
    assert decision.quote == QUOTE
    assert leads_to_its_words(Checker(reader.library), decision)


@pytest.mark.parametrize(
    ("field", "right", "wrong"),
    [
        ("citation", "700.001", "700.009"),
        ("citation", "700.001", "700.002"),  # Held, with the same words, but another decision.
        ("citation", "STJ", "STF"),
        ("citation", "Luis Teles", "Ana Prado"),
        ("citation", "Terceira", "Quarta"),
        ("citation", "10/03/2020", "11/03/2020"),
        ("quote", "exige", "dispensa"),
    ],
)
def test_one_wrong_detail_fails(reader, field, right, wrong):
    decision = shown(reader, "STJ-RESP-700001-20200310").found
    assert right in getattr(decision, field)
    setattr(decision, field, getattr(decision, field).replace(right, wrong))
    if wrong == "700.002":
        decision.citation = decision.citation.partition(", Rel")[0]
    assert not leads_to_its_words(Checker(reader.library), decision)


@pytest.mark.parametrize(
    ("column", "right", "wrong"),
    [
        (copies.c.title, "-11.2024", "-12.2024"),
        (copies.c.title, "TJSP", "TJRJ"),
        (copies.c.title, "Reis", "Rocha"),
        (copy_texts.c.text, "voo", "bar"),
    ],
)
def test_the_chain_loses_verified_when_what_it_prints_is_wrong(tmp_path, column, right, wrong):
    home = lexical_home(tmp_path)
    hold_decisions(home, flight_cases())
    before = reasoning.compose_legal_argument(Reader(home), FATOS, PERGUNTA)
    assert before.argument_steps[0].verified
    assert before.provenance[0].verified
    with home.engine.begin() as connection:
        connection.execute(update(column.table).values({column: func.replace(column, right, wrong)}))
    chain = reasoning.compose_legal_argument(Reader(home), FATOS, PERGUNTA)
    assert not any(claim.verified for claim in [*chain.provenance, *chain.argument_steps])
    assert "como impressa" in chain.argument_steps[0].supporting_decisions[0].warnings[-1]


@pytest.mark.parametrize(
    ("citation", "status", "claim_status"),
    [
        ("REsp 700.001, Rel. Min. Luiz Teles", "found", "verified"),
        ("REsp 700.001, Rel. Min. Lauro Teles", "mismatch", "mismatch"),
        ("STF, REsp 700.001", "mismatch", "mismatch"),
        ("precedente do STF, REsp 700.001", "found", "verified"),
        ("REsp 700.009", "not_covered", "not_held"),
    ],
)
def test_a_brief_and_a_claim_are_judged_alike(reader, citation, status, claim_status):
    assert verify(reader.library, citation)["references"][0]["status"] == status
    assert shown(reader, citation).status == claim_status


def test_of_two_decisions_that_a_citation_fits_the_one_with_the_words_is_found(reader):
    claim = shown(reader, "REsp 700.002", "O aval dispensa qualquer outorga")
    assert (claim.status, claim.found.date) == ("verified", "2021-03-10")
