"""Each case marks its quoted lines with `>`, which the parser never sees."""

import pytest

from legal_assets_tests.statutes.invented import act, by_id, documents_of

CLAUSE = "A Lei nº 90.000, de 5 de maio de 2010, passa a vigorar com as seguintes alterações:"
END = "Esta Lei entra em vigor na data de sua publicação."

BLOCKS = {
    "marks and NR": f"""Art. 1º {CLAUSE}
        >“Art. 7º ..........
        >..........
        >§ 2º Abre cedo.” (NR)
        Art. 2º {END}""",
    "unclosed": f"""Art. 1º {CLAUSE}
        >“Art. 7º Abre cedo.
        >Parágrafo único. Fecha tarde.
        Art. 2º Haverá fiscais.""",
    "no marks": f"""Art. 1º {CLAUSE}
        >Art. 7º Abre cedo.
        >Art. 8º Fecha tarde.
        Art. 2º Haverá fiscais.""",
    "no marks, with the host's next number": f"""Art. 1º {CLAUSE}
        >Art. 2º Abre cedo.
        Art. 2º {END}""",
    "one quotation over the host's next numbers": f"""Art. 1º {CLAUSE}
        >“Art. 1º Abre cedo.
        >Art. 2º Fecha tarde.
        >Art. 3º Tem fiscais.”
        Art. 2º Haverá taxa.""",
    "closed too early": f"""Art. 1º {CLAUSE}
        >“Art. 7º Abre cedo.”
        >§ 1º Fecha tarde.” (NR)
        Art. 2º {END}""",
    "clause in a §, and own text after it": f"""Art. 1º Há feiras.
        § 1º {CLAUSE}
        >“Art. 7º Abre cedo.
        >§ 1º Aos domingos.
        >§ 2º Aos sábados.” (NR)
        § 2º O disposto no § 1º vale em 2021.""",
    "clauses in incisos": f"""Art. 1º {CLAUSE}
        I - o art. 7º:
        >“Art. 7º Abre:
        >I - cedo;
        >II - sempre.
        II - o art. 8º:
        >“Art. 8º Fecha tarde.”""",
    "the host's heading and rubric after a block": f"""Art. 1º {CLAUSE}
        >“CAPÍTULO IV
        >DOS HORÁRIOS
        >Art. 7º Abre cedo.
        CAPÍTULO II
        DISPOSIÇÕES FINAIS
        Vigência
        Art. 2º {END}""",
    "the copy skips an article": f"""Art. 1º {CLAUSE}
        >“Art. 7º Abre cedo.” (NR)
        Art. 3º (VETADO).
        Art. 4º {END}""",
    "a mention and a repeal": """Art. 1º Aplica-se o Código Penal.
        Art. 2º Revogam-se os seguintes dispositivos da Lei nº 90.000, de 5 de maio de 2010:
        I - o art. 7º.""",
    "the act's own formula": """Art. 1º O aviso terá a seguinte redação:
        “É proibido fumar.”
        § 1º Ficará à vista.""",
    "the host's own list of changes": f"""Art. 1º {CLAUSE}
        I - fica revogado o art. 7º;
        II - o art. 8º passa a ser o art. 7º.""",
}


@pytest.mark.parametrize("marked", BLOCKS.values(), ids=BLOCKS)
def test_quoted_lines_and_no_others_are_external(marked):
    rows = [row.strip() for row in marked.splitlines()]
    chunks = by_id(act("\n".join(row.lstrip(">") for row in rows))).values()
    found = [(">" if c.is_external_material else "") + row for c in chunks for row in c.text.split("\n")]
    assert found == rows
    assert {chunk.origin_reference for chunk in chunks if chunk.is_external_material} <= {"LEI-90000-2010"}


