import pytest

from legal_assets.references import read_typed


@pytest.mark.parametrize(
    ("typed", "act", "span_id"),
    [
        ("art. 75, II da 14.133", "14133", "ART-75#INC-II"),
        ("14.133 art. 75 II", "14133", "ART-75#INC-II"),
        ("75, II da 14133/21", "14133", "ART-75#INC-II"),
        ("art 75 inc 2 lei 14133", "LEI-14133-2021", "ART-75#INC-II"),
        ("14.133 - art. 75 - II", "14133", "ART-75#INC-II"),
        ("art. 75, 2 da 14133", "14133", "ART-75#INC-II"),
        ("cf 108 i, e", "CF-1988", "ART-108#INC-I#ALI-e"),
        ("art 61 II j cp", "DL-2848-1940", "ART-61#INC-II#ALI-j"),
        ("art75 ii l14133", "14133", "ART-75#INC-II"),
        ("art. 1.048 da 13.105", "13105", "ART-1048"),
        ("art 5 lei 605", "605", "ART-5"),
        ("art 337 e do cp", "DL-2848-1940", "ART-337-E"),
        ("art 184a nllc", "LEI-14133-2021", "ART-184-A"),
        ("cc 186", "LEI-10406-2002", "ART-186"),
        ("cdc 14 p.u.", "LEI-8078-1990", "ART-14#PAR-UNICO"),
        ("artigo quinto lv constituicao", "CF-1988", "ART-5#INC-LV"),
        ("in seges 65/2021 art 5", "SEGES-IN-65-2021", "ART-5"),
        ("urn:lex:br:federal:decreto.lei:1940-12-07;2848!art337-5_par1u_inc2_ali2", "DL-2848-1940",
         "ART-337-E#PAR-UNICO#INC-II#ALI-b"),
    ],
)  # fmt: skip
def test_provisions(typed, act, span_id):
    [reference] = read_typed(typed)
    assert (reference.act_id or reference.act.number, reference.span_ids) == (act, [span_id])


def test_decisions_in_lower_case():
    assert [read_typed(typed)[0].case.classe for typed in ("resp 1584465", "re 590927", "sumula 7 stj")] == [
        "REsp", "RE", "Súmula",
    ]  # fmt: skip


def test_a_question_names_nothing():
    assert read_typed("dispensa de licitação por valor em 30 dias") == []
