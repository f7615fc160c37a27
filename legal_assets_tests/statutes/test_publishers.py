"""Acts as states, towns and agencies print them."""

import pytest

from legal_assets.core.errors import UsageError
from legal_assets.core.labels import Labels
from legal_assets.core.located import Line, Reading
from legal_assets.statutes import parse_spans
from legal_assets.statutes.effects import find_effects
from legal_assets.statutes.effects.commencement import read_calendar
from legal_assets.statutes.structure.joining import join_lines
from legal_assets_tests.statutes.invented import act, by_id, documents_of, lines_of

DATED = "Nº 40, DE 2 DE MAIO DE 2020"
BODY = "Art. 1º A feira abre.\nArt. 2º Esta norma entra em vigor na data de sua publicação."
MAYOR = f"LEI {DATED}\nO PREFEITO MUNICIPAL DE RIO MANSO faz saber que sanciona a seguinte Lei:\n"


def one(text):
    [document] = documents_of(text)
    return document


def doubts(info):
    return " ".join(finding.detail for finding in info.findings if finding.kind == "doubt")


@pytest.mark.parametrize(
    ("above", "below", "expected"),
    [
        (f"LEI {DATED}\nA Câmara de Vereadores de Rio Manso aprovou e eu sanciono:", "", "RIO-MANSO-LEI"),
        (f"LEI {DATED}\nJOÃO SÁ, Prefeito de Embu-Mirim - SP, faz saber que sanciona:", "", "EMBU-MIRIM-LEI"),
        (f"PREFEITURA DA ESTÂNCIA TURÍSTICA DE RIO MANSO\nLEI {DATED}", "", "RIO-MANSO-LEI"),
        (f"LEI MUNICIPAL {DATED}", "Rio Manso (MG), 2 de maio de 2020.\nJOÃO SÁ", "RIO-MANSO-LEI"),
        (f"LEI {DATED}", "Rio Manso, 2 de maio de 2020.\nJOÃO SÁ\nPrefeito Municipal", "RIO-MANSO-LEI"),
        (f"ESTADO DO ACRE\nCÂMARA MUNICIPAL DE RIO MANSO\nLEI {DATED}", "", "RIO-MANSO-LEI"),
        (f"LEI {DATED}\nO POVO DO ESTADO DE GOIÁS decretou e eu sanciono:", "", "GO-LEI"),
        (f"LEI {DATED}\nA Assembleia Legislativa decreta:", "Curitiba, 2 de maio de 2020.", "PR-LEI"),
        (f"LEI {DATED}", "Palácio Anchieta, em Vitória, 2 de maio de 2020.\nJOÃO SÁ\nGovernador", "ES-LEI"),
        (f"CÂMARA MUNICIPAL DE RIO MANSO\nLEI {DATED}\nO PRESIDENTE DA REPÚBLICA decreta:", "", "LEI"),
        (f"PORTARIA {DATED}\nO SECRETÁRIO DE ESTADO DA FAZENDA DO ESTADO DO ACRE "
         f"resolve:", "", "AC-FAZENDA-PORTARIA"),
        (f"RESOLUÇÃO {DATED}\nO CONSELHO FEDERAL DE MEDICINA, no uso das atribuições, "
         f"resolve:", "", "CFM-RES"),
        (f"Agência Nacional de Mineração\nRESOLUÇÃO {DATED}\nA DIRETORIA COLEGIADA resolve:", "", "ANM-RES"),
        (f"PROVIMENTO {DATED}\nO CORREGEDOR NACIONAL DE JUSTIÇA resolve:", "", "CNJ-PROVIMENTO"),
        (f"RESOLUÇÃO {DATED}\nO TRIBUNAL DE JUSTIÇA DO ESTADO DO PARÁ resolve:", "", "TJPA-RES"),
        (f"RECOMENDAÇÃO CNMP {DATED}\nO PRESIDENTE recomenda:", "", "CNMP-RECOMENDACAO"),
        ("LEI Nº 40", "Prefeitura de Rio Manso, aos dois dias do mês de maio do ano de dois mil "
         "e vinte.", "RIO-MANSO-LEI"),
    ],
)  # fmt: skip
def test_whose_act_it_is_comes_from_the_whole_document(above, below, expected):
    info = one(f"{above}\n{BODY}\n{below}").info
    assert (info.document_id, info.date, doubts(info)) == (f"{expected}-40-2020", "2020-05-02", "")
    assert (info.urn is not None) == (expected == "LEI")


