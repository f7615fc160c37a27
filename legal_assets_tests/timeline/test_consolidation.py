"""Merging amendments into an act, and what is made of that: `consolidate`, `timeline` and `diff`."""

import io

import docx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.interfaces.consolidated import as_file
from legal_assets_tests.market import MARKET, SUNDAYS, act, amending

GLOVES = amending(
    "LEI Nº 99.403, DE 2 DE MAIO DE 2012",
    "“Art. 2º ..........\n..........\nII - (revogado);\nIII - usar luvas.\n§ 1º ..........\n§ 2º A "
    "falta é multada.” (NR)\n"
    "“Art. 2º-A. A banca tem *toldo* & <b>placa</b>.”",
    clause=(
        "passa a vigorar com as seguintes alterações, renumerando-se o parágrafo único do art. 2º para § 1º"
    ),
)
NO_MEGAPHONE = act(
    "LEI Nº 99.404, DE 3 DE MARÇO DE 2015", "Art. 1º Fica revogado o art. 4º da Lei nº 99.401, de 2005."
)
ALL = [MARKET, SUNDAYS, GLOVES, NO_MEGAPHONE]


def articles(consolidation):
    return [
        (one.span_id, one.status, one.by) for one in consolidation.provisions if one.span_id.startswith("ART")
    ]


def texts(consolidation):
    return {one.span_id: one.text for one in consolidation.provisions if one.status == "in_force"}


def test_dots_keep_a_quoted_unit_replaces_or_inserts_and_a_repeal_removes(holding):
    made = holding(*ALL).consolidate("Lei 99.401")
    assert articles(made) == [
        ("ART-1", "in_force", "LEI-99402-2010"),
        ("ART-2", "in_force", None),
        ("ART-2#INC-I", "in_force", None),
        ("ART-2#INC-II", "revoked", "LEI-99403-2012"),
        ("ART-2#INC-III", "in_force", "LEI-99403-2012"),
        ("ART-2#PAR-1", "in_force", "LEI-99403-2012"),
        ("ART-2#PAR-2", "in_force", "LEI-99403-2012"),
        ("ART-2-A", "in_force", "LEI-99403-2012"),
        ("ART-3", "in_force", None),
        ("ART-4", "revoked", "LEI-99404-2015"),
        ("ART-5", "in_force", None),
    ]
    assert texts(made)["ART-2#PAR-1"] == "§ 1º O fiscal anota as faltas."
    assert texts(made)["ART-2#PAR-2"] == "§ 2º A falta é multada."
    assert made.unapplied == []


def test_before_any_amendment_it_is_the_first_publication(holding):
    assert texts(holding(*ALL).consolidate("LEI-99401-2005", "01/01/2009")) == texts(
        holding(MARKET).consolidate("lei 99401")
    )


def test_the_rest_move_down_for_a_new_sibling(holding):
    first = amending(
        "LEI Nº 99.405, DE 2 DE MAIO DE 2012",
        "“Art. 2º ..........\nI - lavar as mãos;\n..........”",
        clause="passa a vigorar acrescida do seguinte inciso I, renumerando-se os demais",
    )
    made = texts(holding(MARKET, first).consolidate("Lei 99.401"))
    assert [made[f"ART-2#INC-{n}"] for n in ("I", "II", "III")] == [
        "I - lavar as mãos;",
        "II - usar avental;",
        "III - varrer a calçada.",
    ]


def test_parts_left_out_with_no_dots_are_not_given_as_certain(holding):
    whole = amending("LEI Nº 99.405, DE 2 DE MAIO DE 2012", "“Art. 2º O feirante zela pela banca.” (NR)")
    made = articles(holding(MARKET, whole).consolidate("Lei 99.401"))
    assert [status for span, status, _ in made if span.startswith("ART-2#")] == ["unknown"] * 3


def test_what_does_not_fit_is_listed_and_not_guessed(holding):
    misfit = act(
        "LEI Nº 99.406, DE 2 DE MAIO DE 2012",
        "Art. 1º O art. 40 da Lei nº 99.401, de 2005, passa a vigorar com a seguinte redação:\n“Art. "
        "40. Há fila.” (NR)\n"
        "Art. 2º Fica revogado o § 7º do art. 3º da Lei nº 99.401, de 2005.",
    )
    made = holding(MARKET, misfit).consolidate("Lei 99.401")
    assert articles(made) == articles(holding(MARKET).consolidate("Lei 99.401"))
    assert sorted((one.by, one.reason.partition("não tem ")[2]) for one in made.unapplied) == [
        ("LEI-99406-2012", "art. 3º, § 7º."),
        ("LEI-99406-2012", "art. 40."),
    ]


