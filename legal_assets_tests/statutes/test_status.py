import pytest

from legal_assets_tests.statutes.invented import CLOSING, act, by_id

REWORDED = "(Redação dada pela Lei nº 90.002, de 2021)"
REPEALED = "(Revogado pela Lei nº 90.002, de 2021)"
LAPSED = "(Redação dada pela Medida Provisória nº 9.001, de 2022) Vigência encerrada"
PROMULGATION = (
    "O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta e eu promulgo, nos termos do "
    '§ 5º do art. 66 da Constituição, as seguintes partes vetadas:\n"Art. 1º ......\n§ 1º Abre cedo."'
    + CLOSING
)


@pytest.mark.parametrize(
    ("body", "statuses"),
    [
        ("Art. 1º (VETADO).", {"ART-1": "vetoed"}),
        ("Art. 1º ( V E TA D O ) .", {"ART-1": "vetoed"}),
        ("Art. 1º A feira (VETADO) abre.", {"ART-1": "in_force"}),
        (f"Art. 1º {REPEALED}", {"ART-1": "revoked"}),
        (f"Art. 1º A feira abre. {REPEALED}", {"ART-1": "revoked"}),
        (f"~Art. 1º A feira abre.~ {REPEALED}", {"ART-1": "revoked"}),
        ("Art. 1º Vale a Lei X (revogada pela Lei nº 9, de 2001) aqui.", {"ART-1": "in_force"}),
        ("Art. 1º ~A feira abre~.", {"ART-1": "superseded"}),
        (f"~Art. 1º Velho.~\nArt. 1º Novo. {REWORDED}", {"ART-1~1": "superseded", "ART-1": "in_force"}),
        (f"Art. 1º Velho.\nArt. 1º Novo. {REWORDED}", {"ART-1~1": "superseded", "ART-1": "in_force"}),
        ("Art. 1º Um.\nArt. 1º Erro de numeração.", {"ART-1": "in_force", "ART-1~1": "in_force"}),
        (
            f"Art. 1º Vale:\nArt. 1º Caducou: {LAPSED}\nI - sempre.",
            {"ART-1": "in_force", "ART-1~1": "superseded", "ART-1#INC-I": "in_force"},
        ),
        (
            f"~Art. 1º Velho:~\nI - velho.\nArt. 1º Novo. {REWORDED}",
            {"ART-1~1": "superseded", "ART-1~1#INC-I": "superseded", "ART-1": "in_force"},
        ),
        (
            "Art. 1º (VETADO).\nI - cai com o caput.\n§ 1º Talvez valha.",
            {"ART-1": "vetoed", "ART-1#INC-I": "vetoed", "ART-1#PAR-1": "unknown"},
        ),
        (
            f'Art. 1º Novo. {REWORDED}\nRedação anterior:\n"Art. 1º Velho."',
            {"ART-1": "in_force", "ART-1#ANT-1#ART-1": "superseded"},
        ),
    ],
)
def test_status_and_which_wording_has_the_plain_id(body, statuses):
    assert {span_id: chunk.status for span_id, chunk in by_id(act(body)).items()} == statuses


def test_a_live_provision_may_hold_a_struck_note():
    body = "Art. 1º Custa R$ 5,00. ~(Vide Decreto nº 90.003, de 2021)~ (Vide Decreto nº 90.004, de 2022)"
    chunk = by_id(act(body))["ART-1"]
    assert (chunk.status, chunk.mentions) == ("in_force", [])
    assert [(note.kind, note.act, note.struck) for note in chunk.notes] == [
        ("see", "DEC-90003-2021", True),
        ("see", "DEC-90004-2022", False),
    ]
    assert "90.003" not in chunk.live_text


def test_a_promulgated_veto_is_the_acts_own_and_replaces_the_vetoed_label():
    chunks = by_id(act("Art. 1º Há feira.\n§ 1º (VETADO).", PROMULGATION))
    assert (chunks["ART-1#PAR-1"].text, chunks["ART-1#PAR-1"].status) == ('§ 1º Abre cedo."', "in_force")
    assert chunks["ART-1#PAR-1~1"].status == "superseded"
    assert not any(chunk.is_external_material for chunk in chunks.values())


def test_a_promulgated_veto_never_displaces_a_later_wording():
    chunks = by_id(act(f"Art. 1º Há feira.\n§ 1º Abre tarde. {REWORDED}", PROMULGATION))
    assert "tarde" in chunks["ART-1#PAR-1"].text
    assert [c.status for c in chunks.values() if "cedo" in c.text] == ["superseded"]
