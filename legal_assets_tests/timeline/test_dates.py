"""When a wording begins and ends."""

import pytest

from legal_assets_tests.market import COMPILED, MARKET, SUNDAYS, act, amending, on, read

SATURDAY, SUNDAY = "Art. 1º A feira abre aos sábados.", "Art. 1º A feira abre aos domingos."


@pytest.mark.parametrize(
    ("in_force", "eve", "first_day"),
    [
        ("entra em vigor na data de sua publicação.", "2010-05-31", "2010-06-01"),
        (
            "entra em vigor após decorridos 90 (noventa) dias de sua publicação oficial.",
            "2010-08-29",
            "2010-08-30",
        ),
        ("entrará em vigor em quinze dias.", "2010-06-15", "2010-06-16"),
        ("entra em vigor um ano após a data de sua publicação.", "2011-05-31", "2011-06-01"),
        ("entra em vigor em 1º de janeiro de 2012.", "2011-12-31", "2012-01-01"),
        (
            "entra em vigor no primeiro dia do quarto mês subsequente ao de sua publicação.",
            "2010-09-30",
            "2010-10-01",
        ),
        (
            "entra em vigor na data de sua publicação, produzindo efeitos a partir de 2/3/2011.",
            "2011-03-01",
            "2011-03-02",
        ),
        (
            "entra em vigor na data de sua publicação, com efeitos financeiros desde 2/3/2011.",
            "2010-05-31",
            "2010-06-01",
        ),
        (
            "entra em vigor:\nI - em 1º de julho de 2013, quanto ao art. 1º; e\n"
            "II - na data de sua publicação, quanto aos demais dispositivos.",
            *("2013-06-30", "2013-07-01"),
        ),
        (
            "entra em vigor em 1º de julho de 2013, exceto o art. 1º, que entra em vigor em 5/5/2011.",
            "2011-05-04",
            "2011-05-05",
        ),
        (None, "2010-07-15", "2010-07-16"),
    ],
)
def test_commencement(holding, in_force, eve, first_day):
    corpus = holding(MARKET, amending("LEI Nº 99.402, DE 1º DE JUNHO DE 2010", f"“{SUNDAY}” (NR)", in_force))
    before, after = on(corpus, "art. 1º", eve), on(corpus, "art. 1º", first_day)
    assert (before.status, before.text, before.valid_from, before.valid_to) == (
        "in_force",
        SATURDAY,
        "2005-03-10",
        eve,
    )
    assert (after.status, after.text, after.valid_from, after.valid_to) == (
        "in_force",
        SUNDAY,
        first_day,
        None,
    )


def test_the_period_runs_from_the_gazette(holding):
    printed = "Este texto não substitui o publicado no DOU de 14.3.2005"
    law = act(
        "LEI Nº 99.401, DE 10 DE MARÇO DE 2005",
        SATURDAY,
        "entra em vigor 10 dias após sua publicação.",
        printed,
    )
    waiting = on(holding(law), "art. 1º", "23/03/2005")
    assert (waiting.status, waiting.valid_from) == ("not_yet", "2005-03-24")
    assert waiting.citation.label.endswith("(ainda não vigente)")


def test_force_that_hangs_on_an_event_is_unknown(holding):
    in_force = "entra em vigor na data da instalação do conselho."
    chunk = on(
        holding(MARKET, amending("LEI Nº 99.402, DE 1º DE JUNHO DE 2010", f"“{SUNDAY}”", in_force)),
        "art. 1º",
        "2015-01-01",
    )
    assert chunk.status == "unknown"
    assert "instalação do conselho" in chunk.warnings[0]


