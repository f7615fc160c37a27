"""Whatever an act says, its dates can be read and its periods tile time."""

from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from legal_assets.core.held import Copy
from legal_assets.core.labels import Labels
from legal_assets.core.located import Reading
from legal_assets.portuguese.dates import times_named, typed_day
from legal_assets.readers.text import read_text
from legal_assets.statutes import OriginClassifier, classify_document, materialize, parse_spans
from legal_assets.statutes.effects import find_instructions
from legal_assets.statutes.effects.commencement import read_calendar
from legal_assets.statutes.notes.steps import read_steps
from legal_assets.timeline.facts import Change, Facts, OwnCopy
from legal_assets.timeline.periods import History

LABELS = st.sampled_from(
    ["Art. 1º", "Art. 2º", "Art. 2º-A.", "§ 1º", "§ 2º", "Parágrafo único.", "I -", "II -", "a)"]
)
WORDS = st.sampled_from(
    [
        *(
            "A feira abre.",
            "Há música:",
            "..........",
            "(VETADO)",
            "(Revogado)",
            "(NR)",
            "Vigência encerrada",
        ),
        *("(Redação dada pela Lei nº 99.402, de 2010)", "(Incluído pela Medida Provisória nº 901, de 2019)"),
        *("(Revogado pela Lei nº 99.403, de 31.2.2012)", "(Renumerado do § 2º pela Lei nº 99.404, de 2013)"),
        *(
            "(Promulgação partes vetadas)",
            "Esta Lei entra em vigor",
            "em 4999 anos",
            "em 31 de fevereiro de 2011,",
        ),
        *("exceto o art. 2º,", "90 dias após sua publicação", "produzindo efeitos:", "no 99º mês seguinte"),
        *("Fica revogado o art. 2º da Lei nº 99.401, de 2005,", "renumerando-se os demais", "R$ 10,00"),
    ]
)
BODY = st.lists(
    st.builds(lambda label, words: " ".join([label, *words]), LABELS, st.lists(WORDS, max_size=4)), max_size=8
)
CLAUSES = st.sampled_from(["", ", renumerando-se os demais", ", renumerando-se o atual § 1º para § 2º"])


def parsed(text):
    document = materialize(parse_spans(Reading(read_text(text, markdown=False)), "x")[-1])
    classify_document(document, OriginClassifier())
    info = document.info
    described = info.document_id, info.kind, info.title, info.date, info.edition, info.amended_through
    return document, Copy(
        info.document_id, *described, False, False, 0, 0, Labels(), "", "", "", "2026-01-01"
    )


@settings(max_examples=300)
@given(BODY, BODY, CLAUSES, st.sampled_from(["LEI Nº 99.402", "MEDIDA PROVISÓRIA Nº 901"]), st.dates())
def test_every_day_has_a_wording(own, quoted, clause, epigraph, day):
    law, law_copy = parsed(
        "\n".join(["LEI Nº 99.401, DE 10 DE MARÇO DE 2005", "Art. 1º A feira abre.", *own])
    )
    opening = (
        f"{epigraph}, DE 1º DE JUNHO DE 2010\nArt. 1º A Lei nº 99.401, de 2005, passa a vigorar "
        f"assim{clause}:\n“"
    )
    amending, by = parsed(opening + "\n".join(quoted) + "”\n" + "\n".join(own))
    calendar = read_calendar(amending)
    steps = [step for article in read_steps(law).values() for step in article]
    changes = [Change(by, effect) for effect in find_instructions(amending, calendar)]
    history = History(
        Facts(
            law_copy.document_id,
            OwnCopy(law_copy, read_calendar(law), steps),
            None,
            changes,
            {by.document_id: calendar},
        )
    )
    assert "ART-1" in history.periods
    for place in history.in_reading_order():
        assert history.on(min(day, date(9999, 1, 1)), place).shown.event.printed


@given(st.text("0123456789/-. deº marçoemant", max_size=30))
def test_any_typed_text_is_a_day_or_none(text):
    assert typed_day(text) is None or date(1800, 1, 1) <= typed_day(text) <= date(2099, 12, 31)
    assert all(text[one.start : one.end] for one in times_named(text))