def test_a_timeline(holding):
    corpus = holding(*ALL)
    old, new = corpus.timeline("art. 1º da Lei 99.401").wordings
    assert (old.status, old.valid_from, old.valid_to, old.by) == (
        "superseded",
        "2005-03-10",
        "2010-05-31",
        None,
    )
    assert (new.status, new.valid_from, new.valid_to, new.by) == (
        "in_force",
        "2010-06-01",
        None,
        "LEI-99402-2010",
    )
    assert [(one.change, one.text) for one in new.words[1:]] == [
        ("removed", "sábados."),
        ("added", "domingos."),
    ]
    assert [one.status for one in corpus.timeline("art. 4º da Lei 99.401").wordings] == [
        "superseded",
        "revoked",
    ]


def test_a_diff(holding):
    changes = holding(*ALL).diff("Lei 99.401", "01/01/2011", "2016-01-01").changes
    assert {one.span_id: (bool(one.before), bool(one.after)) for one in changes} == {
        **dict.fromkeys(["ART-2#INC-II", "ART-2#PAR-UNICO", "ART-4"], (True, False)),
        **dict.fromkeys(["ART-2#INC-III", "ART-2#PAR-1", "ART-2#PAR-2", "ART-2-A"], (False, True)),
    }


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda corpus: corpus.show("art. 1º da Lei 99.401", as_of="31/02/2020"),
            UsageError,
            "as_of: '31/02/2020'",
        ),
        (lambda corpus: corpus.search("feira", as_of="2020"), UsageError, "as_of: '2020'"),
        (lambda corpus: corpus.ask("Havia feira em 31/02/2020?"), UsageError, "question: 'em 31/02/2020'"),
        (
            lambda corpus: corpus.diff("Lei 99.401", "2020-01-01", "2019-01-01"),
            UsageError,
            "from: it is after",
        ),
        (lambda corpus: corpus.consolidate("Lei 12.345/2010"), NotFoundError, "is not held"),
        (lambda corpus: corpus.consolidate("art. 1º da Lei 99.401"), UsageError, "name the act alone"),
        (lambda corpus: corpus.timeline("Lei 99.401"), UsageError, "name one provision"),
        (lambda corpus: corpus.timeline("art. 77 da Lei 99.401"), NotFoundError, "não tem art. 77"),
    ],
)
def test_a_wrong_request_names_its_cause(holding, call, error, message):
    with pytest.raises(error, match=message):
        call(holding(MARKET))


def test_in_each_file_the_text_stays_text(holding):
    made = holding(*ALL).consolidate("Lei 99.401")
    assert rb"\*toldo\* \& \<b\>placa" in as_file(made, "md")
    assert b"*toldo* &amp; &lt;b&gt;placa" in as_file(made, "html")
    paragraphs = docx.Document(io.BytesIO(as_file(made, "docx"))).paragraphs
    [repealed] = [one for one in paragraphs if "megafone" in one.text]
    assert repealed.runs[0].font.strike
    assert "Lei nº 99.404/2015" in repealed.text


SAME_DAY = amending("LEI Nº 99.407, DE 1º DE JUNHO DE 2010", "“Art. 1º A feira abre às quintas.” (NR)")
_seen = {}


@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(st.permutations([*ALL, SAME_DAY]))
def test_the_order_of_arrival_changes_nothing(holding, acts):
    corpus = holding(*acts)
    made = [corpus.consolidate("Lei 99.401", f"{year}-07-01") for year in (2006, 2010, 2013, 2020)]
    lines = [corpus.timeline(f"{one} da Lei 99.401") for one in ("art. 1º", "art. 2º, § 1º,", "art. 4º")]
    assert texts(made[1])["ART-1"].endswith("quintas.")
    assert _seen.setdefault("first", [made, lines]) == [made, lines]


def test_a_change_of_words_is_listed_and_leaves_its_provision_in_doubt(holding):
    edit = act(
        "LEI Nº 99.406, DE 2 DE MAIO DE 2012",
        "Art. 1º Substitua-se, no art. 4º da Lei nº 99.401, de 2005, a expressão “megafone” por “apito”.\n"
        "Art. 2º Fica suprimido o art. 3º da Lei nº 99.401, de 2005.",
    )
    made = holding(MARKET, edit).consolidate("Lei 99.401")
    assert [status for span, status, _ in articles(made) if span in ("ART-3", "ART-4")] == [
        "revoked",
        "unknown",
    ]
    assert ["Substitua-se" in one.text for one in made.unapplied] == [True]
