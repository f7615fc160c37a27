import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legal_assets.caselaw import Analysis, BadRecord, holds_decisions, read_decisions
from legal_assets.caselaw.identity import case_key, judge_key, panel_key
from legal_assets.core.located import InputFile
from legal_assets.readers import sniff
from legal_assets.references import find_references
from legal_assets.settings import Settings
from legal_assets_tests.decisions import acordao, jsonl, read_one, read_text
from legal_assets_tests.shared import shared_path

MAPPED = {"fields": {"n_autos": "numero", "resumo": "ementa", "quem": "relator"}}
MAPPED_CSV = "n_autos;resumo;quem\nREsp 1.234/SP;CIVIL. Recurso provido.;Ministra ANA PRADO (1118)\n"


def real(tmp_path, relative):
    source = shared_path(f"corpus/caselaw/{relative}")
    path = tmp_path / source.name.removesuffix(".gz")
    path.write_bytes(gzip.decompress(source.read_bytes()) if source.suffix == ".gz" else source.read_bytes())
    file = InputFile(path.name, path)
    assert holds_decisions(file, sniff(file), Settings().caselaw)
    return {document.info.document_id: document for document in read_decisions(file, sniff(file), Settings())}


@pytest.mark.parametrize(
    ("name", "text", "caselaw", "expected"),
    [
        ("a.json", json.dumps([acordao()]), {}, True),
        ("a.jsonl", "{broken\n" + jsonl([acordao()]), {}, True),
        ("a.csv", MAPPED_CSV, MAPPED, True),
        ("a.csv", MAPPED_CSV, {}, False),
        ("a.jsonl", jsonl([{"_id": "1", "title": "REsp 1", "text": "Recurso provido."}]), {}, False),
        (
            "a.jsonl",
            jsonl([{"numero": 8078, "ementa": "Dispõe sobre o consumidor.", "orgao": "MJ"}]),
            {},
            False,
        ),
        ("a.html", "<html><body><p>LEI Nº 1, DE 2 DE MAIO DE 2000</p></body></html>", {}, False),
    ],
)
def test_which_files_hold_decisions(tmp_path, name, text, caselaw, expected):
    file = InputFile(name, tmp_path / name)
    file.path.write_text(text, encoding="utf-8")
    assert holds_decisions(file, sniff(file), Settings(caselaw=caselaw).caselaw) is expected


def test_mapped_columns_give_the_citation():
    [document] = read_text("a.csv", MAPPED_CSV, caselaw=MAPPED)
    assert document.info.title == "STJ, REsp 1.234/SP, Rel. Min. Ana Prado"


BARE = {"classe": "HC", "numero": "1234", "ementa": "PENAL. Ordem concedida."}
FROM_A_TRT = "0001234-56.2028.5.04.0011"


@pytest.mark.parametrize(
    ("fields", "default", "court"),
    [
        ({"tribunal": "Tribunal Superior do Trabalho", "numero": FROM_A_TRT}, None, "TST"),
        ({"tribunal": "TRIBUNAL DE CONTAS DA UNIÃO"}, "STJ", "TCU"),
        ({"tribunal": "Tribunal de Justiça do Estado de Mato Grosso do Sul"}, None, "TJMS"),
        ({"tribunal": "Tribunal de Justiça do Distrito Federal e dos Territórios"}, None, "TJDFT"),
        ({"tribunal": "Tribunal de Justiça Militar de Minas Gerais"}, None, "TJMMG"),
        ({"tribunal": "Tribunal Regional do Trabalho da 15ª Região"}, None, "TRT15"),
        ({"tribunal": "Tribunal Regional Eleitoral do Pará"}, None, "TREPA"),
        ({"tribunal": "Tribunal de Contas do Estado do Paraná"}, None, "TCEPR"),
        ({"tribunal": "TRF - 4ª Região"}, None, "TRF4"),
        ({"tribunal": "tj-sp"}, None, "TJSP"),
        ({"tribunal": "CADE"}, None, "CADE"),
        ({"tribunal": "Tribunal de Justiça", "numero": "1001234-56.2020.8.26.0100"}, None, "TJSP"),
        ({"numero": f"TST-RR-{FROM_A_TRT}"}, None, "TST"),
        ({"numero": "0600123-45.2020.6.00.0000"}, None, "TSE"),
        ({"numeroRegistro": "202201731434"}, "TJSP", "STJ"),
        ({"classe": "AgRg no RE"}, None, "STF"),
        ({"siglaClasse": "HC", "nomeOrgaoJulgador": "SEXTA TURMA", "ministroRelator": "ANA"}, None, "STJ"),
        ({}, "TJBA", "TJBA"),
        ({}, None, None),
        ({"tribunal": "Tribunal de Justiça"}, "STJ", None),
        ({"tribunal": "Tribunal Marítimo", "numero": FROM_A_TRT}, "STJ", None),
        ({"enunciado": "Cabe recurso.", "tribunal": "Tribunal Superior Eleitoral"}, None, "TSE"),
        ({"enunciado": "Cabe recurso."}, None, None),
    ],
)
def test_the_court_is_stated_or_evident_or_set_and_never_assumed(fields, default, court):
    [found] = read_text("a.jsonl", jsonl([BARE | fields]), caselaw={"default_tribunal": default})
    if court is None:
        assert "is unknown" in found.cause
    else:
        assert found.chunks[0].decision.tribunal == court
        assert found.info.document_id.startswith(f"{court}-") and found.info.title.startswith(f"{court}, ")


