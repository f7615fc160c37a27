import pytest

from legal_assets.caselaw import Analysis
from legal_assets_tests.decisions import acordao, read_one, sentenca


def analysed(row):
    document = read_one(row)
    return Analysis.model_validate(document.info.details), document.text


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (
            "CIVIL. RECURSO ESPECIAL. DANO MORAL NÃO CONFIGURADO. SÚMULA 7/STJ.",
            [("DANO MORAL NÃO CONFIGURADO", True)],
        ),
        ("PENAL. BUSCA PESSOAL. NÃO OCORRÊNCIA. PRECEDENTES.", [("BUSCA PESSOAL. NÃO OCORRÊNCIA", True)]),
        ("TRIBUTÁRIO - TAXA DE LIXO - LEGALIDADE - RECURSO PROVIDO.", [("TAXA DE LIXO - LEGALIDADE", False)]),
        ("CONSUMIDOR. MANUTENÇÃO NÃO PROGRAMADA.", [("MANUTENÇÃO NÃO PROGRAMADA", False)]),
        ("EXECUÇÃO PENAL. FALTA GRAVE.", [("EXECUÇÃO PENAL", False), ("FALTA GRAVE", False)]),
        (
            "DANO MORAL. PRESUNÇÃO. IMPOSSIBILIDADE.",
            [("DANO MORAL", False), ("DANO MORAL. PRESUNÇÃO. IMPOSSIBILIDADE", True)],
        ),
    ],
)
def test_header_phrases_have_span_and_polarity_and_no_boilerplate(header, expected):
    analysis, text = analysed(acordao(ementa=header))
    assert [(text[slice(*one.span)], one.denied) for one in analysis.criteria] == expected


def test_wordings_of_one_ground_share_a_key():
    wordings = ["FALHA NA PRESTAÇÃO DOS SERVIÇOS.", "Falha de prestacao de servico configurada."]
    assert len({analysed(acordao(ementa=header))[0].criteria[0].key for header in wordings}) == 1


def test_a_structured_ementa_gives_its_theses_and_not_the_parties_claims():
    thesis = "A fuga ao ver a polícia autoriza a busca pessoal em via pública."
    analysis, text = analysed(
        acordao(
            ementa="PENAL. I. CASO EM EXAME 1. A defesa entende que a fuga nunca pode justificar abordagem "
            "alguma. "
            f"IV. DISPOSITIVO E TESE 2. Agravo desprovido. Tese de julgamento: 1. {thesis}"
        )
    )
    assert [(one.kind, text[slice(*one.proof)]) for one in analysis.criteria] == [("thesis", thesis)]


@pytest.mark.parametrize(
    ("reasoning", "expected"),
    [
        ("A pane constitui fortuito interno.", [("Fortuito interno", False)]),
        ("Não restou comprovada a força maior.", [("Ausência de força maior", True)]),
        ("O nexo causal não foi demonstrado.", [("Ausência de nexo causal", True)]),
        ("O mau tempo não afasta o dever de assistência.", [("Dever de assistência", False)]),
        ("A responsabilidade do transportador é objetiva.", [("Responsabilidade objetiva", False)]),
        ("A ré alega que houve força maior.", []),
        ("Confira-se a ementa:\nO atraso configura dano moral.", []),
    ],
)
def test_a_ruling_with_no_ementa_gives_its_own_findings(reasoning, expected):
    analysis, _ = analysed(sentenca(1, reasoning, "JULGO PROCEDENTE o pedido."))
    assert [(one.label, one.denied) for one in analysis.criteria] == expected


def test_provisions_and_precedents_come_from_prose_and_from_the_coded_lists():
    analysis, text = analysed(
        acordao(
            ementa="CIVIL. 1. Aplica-se o art. 14, § 3º, do CDC, como no REsp 1.584.465/MG. 2. Recurso "
            "provido.",
            referenciasLegislativas=[
                "LEG:FED LEI:010406 ANO:2002\n*****  CC-02    CÓDIGO CIVIL\n   ART:00186 ART:00927 PAR:ÚNICO",
                "LEG:EST LEI:000010 ANO:1990\n   ART:00001",
                "LEG:FED SUM:****** ANO:****\n*****  SUM(STJ)  SÚMULA\n   SUM:000007",
            ],
        )
    )
    assert [one.target for one in analysis.provisions] == [
        "LEI-8078-1990#ART-14",
        "LEI-10406-2002#ART-186",
        "LEI-10406-2002#ART-927",
    ]
    assert [one.target for one in analysis.precedents] == ["STJ-RESP-1584465", "STJ-SUMULA-7"]
    assert text[slice(*analysis.provisions[0].proof)].startswith("Aplica-se o art. 14")


@pytest.mark.parametrize(
    ("decisao", "outvoted"),
    [
        ("por maioria, vencido o Sr. Ministro Caio Neves(Relator), dar provimento", ["Caio Neves"]),
        (
            "dar provimento. Votaram vencidos os Srs. Ministros Caio Neves e Rui da Mata.",
            ["Caio Neves", "Rui da Mata"],
        ),
        ("por maioria, vencida a Sra. Ministra Relatora, dar provimento", ["ANA PRADO LIMA"]),
        ("POR MAIORIA, VENCIDO O SR. MINISTRO CAIO NEVES QUE O CONCEDIA, NEGAR PROVIMENTO", ["CAIO NEVES"]),
        ("por maioria, dar provimento. Os Srs. Ministros Caio Neves e Rui da Mata votaram.", []),
    ],
)
def test_only_the_acordao_makes_a_judge_a_dissenter(decisao, outvoted):
    assert [one.judge for one in analysed(acordao(decisao=decisao))[0].dissents] == outvoted