def test_a_later_act_postpones_a_repeal(holding):
    repeal = act(
        "LEI Nº 99.410, DE 1º DE ABRIL DE 2011",
        "Art. 1º Revogam-se:\nI - o art. 4º da Lei nº 99.401, de 2005, na data de publicação desta Lei;\n"
        "II - a Lei nº 99.401, de 2005, após decorridos 2 (dois) anos da publicação oficial desta Lei.",
    )
    postponing = act(
        "LEI Nº 99.411, DE 5 DE MARÇO DE 2013",
        "Art. 1º O art. 1º da Lei nº 99.410, de 2011, passa a vigorar com a seguinte redação:\n“Art. "
        "1º ......\n"
        "......\nII - em 30 de dezembro de 2013:\na) a Lei nº 99.401, de 2005.” (NR)",
    )
    assert on(holding(MARKET, repeal), "art. 1º", "2013-06-01").status == "revoked"
    corpus = holding(MARKET, repeal, postponing)
    assert [on(corpus, "art. 1º", day).status for day in ("2013-12-29", "2013-12-30")] == [
        "in_force",
        "revoked",
    ]
    assert on(corpus, "art. 4º", "2011-04-01").status == "revoked"


def test_a_later_act_postpones_an_entry_into_force(holding):
    law = act("LEI Nº 99.401, DE 10 DE MARÇO DE 2005", SATURDAY, "entra em vigor em 1º de janeiro de 2006.")
    later = amending(
        "LEI Nº 99.402, DE 1º DE JUNHO DE 2005",
        "“Art. 2º Esta Lei entra em vigor em 1º de maio de 2007.” (NR)",
    )
    assert on(holding(law, later), "art. 1º", "2006-06-01").valid_from == "2007-05-01"


def test_repealing_the_repeal_revives_nothing_and_a_new_wording_does(holding):
    repeal = act(
        "LEI Nº 99.410, DE 1º DE ABRIL DE 2011", "Art. 1º Fica revogado o art. 4º da Lei nº 99.401, de 2005."
    )
    undone = act("LEI Nº 99.411, DE 1º DE ABRIL DE 2012", "Art. 1º Fica revogada a Lei nº 99.410, de 2011.")
    again = amending("LEI Nº 99.412, DE 1º DE ABRIL DE 2014", "“Art. 4º É proibido o apito.” (NR)")
    corpus = holding(MARKET, repeal, undone, again)
    assert on(corpus, "art. 4º", "2013-01-01").status == "revoked"
    assert read(corpus, "art. 4º", "2015-01-01") == ("in_force", "Art. 4º É proibido o apito.")


PROVISIONAL = amending(
    "MEDIDA PROVISÓRIA Nº 9.901, DE 12 DE NOVEMBRO DE 2019", f"“{SUNDAY}” (NR)\n“Art. 4º-A. Há música.”"
)


def test_a_medida_provisoria_holds_through_the_recess_and_then_nothing_held_says_what_did(holding):
    corpus = holding(MARKET, PROVISIONAL)
    assert read(corpus, "art. 1º", "2020-04-20") == ("in_force", SUNDAY)
    later = on(corpus, "art. 1º", "2021-01-01")
    assert (later.status, later.text) == ("unknown", SATURDAY)
    assert "convertida em lei ou caducou" in later.warnings[0]
    assert on(corpus, "art. 1º", None, "MP 9.901").status == "revoked"


def test_when_it_lapses_the_earlier_wording_returns(holding):
    corpus = holding(MARKET, PROVISIONAL.replace("2019\n", "2019\nVigência encerrada\n", 1))
    assert read(corpus, "art. 1º", "2020-06-01") == ("in_force", SATURDAY)
    inserted = on(corpus, "art. 4º-A", "2020-06-01")
    assert inserted.status == "revoked"
    assert "perdeu a eficácia" in inserted.warnings[0]


