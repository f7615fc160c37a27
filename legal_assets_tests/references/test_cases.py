import pytest

from legal_assets.references import CaseCitation, find_references


def cases(text):
    return [reference.case for reference in find_references(text) if reference.case]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("REsp 1.584.465/SP", ("REsp", "1584465", "SP", "STJ")),
        ("Recurso Especial nº 1.584.465 - MG (2016/0012345-6)", ("REsp", "1584465", "MG", "STJ")),
        ("EDcl no AgRg nos EREsp 998.249-RS", ("EDcl no AgRg nos EREsp", "998249", "RS", "STJ")),
        (
            "AGRAVO INTERNO NO AGRAVO EM RECURSO ESPECIAL Nº 377.846",
            ("AgInt no AREsp", "377846", None, "STJ"),
        ),
        ("RE 590.927 AgR/SP", ("AgRg no RE", "590927", "SP", "STF")),
        ("RE 120.134-7", ("RE", "120134", None, "STF")),
        ("STF, HC 126.292/SP", ("HC", "126292", "SP", "STF")),
        ("a decisão no REsp 1.234", ("REsp", "1234", None, "STJ")),
        ("Acórdão nº 1.160/2016-TCU", ("Acórdão", "1160", None, "TCU")),
        ("TST-AIRR-399-95.2014.5.02.0086", ("AIRR", "00003999520145020086", None, "TST")),
        ("STJ, IAC 1", ("IAC", "1", None, "STJ")),
        ("STF, Representação nº 1.016", ("Representação", "1016", None, "STF")),
        ("Súmula 7/STJ", ("Súmula", "7", None, "STJ")),
        ("Súmula 331, V, do C. TST", ("Súmula", "331", None, "TST")),
        ("enunciado nº 83 da Súmula do Superior Tribunal de Justiça", ("Súmula", "83", None, "STJ")),
        ("Súmula Vinculante nº 10", ("Súmula Vinculante", "10", None, "STF")),
        ("Enunciado 35 do FONAJE", ("Enunciado", "35", None, "FONAJE")),
        ("Tema 1.150/STJ", ("Tema", "1150", None, "STJ")),
        ("Tema 810 da repercussão geral", ("Tema", "810", None, "STF")),
    ],
)
def test_class_number_state_and_court(text, expected):
    [case] = cases(text)
    assert (case.classe, case.numero, case.uf, case.tribunal) == expected


def test_stated_details():
    text = (
        "(AgInt no REsp n. 1.234/SP, relatora Ministra Ana de Sá, Terceira Turma, julgado em 3/11/2018, "
        "DJe de 21/11/2018.)"
    )
    assert cases(text) == [
        CaseCitation(
            "1234", "AgInt no REsp", "SP", "STJ", "Ana de Sá", "3ª Turma", "2018-11-03", "2018-11-21"
        )
    ]


def test_details_before_the_number_and_round_an_aside():
    [case] = cases("STJ. 1ª Seção. MS 1.234-DF, Relª Minª Ana Sá (Juíza convocada do TRF5), j. 9/11/2022.")
    assert case == CaseCitation("1234", "MS", "DF", "STJ", "Ana Sá", "1ª Seção", "2022-11-09")


def test_details_stop_where_the_prose_goes_on():
    [case] = cases("O REsp 1.234/SP diverge do que a Quarta Turma decidiu, julgado em 3/11/2018.")
    assert (case.orgao, case.date) == (None, None)


def test_each_court_closes_the_numbers_before_it():
    found = cases("Súmulas 5 e 7 do STJ e 282/STF, Súmula 83")
    assert [(case.numero, case.tribunal) for case in found] == [
        ("5", "STJ"), ("7", "STJ"), ("282", "STF"), ("83", None),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("number", "right"),
    [
        ("0715337-93.2014.8.01.0001", True),
        ("07153379320148010001", True),
        ("0715337-39.2014.8.01.0001", False),
    ],
)
def test_cnj_check_digits(number, right):
    [case] = cases(f"nos autos {number}.")
    assert case.check_digits_ok is right


@pytest.mark.parametrize(
    "text",
    [
        "a decisão 2 dias depois",
        "Campo Grande/MS, 12 de maio",
        "o tema. 2. Outro",
        "ao 123º dia",
        "o CC 2002",
        "a prestação de contas 2019",
    ],
)
def test_what_is_not_a_case(text):
    assert cases(text) == []
