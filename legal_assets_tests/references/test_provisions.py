import pytest

from legal_assets.references import find_references


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("art. 75, II", "ART-75#INC-II"),
        ("art. 1.048", "ART-1048"),
        ("artigo 337-E", "ART-337-E"),
        ("art. 896, §1.º-A, I", "ART-896#PAR-1-A#INC-I"),
        ("art. 1.022, parágrafo único, II", "ART-1022#PAR-UNICO#INC-II"),
        ("art. 5o, parágrafo primeiro", "ART-5#PAR-1"),
        ("art. 896, a", "ART-896#ALI-a"),
        ("art. 1º, I, e,", "ART-1#INC-I#ALI-e"),
        ("art. 1º, I, e, 7,", "ART-1#INC-I#ALI-e#ITE-7"),
        ("art. 105, III, a e c,", "ART-105#INC-III#ALI-a ART-105#INC-III#ALI-c"),
        ("art. 102, III, “c”", "ART-102#INC-III#ALI-c"),
        ("art. 141, nº II", "ART-141#INC-II"),
        ("art. 5º e seus parágrafos", "ART-5"),
        ("art. 5º e § 1º", "ART-5 ART-5#PAR-1"),
        ("art. 37, caput e § 6º,", "ART-37 ART-37#PAR-6"),
        ("arts. 5º, II e LV, 37 e 93, IX,", "ART-5#INC-II ART-5#INC-LV ART-37 ART-93#INC-IX"),
        ("arts. 20, §§ 3º e 4º, e 21", "ART-20#PAR-3 ART-20#PAR-4 ART-21"),
        ("art. 121, § 2º, I, c/c art. 14, II, ambos", "ART-121#PAR-2#INC-I ART-14#INC-II"),
        ("arts. 89 a 91", "ART-89 ART-90 ART-91"),
        ("arts. 337-E a 337-G", "ART-337-E ART-337-F ART-337-G"),
        ("incisos I a III do art. 2º", "ART-2#INC-I ART-2#INC-II ART-2#INC-III"),
        ("alíneas a a c do art. 2º", "ART-2#ALI-a ART-2#ALI-b ART-2#ALI-c"),
        ("incisos I e III do caput do art. 2º", "ART-2#INC-I ART-2#INC-III"),
        ("alínea b do inciso I do § 1º do art. 5º", "ART-5#PAR-1#INC-I#ALI-b"),
        ("inciso IV do art. 489, § 1º,", "ART-489#PAR-1#INC-IV"),
        ("inciso I, art. 5º", "ART-5#INC-I"),
        ("inciso I e o § 2º do art. 5º", "ART-5#INC-I ART-5#PAR-2"),
        ("art. 4º, o § 1º e o inciso I do art. 5º", "ART-4 ART-5#PAR-1 ART-5#INC-I"),
        ("incisos XI do art. 30 e VII do art. 35", "ART-30#INC-XI ART-35#INC-VII"),
        ("§§ 1º do art. 5º e 2º do art. 6º", "ART-5#PAR-1 ART-6#PAR-2"),
        ("§ 2º e seu inciso I do art. 325", "ART-325#PAR-2 ART-325#PAR-2#INC-I"),
        ("art. 1º do Anexo I", "ANEXO-I#ART-1"),
        ("art. 7º do Capítulo II", "ART-7"),
        ("Capítulo II do Título I", "TIT-I#CAP-II"),
    ],
)
def test_span_ids(text, expected):
    written = f"{text} da Lei nº 1.234/1950"
    [reference] = find_references(f"Veja-se o {written}, que vale.")
    assert (reference.text, reference.act_id) == (written, "LEI-1234-1950")
    assert reference.span_ids == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(CF, art. 5º; CPC, art. 300)", ["CF-1988#ART-5", "LEI-13105-2015#ART-300"]),
        ("a Lei 8.666/93, em seu art. 24", ["LEI-8666-1993#ART-24"]),
        ("os arts. 93 da CF e 832 da CLT", ["CF-1988#ART-93", "DL-5452-1943#ART-832"]),
        ("o art. 10 do ADCT", ["CF-1988#ADCT#ART-10"]),
        ("o art. 1º do CP. E o art. 2º do mesmo diploma", ["DL-2848-1940#ART-1", "DL-2848-1940#ART-2"]),
        ("a Lei 1.234/50, o Decreto 9/91 e o art. 2º da referida lei", ["LEI-1234-1950#ART-2"]),
        ("o art. 2º desta Lei", ["LEI-1-2000#ART-2"]),
        ("o disposto no art. 2º, 10 dias depois", ["LEI-1-2000#ART-2"]),
        ("o art. 2º do contrato", ["None#ART-2"]),
        ("o art. 2º da Constituição do Estado de Goiás", ["None#ART-2"]),
        ("Art. 2º A lei vale.", []),
        ("o § 1º deste artigo", []),
    ],
)
def test_whose_provision_it_is(text, expected):
    found = find_references(text, within="LEI-1-2000")
    assert [f"{one.act_id}#{span}" for one in found for span in one.span_ids] == expected


def test_caput_is_told_from_the_whole_article():
    [reference] = find_references("o caput do art. 1º e o art. 2º do CP")
    assert [provision.caput for provision in reference.provisions] == [True, False]