@pytest.mark.parametrize(
    ("kind", "expected"), [("sumulas", "STF-SUMULA-1"), ("Súmulas Vinculantes", "STF-SV-1")]
)
def test_a_court_named_once_for_the_whole_file(kind, expected):
    sumulas = {"1": {"numero": 1, "enunciado": "Cabe recurso."}}
    file = {"_meta": {"tribunal": "STF", "tipo": kind}, "sumulas": sumulas}
    [document] = read_text("a.json", json.dumps(file))
    assert document.info.document_id == expected


@pytest.mark.parametrize("above", ["", "sep=;\n", "Julgados de 2020;;;\n\n"])
@pytest.mark.parametrize("numero", ["1584465.0", "1,584,465", "1.584.465"])
def test_a_table_as_a_spreadsheet_saves_it(above, numero):
    table = f"{above}Classe;Número;Data do Julgamento;Ementa\n"
    table += f"REsp;{numero};13/11/2018;CIVIL.<br>Recurso provido.\n"
    [document] = read_text("a.csv", table)
    assert (document.info.document_id, document.text) == (
        "STJ-RESP-1584465-20181113",
        "CIVIL. Recurso provido.",
    )


def test_a_date_that_is_not_understood_is_reported_and_not_guessed():
    document = read_one(acordao(dataDecisao="03/13/2020"))
    assert document.info.date is None and "03/13/2020" in document.info.findings[0].detail


def test_bad_records_are_reported_and_the_rest_kept():
    text = (
        jsonl([acordao(1), acordao("s/n"), acordao(3, ementa=None), [1]]) + "{broken\n" + jsonl([acordao(6)])
    )
    found = read_text("a.jsonl", text)
    assert [one.where for one in found if isinstance(one, BadRecord)] == [f"line {n}" for n in (2, 3, 4, 5)]
    assert [one.chunks[0].decision.numero for one in found if not isinstance(one, BadRecord)] == ["1", "6"]


def test_a_json_file_cut_short_keeps_the_records_before_the_cut():
    bad, document = read_text("a.json", json.dumps([acordao(1), acordao(2)])[:-40])
    assert (bad.where, document.info.document_id) == ("record 2", "STJ-RESP-1-20200310")


def test_a_first_hand_copy_wins_over_a_longer_second_hand_one():
    quoted = acordao(
        ementa="CIVIL. " * 99, numeroProcesso="0001", dataDecisao="10/03/2020", _secondHand="True"
    )
    assert read_one(quoted).info.edition == "fragment"
    [document] = read_text("a.jsonl", jsonl([quoted, acordao(), quoted]))
    assert (document.info.edition, document.chunks[0].decision.second_hand) == ("original", False)


@pytest.mark.parametrize(
    "other", [{"siglaClasse": "EDcl no REsp"}, {"dataDecisao": "20200311"}, {"tribunal": "STF"}]
)
def test_other_decisions_under_one_number_are_kept_apart(other):
    assert len(read_text("a.jsonl", jsonl([acordao(), acordao(**other)]))) == 2


@pytest.mark.parametrize(
    ("key", "spellings"),
    [
        (panel_key, ["3a Turma", "3ª T.", "T3", "T3 - TERCEIRA TURMA", "terceira turma do STJ"]),
        (panel_key, ["PRIMEIRA SECAO", "1ª Seção", "S1"]),
        (judge_key, ["Ministra NANCY ANDRIGHI (1118)", "Rel. Min. Nancy Andrighi", "nancy  andrighi"]),
    ],
)
def test_usual_spellings_share_a_key(key, spellings):
    assert len(set(map(key, spellings))) == 1


def test_a_scon_page_that_turns_double_encoded(tmp_path):
    documents = real(tmp_path, "stj/original/scon_vitorhugo_result_page_acordao.html.gz")
    assert len(documents) == 50
    assert all(d.chunks[0].decision.orgao and "Ã§" not in d.text for d in documents.values())
    assert documents["STJ-EDCL-RESP-1829821-20201117"].info.title == (
        "STJ, EDcl no REsp 1.829.821/SP, Rel. Min. Nancy Andrighi, Terceira Turma, j. 17/11/2020"
    )


def test_a_full_text_pdf_has_its_own_outcome_and_pages(tmp_path):
    document = real(tmp_path, "stj/inteiro_teor/AgInt_AREsp_1699129_PE.pdf")[
        "STJ-AGINT-ARESP-1699129-20201123"
    ]
    assert (document.chunks[0].decision.outcome, document.chunks[0].decision.uf) == ("desprovido", "PE")
    assert document.integrity_problem() is None
    assert [document.chunks[0].regions[0].page, document.chunks[-1].regions[-1].page] == [1, 10]