def test_its_conversion_keeps_only_what_it_takes_up(holding):
    law = amending("LEI Nº 99.420, DE 4 DE MAIO DE 2020", f"“{SUNDAY}” (NR)")
    corpus = holding(
        MARKET,
        PROVISIONAL,
        law.replace("2020\n", "2020\nConversão da Medida Provisória nº 9.901, de 2019\n", 1),
    )
    assert [read(corpus, "art. 1º", day) for day in ("2020-05-03", "2022-01-01")] == [
        ("in_force", SUNDAY)
    ] * 2
    assert [on(corpus, "art. 4º-A", day).status for day in ("2020-05-03", "2020-05-04")] == [
        "in_force",
        "revoked",
    ]


def test_an_amount_is_that_of_the_days_decree(holding):
    def decree(number, year, amount):
        return (
            f"DECRETO Nº {number}, DE 30 DE DEZEMBRO DE {year}\n"
            "Art. 1º Ficam atualizados os valores estabelecidos na Lei nº 99.401, de 2005, na forma "
            "do Anexo.\n"
            f"Art. 2º Este Decreto entra em vigor em 1º de janeiro de {year + 1}.\nBrasília, 30 de "
            f"dezembro de {year}.\n"
            f"ANEXO\nDISPOSITIVO | VALOR ATUALIZADO\ncaput do art. 3º | {amount} (por extenso)\n"
        )

    corpus = holding(MARKET, decree("99.501", 2021, "R$ 108,04"), decree("99.502", 2022, "R$ 1.114,41"))
    assert on(corpus, "art. 3º", "2021-12-31").amounts == []
    assert on(corpus, "art. 3º", "2022-12-31").amounts[0].current == "R$ 108,04"
    assert on(corpus, "art. 3º", None).model_dump()["amounts"] == [
        {"printed": "R$ 100,00", "current": "R$ 1.114,41", "by": "DEC-99502-2022", "from": "2023-01-01"}
    ]


@pytest.mark.parametrize(
    ("provision", "day", "status", "words"),
    [
        ("art. 1º", "2009-12-31", "in_force", "sábados"),
        ("art. 1º", "2010-09-01", "unknown", "sábados"),
        ("art. 1º", "2011-06-01", "in_force", "domingos"),
        ("art. 2º", "2008-01-01", "unknown", "deveres"),
        ("art. 2º, parágrafo único,", "2008-01-01", "in_force", "anota"),
        ("art. 2º, parágrafo único,", "2014-01-01", "superseded", "anota"),
        ("art. 2º, § 1º,", "2008-01-01", "not_yet", "anota"),
        ("art. 2º, § 2º,", "2014-01-01", "in_force", "multada"),
        ("art. 3º", "2005-06-01", "unknown", "VETADO"),
        ("art. 3º", "2007-01-01", "in_force", "mensal"),
        ("art. 4º", "2014-01-01", "in_force", "megafone"),
        ("art. 4º", "2017-01-01", "revoked", "megafone"),
    ],
)
def test_a_compiled_page_alone(holding, provision, day, status, words):
    chunk = on(holding(COMPILED), provision, day)
    assert chunk.status == status
    assert words in chunk.text


def test_a_year_alone_names_the_missing_act_and_holding_it_settles_the_day(holding):
    assert (
        "Lei nº 99.402/2010 não está no acervo" in on(holding(COMPILED), "art. 1º", "2010-09-01").warnings[0]
    )
    settled = on(holding(COMPILED, SUNDAYS), "art. 1º", "2010-09-01")
    assert (settled.status, settled.document_id, settled.valid_from) == (
        "in_force",
        "LEI-99401-2005",
        "2010-06-01",
    )


def test_a_struck_wording_is_shown_clean_on_its_days(holding):
    chunk = on(holding(COMPILED), "art. 4º", "2014-01-01")
    assert (chunk.text, chunk.struck) == ("Art. 4º É proibido o megafone.", [])


def test_the_first_publication_fills_what_the_compiled_page_leaves_out(holding):
    chunk = on(holding(COMPILED, MARKET), "art. 2º", "2008-01-01")
    assert (chunk.status, chunk.model_dump()["copy"]["edition"]) == ("in_force", "original")