@pytest.mark.parametrize(
    ("above", "starts", "says"),
    [
        (f"LEI {DATED}", "LEI-40", "taken for a federal act"),
        (f"LEI {DATED}\nFaço saber que a Câmara aprovou e eu sanciono:", "LOCAL-", "--jurisdiction"),
        (f"LEI {DATED}\nO PREFEITO MUNICIPAL sanciona:", "MUNICIPIO-", "--jurisdiction"),
        (f"PORTARIA {DATED}", "PORTARIA-40", "--issuer"),
        ("LEI Nº 40\nO PRESIDENTE DA REPÚBLICA decreta:", "arquivo", "has a year"),
        (f"ASSENTO {DATED}\nO PRESIDENTE resolve:", "arquivo", "kind of act"),
        ("LEI Nº 4O, DE 2 DE MAIO DE 2020\nO PRESIDENTE DA REPÚBLICA decreta:", "LEI-40-", "misprinted"),
    ],
)
def test_what_is_not_known_is_said(above, starts, says):
    document = one(f"{above}\n{BODY}")
    assert document.info.document_id.startswith(starts) and says in doubts(document.info)
    assert [chunk.article for chunk in document.chunks if chunk.article] == ["1", "2"]


@pytest.mark.parametrize(
    ("kind", "stated", "expected"),
    [
        ("LEI", {"jurisdiction": "Rio Manso/MG"}, "RIO-MANSO-LEI"),
        ("LEI", {"jurisdiction": "goiás"}, "GO-LEI"),
        ("LEI", {"jurisdiction": "sp"}, "SP-LEI"),
        ("LEI", {"jurisdiction": "Município de São Paulo"}, "SAO-PAULO-LEI"),
        ("LEI", {"jurisdiction": "federal", "issuer": "ANEEL"}, "LEI"),
        ("PORTARIA", {"issuer": "Banco Central do Brasil"}, "BCB-PORTARIA"),
        ("PORTARIA", {"jurisdiction": "AC", "issuer": "Sefaz"}, "AC-SEFAZ-PORTARIA"),
    ],
)
def test_the_user_may_state_it(kind, stated, expected):
    [parsed] = parse_spans(Reading(lines_of(f"{kind} {DATED}\n{BODY}")), "x", Labels(**stated))
    assert (parsed.info.document_id, doubts(parsed.info)) == (f"{expected}-40-2020", "")


def test_a_statement_against_the_text_is_followed_with_a_warning():
    [parsed] = parse_spans(Reading(lines_of(MAYOR + BODY)), "x", Labels(jurisdiction="AC"))
    assert parsed.info.document_id == "AC-LEI-40-2020" and "points to RIO-MANSO" in doubts(parsed.info)


@pytest.mark.parametrize("typed", ["São Paulo", "municipal", "Estado de Rio Manso", "--"])
def test_an_unclear_jurisdiction_is_refused(typed):
    with pytest.raises(UsageError, match="jurisdiction"):
        parse_spans(Reading(lines_of(MAYOR + BODY)), "x", Labels(jurisdiction=typed))


def test_a_town_cites_and_repeals_its_own_acts_under_its_own_prefix():
    document = one(
        f"{MAYOR}Art. 1º Valem a Lei nº 12, de 2019, a Lei nº 8.429, de 1992, a Lei Federal nº 7, "
        f"de 2019, e a "
        "Lei Estadual nº 9, de 2019. (Redação dada pela Lei nº 55, de 2021)\n"
        "Art. 2º Fica revogada a Lei Municipal nº 13/2019."
    )
    first = by_id(document)["ART-1"]
    assert first.mentions == ["RIO-MANSO-LEI-12-2019", "LEI-8429-1992", "LEI-7-2019"]
    assert first.notes[0].act == "RIO-MANSO-LEI-55-2021"
    assert [effect.target_document for effect in find_effects(document)] == ["RIO-MANSO-LEI-13-2019"]


LISTED = (
    "Art. 1º A banca tem:\nI - toldo;\nII - lixeira.\n§ 1º É azul.\n§ 2º É limpa.\n{}\nArt. 2º Abre cedo."
)
WHOLE = {"ART-1", "ART-1#INC-I", "ART-1#INC-II", "ART-1#PAR-1", "ART-1#PAR-2"}