def test_a_cancelled_sumula_is_revoked_and_grounds_nothing(tmp_path):
    documents = real(tmp_path, "stj/reference/sumulas_stj.json.gz")
    live, cancelled = documents["STJ-SUMULA-7"], documents["STJ-SUMULA-61"]
    assert (live.chunks[0].status, len(live.info.details["criteria"])) == ("in_force", 1)
    assert (cancelled.chunks[0].status, cancelled.info.details.get("criteria")) == ("revoked", None)


def test_an_open_tema_is_not_shown_as_a_thesis():
    table = "tipoPrecedente,numeroPrecedente,situacao,questaoSubmetidaAJulgamento,teseFirmada\n"
    [document] = read_text(
        "t.csv", table + "Tema,9,Afetado,Definir se a fiança exige a anuência do cônjuge.,\n"
    )
    assert (document.info.document_id, document.chunks[0].status) == ("STJ-TEMA-9", "unknown")
    assert "sem tese firmada" in document.text and "criteria" not in document.info.details


PIECES = st.sampled_from(
    [
        *(
            "EMENTA",
            "DECISÃO",
            "ACÓRDÃO",
            "Vistos.",
            "Ante o exposto,",
            "julgo procedente",
            "nego provimento",
            "1.",
        ),
        *(
            "DANO MORAL.",
            "NÃO OCORRÊNCIA.",
            "configura dano moral",
            "art. 14 do CDC",
            "Tese de julgamento:",
            " - ",
        ),
        *(
            "vencido o Sr. Ministro",
            "“",
            "”",
            '"',
            "(",
            ")",
            ":",
            "\n",
            "\n\n",
            "İ",
            "ß",
            "😀",
            "x" * 1300,
            ".",
        ),
    ]
)
PROSE = st.lists(PIECES | st.text(max_size=6), min_size=1, max_size=30).map(" ".join)


@settings(max_examples=150)
@given(
    st.dictionaries(st.sampled_from(["ementa", "decisao", "inteiroTeor", "teseJuridica"]), PROSE, min_size=1)
)
def test_any_text_is_tiled_and_every_offset_falls_inside_it(fields):
    document = read_one(acordao(**fields))
    if not isinstance(document, BadRecord):
        assert document.integrity_problem() is None
        assert all(len(chunk.text) <= 1500 for chunk in document.chunks)
        analysis = Analysis.model_validate(document.info.details)
        proofs = [one.proof for one in [*analysis.criteria, *analysis.provisions, *analysis.dissents]]
        assert all(0 <= start < end <= len(document.text) for start, end in proofs)


@pytest.mark.parametrize(
    ("classe", "cited"),
    [("ADI", "ADI 4.277"), ("Ação Direta de Inconstitucionalidade", "ADI 4277"), ("ARE", "ARE 4.277")],
)
def test_a_decision_has_one_key_held_or_cited(classe, cited):
    held = read_one(acordao(4277, siglaClasse=classe, tribunal="STF"))
    [reference] = find_references(f"Ver a {cited} do STF.")
    case = reference.case
    assert held.info.document_id == f"{case_key(case.tribunal, case.classe, case.numero)}-20200310"


SIGNED = "Documento eletrônico assinado por ANA PRADO LIMA, {}, na forma.\nData e Hora: 19/03/2026, às 14:54"


@pytest.mark.parametrize(
    ("form", "foot", "relator", "date"),
    [
        ("DECISÃO", SIGNED.format("Juíza Federal Convocada"), "ANA PRADO LIMA", "2026-03-19"),
        ("DECISÃO", SIGNED.format("Técnica Judiciária"), None, "2026-03-19"),
        ("ACÓRDÃO", SIGNED.format("Desembargadora Federal Presidente"), None, "2026-03-19"),
        ("ACÓRDÃO", SIGNED.format("Desembargadora Federal Relatora"), "ANA PRADO LIMA", "2026-03-19"),
        (
            "SENTENÇA",
            "Documento assinado digitalmente pelo(a) JUIZ FEDERAL, RUI COSTA em 16/11/2011, com base na lei.",
            *("RUI COSTA", "2011-11-16"),
        ),
        ("DECISÃO", "Cito o julgado do Relator Rui Costa, de 10/03/2020.", None, None),
    ],
)
def test_the_judge_and_the_day_are_read_from_the_signature(form, foot, relator, date):
    text = (
        f"Apelação Cível Nº 5000521-53.2022.4.04.7140/RS\n{form}\nTrata-se de apelo. Nego provimento.\n{foot}"
    )
    decision = read_one({"numero": "5000521-53.2022.4.04.7140", "full_text": text}).chunks[0].decision
    assert (decision.relator, decision.date) == (relator, date)
