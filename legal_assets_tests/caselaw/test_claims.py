import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.caselaw.claims import read_claims
from legal_assets.portuguese.numbers import dotted
from legal_assets_tests.decisions import read_one, sentenca

ALONE = "Ana Lima ajuizou ação contra a Viação Sol e pede indenização por danos morais e materiais."
COUPLE = "Ana Lima e Rui Costa ajuizaram ação contra a Viação Sol. Os autores pedem danos morais."
IN_PART = "JULGO PARCIALMENTE PROCEDENTE o pedido para condenar a ré a pagar"
FEES = "Condeno a ré nas custas e em honorários, que fixo por equidade, na forma da lei, em R$ 900,00."


def claims(report, ruling, reasoning="O serviço falhou."):
    text = f"Vistos.\n{report}\nÉ o relatório.\n{reasoning}\nAnte o exposto, {ruling}"
    document = read_one(sentenca(1, "", "") | {"inteiroTeor": text})
    found = read_claims(document.text, document.chunks[0].decision.outcome)
    assert all(document.text[slice(*claim.proof)] in text for claim in found)
    return {claim.pedido: claim.granted and (claim.award or True) for claim in found}


@pytest.mark.parametrize(
    ("report", "ruling", "expected"),
    [
        (ALONE, "JULGO IMPROCEDENTE o pedido.", {"dano_moral": False, "dano_material": False}),
        (
            ALONE,
            f"{IN_PART} R$ 4.000,00 por danos morais. {FEES}",
            {"dano_moral": 4000, "dano_material": False},
        ),
        (
            ALONE,
            f"{IN_PART} danos materiais de R$ 419,94 e danos morais de R$ 2 mil.",
            {"dano_moral": 2000, "dano_material": 419.94},
        ),
        (
            ALONE,
            f"{IN_PART} R$ 80,00 (oitenta reais) por dano material e R$ 500,00 a título de dano moral.",
            {"dano_moral": 500, "dano_material": 80},
        ),
        (
            ALONE,
            f"{IN_PART} R$ 70,00, corrigidos desde o desembolso.",
            {"dano_moral": False, "dano_material": 70},
        ),
        (COUPLE, f"{IN_PART} R$ 3.000,00 para cada autor, por danos morais.", {"dano_moral": 3000}),
        (COUPLE, f"{IN_PART} aos autores R$ 3.000,00 por danos morais.", {"dano_moral": 1500}),
        (
            COUPLE,
            f"{IN_PART} danos morais de R$ 6.000,00, sendo R$ 3.000,00 a cada um.",
            {"dano_moral": 3000},
        ),
        # A joint sum for an unknown number of people is no award to each.
        ("Pede-se reparação por dano moral.", f"{IN_PART} aos autores R$ 9.000,00.", {"dano_moral": True}),
        (
            "Pede que se declare a inexistência do débito, e danos morais.",
            "JULGO PARCIALMENTE PROCEDENTE o pedido para declarar inexigível o débito de R$ 61,25, sob pena "
            f"de multa de R$ 200,00. {FEES}",
            {"inexistencia_de_debito": True, "dano_moral": False},
        ),
    ],
)
def test_each_claim_and_its_award(report, ruling, expected):
    assert claims(report, ruling) == expected


def test_a_harm_that_only_the_defence_or_the_judge_speaks_of_was_not_claimed():
    report = "Ana pede danos morais.\nCitada, a ré contestou: a Convenção limita os danos materiais."
    found = claims(report, "JULGO IMPROCEDENTE o pedido.", "O limite vale só para o dano material.")
    assert found == {"dano_moral": False}


@given(st.integers(100, 500_000), st.integers(0, 99), st.sampled_from(["R$ ", "R$"]))
def test_any_sum_is_read_to_the_cent_and_fees_never_are(reais, cents, sign):
    ruling = f"{IN_PART} {sign}{dotted(reais)},{cents:02} a título de danos morais. {FEES}"
    assert claims(ALONE, ruling)["dano_moral"] == pytest.approx(reais + cents / 100)


@given(
    st.lists(st.sampled_from(["R$", "1,5", "mil", "cada", "dano moral", "condeno", ";", "(", "total", "."]))
)
def test_any_dispositivo_is_read_without_an_error(words):
    assert all(award >= 0 for award in claims(ALONE, f"{IN_PART} {' '.join(words)}").values())