@pytest.mark.parametrize(
    ("note", "revoked"),
    [
        ("- § 2º revogado pela Lei nº 55, de 02/02/2021.", {"ART-1#PAR-2"}),
        ("Revogado pela Lei nº 55/2021.", {"ART-1#PAR-2"}),
        ("(revogado pela Lei nº 55/2021)", {"ART-1#PAR-2"}),
        ("Obs.: Inciso I revogado pela Lei nº 55/2021.", {"ART-1#INC-I"}),
        ("- Incisos I e II revogados pela Lei nº 55/2021.", {"ART-1#INC-I", "ART-1#INC-II"}),
        ("* Artigo revogado pela Lei nº 55/2021.", WHOLE),
        ("(Artigo 1º revogado pelo Decreto nº 55/2021)", WHOLE),
        ("- § 3º revogado pela Lei nº 55/2021.", set()),
        ("- § 2º com redação dada pela Lei nº 55/2021.", set()),
        ("- Parágrafo revogado em parte pela Lei nº 55/2021.", set()),
        ("Revogado pelo fiscal o alvará, a banca fecha em 2 dias.", set()),
        ("§§ 3º a 5º: Revogados.", {"ART-1#PAR-3"}),
        ("Parágrafos terceiro e quarto (Revogados)", {"ART-1#PAR-2#TXT-1"}),
    ],
)
def test_a_repeal_note_reaches_what_it_names_and_no_more(note, revoked):
    chunks = by_id(act(LISTED.format(note)))
    assert {span for span, chunk in chunks.items() if chunk.status != "in_force"} == revoked


@pytest.mark.parametrize(
    "line", ["Arts. 2º a 3º - Revogados", "Art. 2º ao Art. 3º [Revogados]", "- Artigos 2º e 3º "
     "revogados pela Lei nº 5/2021."]
)  # fmt: skip
def test_a_range_under_the_articles_repeals_them(line):
    chunks = by_id(act(f"Art. 1º Abre.\nArt. 2º Fecha.\nArt. 3º Varre.\n{line}\nArt. 4º Lava."))
    assert [span for span, chunk in chunks.items() if chunk.status == "in_force"] == ["ART-1", "ART-4"]


@pytest.mark.parametrize(
    ("note", "by"),
    [
        ("Esta Lei foi revogada pela Lei nº 55, de 2021.", "RIO-MANSO-LEI-55-2021"),
        ("[Revogada totalmente pelo art. 9º da Lei nº 55/2021]", "RIO-MANSO-LEI-55-2021"),
        ("Situação: Revogada", None),
        ("Revogado(a) parcialmente pelo(a) Lei nº 55, de 2021", False),
        ("Revoga a Lei nº 5, de 2019.", False),
        ("Situação: Não consta revogação expressa", False),
    ],
)
def test_a_note_under_the_epigraph_may_repeal_the_whole_act(note, by):
    document = one(MAYOR.replace("\n", f"\n{note}\n", 1) + BODY)
    assert by_id(document)["ART-1"].status == ("in_force" if by is False else "revoked")
    repeal = read_calendar(document).repealed_by
    assert (repeal and repeal.act) == (by or None)


def origins(document):
    return {chunk.span_id: chunk.origin_reference for chunk in document.chunks if chunk.is_external_material}


@pytest.mark.parametrize(
    "clause",
    [
        "Fica alterado o art. 9º da Lei nº 80.000, de 2010.",
        "O art. 9º da Lei nº 80.000, de 2010, fica modificado da seguinte forma:",
        "Altera o artigo 9º da Lei nº 80.000/2010, nos termos abaixo:",
    ],
)
def test_new_wording_needs_no_quotation_marks(clause):
    document = act(f"Art. 1º {clause}\nArt. 9º A banca é azul.\nArt. 2º Esta Lei entra em vigor hoje.")
    assert origins(document) == {"ART-1#CIT-1#ART-9": "LEI-80000-2010"}


@pytest.mark.parametrize(
    ("ementa", "target"),
    [
        ("Altera a Lei nº 5, de 2010, que institui o Código de Feiras.", "RIO-MANSO-LEI-5-2010"),
        ("Altera o Código de Feiras (Lei nº 5/2010).", "RIO-MANSO-LEI-5-2010"),
        ("Altera o Código de Feiras e revoga a Lei nº 5, de 2010.", None),
    ],
)
def test_a_title_means_the_act_that_the_ementa_gives_it_to(ementa, target):
    clause = "Art. 1º O art. 9º do Código de Feiras passa a vigorar assim redigido:\n“Art. 9º Abre.”"
    document = one(MAYOR.replace("\n", f"\n{ementa}\n", 1) + clause)
    assert origins(document) == {"ART-1#CIT-1#ART-9": target}
    assert ("block_without_target" in {finding.kind for finding in document.info.findings}) == (not target)


