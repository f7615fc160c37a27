"""The right authority on the right side, by the real stance model, for either party."""

import io

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legal_assets.core.errors import UsageError
from legal_assets.interfaces.writing import draft_as_docx
from legal_assets.query.corpus import Corpus
from legal_assets.query.reader import Reader
from legal_assets_tests.decisions import FATOS, PERGUNTA, acordao, hold_decisions, sentenca
from legal_assets_tests.homes import hold_text, lexical_home

HARBOUR = "O veleiro afundou na marina durante a noite"
LIABLE = "A marina responde pelo naufrágio do veleiro atracado"
ASKED = "A marina responde pelo naufrágio do veleiro?"
LAW = """LEI Nº 99.400, DE 5 DE MAIO DE 2010
Art. 1º O dono da marina guarda os barcos atracados. (Redação dada pela Lei nº 99.401, de 2012)
Art. 2º (Revogado pela Lei nº 99.401, de 2012)"""
BASIS = "nos termos dos arts. 1º e 2º da Lei 99.400/2010"
AWARDS = (1000, 2000, 3000, 4000, 9000)


def statement(tribunal, numero, enunciado, **fields):
    return {"tribunal": tribunal, "numero": numero, "enunciado": enunciado, "data": "10/03/2015", **fields}


def ruling(numero, dispositivo):
    reasons = "O cancelamento do voo gera dano moral ao passageiro, e a ré deve reparar o dano moral."
    return sentenca(numero, reasons, dispositivo)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("home"))
    pays = "JULGO PROCEDENTE o pedido para condenar a ré a pagar R$ {},00 por danos morais."
    cites = "CIVIL. MARINA. 1. {} a Súmula 1 do STJ ao caso do barco. 2. Recurso especial desprovido."
    rows = [
        statement("STJ", 1, f"{LIABLE}, {BASIS}."),
        statement("STF", 2, f"{LIABLE}.", tipo="Súmula Vinculante"),
        statement("TJSP", 3, "A marina não responde pelo naufrágio do veleiro atracado.", data=""),
        statement("STJ", 4, f"{LIABLE} em qualquer caso.", status="cancelada"),
        {"numero": 5, "titulo": f"{LIABLE}?", "repercussao": "Há", "tese": ""},
        statement("STJ", 6, "É vedada a cobrança de taxa de farol do pescador artesanal."),
        statement("TJRJ", 8, "É vedada a cobrança de taxa de farol do pescador artesanal. (Lei 9/1990)"),
        statement("STJ", 7, "Não incide imposto de renda sobre o prêmio de regata."),
        acordao(11, ementa=cites.format("Aplica-se")),
        acordao(12, ementa=cites.format("Não se aplica")),
        acordao(13, ementa=cites.format("Aplica-se"), dataDecisao="20100310"),
        *(ruling(number, pays.format(award)) for number, award in enumerate(AWARDS, 1)),
        ruling(6, "JULGO IMPROCEDENTE o pedido."),
        ruling(7, "HOMOLOGO o acordo."),
    ]
    hold_decisions(home, rows)
    hold_text(home, "lei.txt", LAW)
    return Corpus(Reader(home))


@pytest.fixture(scope="module")
def chain(corpus):
    return corpus.argue(HARBOUR, ASKED)


def sides(chain):
    return [(one.document_id, one.stance) for one in chain.authorities]


def test_authorities_come_by_how_they_bind_each_on_its_side(chain):
    assert sides(chain) == [
        ("STF-SV-2", "favoravel"),
        ("STJ-SUMULA-1", "favoravel"),
        ("TJSP-SUMULA-3", "contraria"),
    ]
    assert [one.binding.rpartition(", ")[2] for one in chain.authorities] == ["II)", "IV)", "V)"]
    assert chain.anchor_decision.document_id == "STF-SV-2"
    assert chain.counter_arguments[0].decisions[0].document_id == "TJSP-SUMULA-3"


def test_what_is_cancelled_or_pending_is_only_related_and_an_undated_mark_is_unchecked(chain):
    statuses = {one.document_id: one.status for one in [*chain.authorities, *chain.related]}
    assert (statuses["STJ-SUMULA-4"], statuses["STF-TEMA-5"]) == ("revoked", "pending")
    assert (statuses["STJ-SUMULA-1"], statuses["TJSP-SUMULA-3"]) == ("in_force", "unchecked")
    assert "Súmula 4" not in chain.draft and "Vigência não conferida" in chain.draft


def test_only_later_decisions_show_what_became_of_a_precedent(chain):
    treated = {one.kind: (one.decisions, one.example.processo) for one in chain.authorities[1].treatment}
    assert treated == {"seguiu": (1, "REsp 11"), "distinguiu": (1, "REsp 12")}


@settings(max_examples=6)
@given(
    st.sampled_from(
        [
            ("A marina {}responde pelo naufrágio do veleiro?", "STF-SV-2", "favoravel"),
            ("O município {}pode cobrar taxa de farol do pescador artesanal?", "STJ-SUMULA-6", "contraria"),
            ("O prêmio de regata {}é isento de imposto de renda?", "STJ-SUMULA-7", "favoravel"),
        ]
    ),
    st.sampled_from(["", "O cliente procurou o escritório ontem"]),
)
def test_the_opposite_thesis_gives_the_mirror_image(corpus, case, fatos):
    wording, leading, stance = case
    ours, theirs = (
        corpus.argue(fatos, wording.format("")),
        corpus.argue(fatos, wording.format("não "), lado="reu"),
    )
    opposite = {"favoravel": "contraria", "contraria": "favoravel"}
    assert sides(ours)[0] == (leading, stance)
    assert sides(theirs) == [(document_id, opposite[side]) for document_id, side in sides(ours)]