@pytest.mark.parametrize(
    ("clause", "quoted", "target", "provision"),
    [
        (
            "O Código Penal passa a vigorar acrescido do seguinte artigo:",
            "Art. 337-E. Abre",
            "DL-2848-1940",
            "ART-337-E",
        ),
        (
            "Dê-se a seguinte redação ao art. 18 da Lei nº 7.347, de 1985:",
            "Art. 18. Abre",
            "LEI-7347-1985",
            "ART-18",
        ),
        (
            "Acrescente-se o seguinte inciso IV ao art. 1º da Lei nº 7.347, de 1985:",
            "IV - abre",
            "LEI-7347-1985",
            "ART-1#INC-IV",
        ),
        (
            "O art. 4º da Lei nº 7.944, de 1989, fica acrescido do seguinte parágrafo:",
            "§ 3º Abre",
            "LEI-7944-1989",
            "ART-4#PAR-3",
        ),
        (
            "A alínea b do inciso I do art. 702 da CLT passa a ter a seguinte redação:",
            "b) abre",
            "DL-5452-1943",
            "ART-702#INC-I#ALI-b",
        ),
        (
            "A ementa da Lei nº 7.347, de 1985, passa a vigorar com a seguinte redação:",
            "Cria feiras",
            "LEI-7347-1985",
            "EMENTA",
        ),
        (
            "Os arts. 6º, com a redação dada pelas Leis nºs 8.861, de 1994, e 8.870, de 1994, e 9º da "
            "Lei nº 8.213, de 1991, passam a vigorar com a seguinte redação:",
            "Art. 6º Abre",
            "LEI-8213-1991",
            "ART-6",
        ),
        (
            "O art. 3º da Lei nº 8.237, de 1991, e o art. 6º da Lei nº 8.448, de 1992, passam a vigorar "
            "com a seguinte redação:",
            "Art. 6º Abre",
            "LEI-8448-1992",
            "ART-6",
        ),
    ],
)
def test_the_clause_names_the_target(clause, quoted, target, provision):
    chunk = list(by_id(act(f"Art. 1º {clause}\n“{quoted}.”")).values())[-1]
    assert (chunk.origin_reference, chunk.origin_provision, chunk.article) == (target, provision, "1")
    assert chunk.span_id.startswith("ART-1#CIT-1#")
    assert chunk.structure.clause_id == "LEI-90001-2020#ART-1"


def test_a_nested_amendment_goes_to_the_innermost_act():
    body = f"""Art. 1º {CLAUSE}
        “Art. 9º O art. 23 da Lei nº 8.429, de 1992, passa a vigorar com a seguinte redação:
        ‘Art. 23. Prescreve.’ (NR)”
        “Art. 10. Abre cedo.”"""
    assert {span_id: chunk.origin_reference for span_id, chunk in by_id(act(body)).items()} == {
        "ART-1": None,
        "ART-1#CIT-1#ART-9": "LEI-90000-2010",
        "ART-1#CIT-1#ART-9#CIT-1#ART-23": "LEI-8429-1992",
        "ART-1#CIT-1#ART-10": "LEI-90000-2010",
    }


def test_a_target_that_cannot_be_resolved_keeps_its_name_and_is_reported():
    document = act(
        "Art. 1º O Estatuto dos Feirantes passa a vigorar com a seguinte redação:\n“Art. 7º Abre.”"
    )
    chunk = by_id(document)["ART-1#CIT-1#ART-7"]
    assert (chunk.origin_reference, chunk.origin_reference_name) == (None, "Estatuto dos Feirantes")
    assert [finding.kind for finding in document.info.findings] == ["block_without_target"]


def test_a_clause_with_no_block_is_reported():
    findings = act(f"Art. 1º {CLAUSE}\nArt. 2º {END}").info.findings
    assert [(finding.kind, finding.span_id) for finding in findings] == [("clause_without_block", "ART-1")]


def test_a_state_amends_its_own_law_and_never_the_unions():
    (document,) = documents_of(
        "LEI Nº 5, DE 2 DE MARÇO DE 2020\nO GOVERNADOR DO ESTADO DO ACRE decreta:\n"
        f"Art. 1º {CLAUSE}\n“Art. 7º Abre.”"
    )
    assert document.chunks[-1].origin_reference == "AC-LEI-90000-2010"


def test_an_annex_that_replaces_another_acts_is_external():
    last = act("Art. 1º Há taxas.", "ANEXO\n(Anexo II da Lei nº 90.000, de 2010)\nBanca | R$ 5,00").chunks[-1]
    assert (last.origin_reference, last.origin_reason) == ("LEI-90000-2010", "rule:annex_of_other_act")
