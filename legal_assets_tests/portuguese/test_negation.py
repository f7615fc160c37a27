import pytest

from legal_assets.portuguese.negation import as_assertion, is_open_question, without_negation


@pytest.mark.parametrize(
    ("denied", "affirmed"),
    [
        ("Não cabe dano moral.", "Cabe dano moral."),
        ("O CDC não se aplica ao caso.", "O CDC se aplica ao caso."),
        ("A mora não autoriza a prisão.", "A mora autoriza a prisão."),
        ("Se há outra anotação, o banco não responde.", "Se há outra anotação, o banco responde."),
        (
            "O não pagamento de férias não gozadas não é crime.",
            "O não pagamento de férias não gozadas é crime.",
        ),
    ],
)
def test_the_main_verb_loses_its_negation(denied, affirmed):
    assert without_negation(denied) == (affirmed, True)
    assert without_negation(affirmed) == (affirmed, False)


@pytest.mark.parametrize(
    "sentence",
    [
        "O fiador que não assinou responde.",
        "Cabe multa quando o réu não paga.",
        "A duplicata não aceita, mas protestada, vale.",
        "A convenção não registrada obriga.",
        "O sócio não responde nem pela multa.",
    ],
)
def test_any_other_negation_stays(sentence):
    assert without_negation(sentence) == (sentence, False)


@pytest.mark.parametrize(
    ("question", "is_open"),
    [
        ("Qual o prazo?", True),
        ("A partir de quando correm os juros?", True),
        ("Quando o voo atrasa, cabe dano moral?", False),
        ("Quem dá carona responde?", False),
        ("Quanto ao dano material, vale o teto?", False),
    ],
)
def test_only_a_yes_or_no_question_is_a_thesis(question, is_open):
    assert is_open_question(question) == is_open


def test_a_question_is_asserted_by_its_last_mark():
    assert as_assertion(" cabe  dano moral ?? ") == "Cabe dano moral."
