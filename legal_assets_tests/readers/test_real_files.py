import re
from functools import cache

import pytest

from legal_assets.core.located import InputFile
from legal_assets.readers import read
from legal_assets.settings.ingesting import ReadingSettings
from legal_assets_tests.reading import shown
from legal_assets_tests.shared import shared_path


@cache
def text_of(name):
    [reading] = read(InputFile(name, shared_path(f"corpus/laws/{name}")), ReadingSettings())
    assert not reading.warnings
    return "\n".join(shown(reading))


LGPD_PRINT = "pdf/lei_13709_2018_lgpd_planalto_print.pdf"


@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        (
            LGPD_PRINT,
            "⟦b) acadêmicos, aplicando-se a esta hipótese os arts. 7º e 11 desta Lei;⟧",
            "planalto.gov.br",
        ),
        (LGPD_PRINT, "\nV-A - Procuradoria; e (Incluído pela Lei nº 14.460, de 2022)\n", " | "),
        ("pdf/lei_13709_2018_lgpd_senado.pdf", "Art. 7º O tratamento", "Lei nº 13.709/2018 13"),
        ("pdf/in_58_2022_dou_print.pdf", "\nINSTRUÇÃO NORMATIVA SEGES Nº 58", "Imprensa Nacional"),
        (
            "pdf/dodf_2020_01_07_two_column_gazette.pdf",
            "MARCUS VINICIUS BRITTO\nSECRETARIA DE ESTADO DE ECONOMIA\n",
            "pelo código 5001",
        ),
        ("html/lei_14133_2021_planalto.html", "Art. 337-E. Admitir, possibilitar", "\x93"),
        ("html/mp_951_2020_site_copy.html", "MEDIDA PROVISÓRIA N.º 951", "Vade Mecum"),
        ("html/lei_8666_1993_site_copy.html", "⟦Dos Crimes e das Penas⟧", "\u0336"),
        ("txt/lei_14133_2021.txt", "“CAPÍTULO II-B", "\x93"),
    ],
)
def test_real_files(name, present, absent):
    assert present in text_of(name)
    assert absent not in text_of(name)


def test_a_print_and_its_page_strike_the_same_words():
    def struck_words(name):
        return set(re.findall(r"\w{6,}", " ".join(re.findall("⟦(.*?)⟧", text_of(name)))))

    printed, page = struck_words(LGPD_PRINT), struck_words("html/lei_13709_2018_lgpd_planalto.html")
    assert len(printed & page) > 0.95 * len(printed) > 300