@pytest.mark.parametrize(
    ("clause", "quoted"),
    [
        ("O Anexo V da Lei nº 80.000, de 2010, passa a vigorar conforme o Anexo II desta Lei.", ["II"]),
        ("Os Anexos da Lei nº 80.000, de 2010, são substituídos pelos Anexos I a III "
         "desta Lei.", ["I", "II", "III"]),
        ("Fica alterado o Anexo III da Lei nº 80.000, de 2010.", ["III"]),
        ("Ficam acrescidos à carreira da Lei nº 80.000, de 2010, os cargos do Anexo I desta Lei.", []),
        ("O valor do Anexo I da Lei nº 80.000, de 2010, é pago como diz o Anexo I desta Lei.", []),
    ],
)  # fmt: skip
def test_an_annex_is_another_acts_when_a_clause_says_so(clause, quoted):
    annexes = "".join(f"ANEXO {number}\nA taxa é de dez reais.\n" for number in ("I", "II", "III"))
    document = act(f"Art. 1º {clause}", annexes)
    assert origins(document) == {f"ANEXO-{number}#TXT-1": "LEI-80000-2010" for number in quoted}


def test_a_bills_reasons_and_the_laws_it_cites_are_not_its_articles():
    document = one(
        f"PROJETO DE LEI Nº 9, DE 2020\nO Congresso Nacional decreta:\n{BODY}\nJustificativa\n"
        "Diz a Constituição Federal:\nArt. 3º São objetivos.\nLEGISLAÇÃO CITADA\n"
        "LEI Nº 80.000, DE 2 DE MAIO DE 2010\nO PRESIDENTE DA REPÚBLICA decreta:\nArt. 1º Há feiras."
    )
    assert [chunk.article for chunk in document.chunks if chunk.article] == ["1", "2"]
    assert origins(document)["JUSTIFICACAO#CIT-1#ART-3"] == "CF-1988"


@pytest.mark.parametrize(
    ("line", "span", "warned"),
    [
        ("Artigo Dez - Fecha.", "ART-10", False),
        ("Parágrafo vigésimo terceiro: Fecha.", "ART-9#PAR-23", False),
        ("Inciso I - fecha.", "ART-9#INC-I", False),
        ("9.1 A banca fecha.", "ART-9#ITE-9.1", False),
        ("Art. 1O. Fecha.", "ART-10", True),
        ("Aritgo 10 - Fecha.", "ART-10", True),
        ("$ 1º Fecha.", "ART-9#PAR-1", True),
        ("Ar. 12. Fecha.", "ART-9", False),
        ("Até 10 Bancas cabem.", "ART-9", False),
        ("Artigo segundo o qual se fecha.", "ART-9", False),
    ],
)
def test_labels_in_words_and_misprinted(line, span, warned):
    document = act(f"Art. 9º Abre.\n{line}")
    assert (list(by_id(document))[-1], "misprint" in doubts(document.info)) == (span, warned)


@pytest.mark.parametrize(
    ("head", "tail", "joined"),
    [
        ("o guarda-", "roupa", "o guarda-roupa"),
        ("o dia-a-", "dia", "o dia-a-dia"),
        ("o ex-", "servidor", "o ex-servidor"),
        ("a ex-", "tração", "a extração"),
        ("o super-", "herói", "o super-herói"),
        ("a micro-", "empresa", "a microempresa"),
        ("tempestiva-", "mente", "tempestivamente"),
        ("o preca-", "tório", "o precatório"),
    ],
)
def test_a_compound_keeps_its_own_hyphen(head, tail, joined):
    assert join_lines([Line(head), Line(tail, starts_paragraph=False)])[0].text == joined


@pytest.mark.parametrize(
    ("now", "caption", "expected"),
    [
        ("(Revogado pela Lei nº 55, de 2021.)", "Dispositivo revogado:", ["revoked", "superseded"]),
        (
            "Fecha tarde. (Redação dada pela Lei nº 55, de 2021)",
            "Redação anterior:",
            ["in_force", "superseded"],
        ),
    ],
)
def test_a_former_wording_quoted_below_a_provision_is_not_in_force(now, caption, expected):
    document = act(f"Art. 1º Abre.\nArt. 2º {now}\n{caption}\n“Art. 2º Fecha cedo.”\nArt. 3º Varre.")
    assert [chunk.status for chunk in by_id(document).values() if chunk.article == "2"] == expected
    assert by_id(document)["ART-3"].status == "in_force"


@pytest.mark.parametrize(
    ("clause", "owner"),
    [
        ("Fica alterado o Anexo da Lei nº 9.000, de 2019.", "LEI-9000-2019"),
        ("A taxa segue o Anexo da Lei nº 9.000, de 2019, alterado pela Lei nº 9.001, de 2019.", None),
        ("A taxa passa a ser a constante do Anexo, observada a Lei nº 9.000, de 2019.", None),
    ],
)
def test_an_annex_is_not_given_to_an_act_that_is_only_mentioned(clause, owner):
    document = act(f"Art. 1º {clause}\nBrasília, 2 de maio de 2020.\nJOÃO SÁ\nANEXO\nBanca grande: R$ 20,00")
    assert document.chunks[-1].origin_reference == owner
