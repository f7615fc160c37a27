import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.readers import decode

TEXT = "Art. 1º A “licitação” é obrigatória – § 2º: SEÇÃO ÚNICA, à exceção do órgão.\nParágrafo único."


def twice_encoded(text):
    return "".join(bytes([b]).decode("cp1252", "ignore") or chr(b) for b in text.encode())


SAVED = {
    "utf-8": TEXT.encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "cp1252": TEXT.encode("cp1252"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16-le without bom": TEXT.encode("utf-16-le"),
    "utf-16-be without bom": TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "decomposed": unicodedata.normalize("NFD", TEXT).encode(),
    "controls for quotes": TEXT.encode("cp1252").decode("latin-1").encode(),
    "encoded twice": twice_encoded(TEXT).encode(),
    "encoded three times": twice_encoded(twice_encoded(TEXT)).encode(),
    "encoded twice part-way": (TEXT[:30] + twice_encoded(TEXT[30:])).encode(),
    "cp1252 pasted into utf-8": TEXT[:40].encode() + TEXT[40:].encode("cp1252"),
    "terminal colours": f"\x1b[32m{TEXT}\x1b[0m".encode(),
    "dos end of file": TEXT.encode() + b"\x1a",
}


@pytest.mark.parametrize("how", SAVED)
def test_the_same_text_however_it_was_saved(how):
    assert decode(SAVED[how]) == TEXT


@pytest.mark.parametrize("encoding", ["cp850", "mac_roman"])
def test_old_code_pages(encoding):
    text = "A licitação e a execução do serviço público não dependerão de autorização prévia."
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_capitals_that_look_like_mojibake_are_left_alone(encoding):
    text = "A “CONSTITUIÇÃO CIDADÃ” e o ÂMBITO de aplicação"
    assert decode(text.encode(encoding)) == text


@given(st.binary(max_size=200))
def test_any_bytes_give_storable_nfc_text(data):
    text = decode(data)
    assert unicodedata.is_normalized("NFC", text)
    assert text.encode().decode() == text
    assert "\0" not in text