def test_the_draft_quotes_the_law_in_force_and_both_sides_and_passes_verify(corpus, chain):
    ours, _, theirs = chain.draft.partition("PARTE CONTRÁRIA")
    assert "“Art. 1º O dono da marina guarda os barcos atracados.”" in ours and "Art. 2º" not in ours
    assert "Súmula Vinculante 2" in ours and "TJSP, Súmula 3" in theirs
    summary = corpus.verify(chain.draft).model_dump()["summary"]
    assert summary["quotations_confirmed"] == 4
    assert not {name for name, count in summary.items() if count} & {"mismatch", "not_found"}


def test_words_that_two_statements_share_are_quoted_once_and_both_are_cited(corpus):
    draft = corpus.argue("", "É vedado cobrar taxa de farol do pescador artesanal?").draft
    assert draft.count("É vedada a cobrança") == 1
    assert "(STJ, Súmula 6, de 10/03/2015)" in draft and "No mesmo sentido: TJRJ, Súmula 8." in draft


def test_the_word_file_holds_the_same_text_and_markup_stays_text(chain):
    draft = f"{chain.draft}\n\n<w:br/> & \x0b fim"
    paragraphs = docx.Document(io.BytesIO(draft_as_docx(draft))).paragraphs
    assert [one.text for one in paragraphs] == draft.replace("\x0b", " ").split("\n\n")
    assert paragraphs[0].style.name == "Heading 1"


@pytest.mark.parametrize(
    ("pergunta", "note"),
    [
        ("O veleiro pode ser dado em penhor?", "Não encontrei"),
        ("Qual a pena do naufrágio?", "não afirma uma tese"),
    ],
)
def test_with_nothing_on_point_there_is_no_strength_and_no_draft(corpus, pergunta, note):
    chain = corpus.argue(HARBOUR, pergunta)
    assert (chain.authorities, chain.overall_strength, chain.draft) == ([], None, "")
    assert any(note in one for one in chain.coverage.notes)


def test_without_the_stance_model_no_side_is_guessed(tmp_path):
    (tmp_path / "empty").mkdir()
    model = {"caselaw": {"stance_model": str(tmp_path / "empty")}, "model_cache": tmp_path / "models"}
    home = lexical_home(tmp_path / "home", **model)
    hold_decisions(home, [statement("STJ", 1, f"{LIABLE}.")])
    chain = Corpus(Reader(home)).argue(HARBOUR, ASKED)
    assert (chain.authorities, [one.document_id for one in chain.related]) == ([], ["STJ-SUMULA-1"])
    assert any("não está disponível" in note for note in chain.coverage.notes)


def test_the_outlook_counts_claims_for_the_asker_and_no_settlement(corpus):
    [ours], [theirs] = (corpus.argue(FATOS, PERGUNTA, lado=lado).outlook for lado in ("autor", "reu"))
    assert (ours.pedido, ours.wins, ours.n, theirs.wins, theirs.n) == ("dano_moral", 5, 6, 1, 6)
    assert dict(ours.award) == dict(theirs.award) == {"median": 3000, "p25": 2000, "p75": 4000, "n": 5}
    assert sorted(one.award for one in ours.rulings if one.granted) == list(AWARDS)


def test_what_is_excluded_is_in_no_evidence_and_no_count(corpus):
    excluir = ["0000001-11.2024.8.26.0100", "TJSP-00000021120248260100-20241105", "STJ-SUMULA-99"]
    chain = corpus.argue(FATOS, PERGUNTA, excluir=excluir)
    [outlook] = chain.outlook
    assert (outlook.n, outlook.success_rate, outlook.award.median) == (4, None, None)
    assert "São poucas" in outlook.note and "STJ-SUMULA-99" in chain.coverage.notes[-1]
    assert not any(f"TJSP-000000{number}" in chain.model_dump_json() for number in (1, 2))
    assert max(step.n for step in chain.argument_steps) == 4


def test_a_binding_statement_outside_the_filter_is_still_listed_as_related(corpus):
    chain = corpus.argue(HARBOUR, ASKED, tribunal="tjsp")
    assert sides(chain) == [("TJSP-SUMULA-3", "contraria")]
    assert (chain.related[0].document_id, chain.related[0].reason[:4]) == ("STF-SV-2", "Fora")
    assert [corpus.argue(FATOS, PERGUNTA, desde=day).outlook != [] for day in ("2024", "06/11/2024")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [("lado", "juiz"), ("desde", "ontem"), ("tribunal", "Corte de Haia"), ("excluir", "STJ-SUMULA-1")],
)
def test_a_wrong_argument_is_named(corpus, name, value):
    with pytest.raises(UsageError, match=f"^{name}"):
        corpus.argue(HARBOUR, ASKED, **{name: value})


def test_on_a_past_day_later_statements_are_no_authority(corpus):
    then = corpus.argue(HARBOUR, ASKED, as_of="01/01/2014")
    assert sides(then) == [("TJSP-SUMULA-3", "contraria")]
    assert corpus.replay(then.query_id)["same"]
