"""What PDFium infers, leaves out or keeps quiet about, on files written operator by operator."""

import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from legal_assets.readers.pdf.decoding import decode_pages
from legal_assets.readers.pdf.pages import read_page
from legal_assets_tests.reading import reading_of, saved, shown

HELVETICA = "/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"
FORM = "/Subtype/Form/BBox[0 0 200 20]/Resources<</Font<</F<</Type/Font/BaseFont/Helvetica>>>>>>"
SENTENCE = "Fica criado o fundo de apoio para os que dele precisarem um dia"


def stream(content, entries=""):
    return f"<<{entries}/Length {len(content)}>>stream\n{content}\nendstream"


def text(operators, x=60, y=700, size=10):
    return f"BT /F {size} Tf {x} {y} Td {operators} ET "


def deflated(content):
    return zlib.compress(content.encode()).decode("latin-1")


def written(content, font=HELVETICA, page="", extra="null", filter=""):
    """Two pages, which inherit their size and resources. The second is blank, and `extra` is object 7."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R 6 0 R]/Count 2/MediaBox[0 0 600 800]"
        "/Resources<</Font<</F 5 0 R>>/XObject<</X 7 0 R>>>>>>",
        f"<</Type/Page/Parent 2 0 R/Contents 4 0 R{page}>>",
        stream(content, filter),
        f"<</Type/Font{font}>>",
        "<</Type/Page/Parent 2 0 R>>",
        extra,
    ]
    body, offsets = "%PDF-1.5\n", ""
    for number, one in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{one}\nendobj\n"
    end = f"trailer<</Size 8/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 8\n0000000000 65535 f \n{offsets}{end}".encode("latin-1")


def mapped(content, letters, font=HELVETICA):
    """`letters` are what the font says that "a", "b" and so on stand for."""
    pairs = " ".join(f"<{97 + at:x}> <{one.encode('utf-16-be').hex()}>" for at, one in enumerate(letters))
    table = f"1 begincodespacerange <00> <ff> endcodespacerange {len(letters)} beginbfchar {pairs} endbfchar"
    return written(content, f"{font}/ToUnicode 7 0 R", extra=stream(table))


def in_form(content, before=""):
    return written(f"{before} 1 0 0 1 100 300 cm /X Do", extra=stream(content, FORM))


def annotated(entries):
    annotation = f"/Annots[<<{entries}/Rect[60 600 260 620]/AP<</N 7 0 R>>>>]"
    font = HELVETICA.replace("/WinAnsiEncoding", "<</Differences[97/o]>>")
    return written(text("(carpa) Tj"), font, annotation, stream(text("(campo) Tj", 2, 5), FORM))


def standing_for(letters, operators):
    return f"/Span<</ActualText<feff{letters.encode('utf-16-be').hex()}>>>BDC {operators} EMC "


def unnamed(operators):
    """A font that does not say which letters it draws."""
    widths = f"/FirstChar 1/LastChar 126/Widths[{'500 ' * 126}]"
    descriptor = "/FontDescriptor<</Flags 4/Ascent 900/Descent -200>>"
    return written(text(operators), f"/Subtype/TrueType/BaseFont/X{widths}{descriptor}")


ITALIC = HELVETICA.replace("Helvetica", "Times-Italic")
INKLESS = HELVETICA.replace("/WinAnsiEncoding", "<</Differences[97/space/space]>>")
SYMBOL = f"/Subtype/TrueType/BaseFont/SymbolMT/FirstChar 97/LastChar 99/Widths[{'550 ' * 3}]"
IN_PIXELS = (
    "/Subtype/Type3/FontBBox[0 0 42 50]/FontMatrix[1 0 0 1 0 0]/FirstChar 97/LastChar 98/Widths[42 42]"
    "/Encoding<</Differences[97/a/b]>>/CharProcs<</a 7 0 R/b 7 0 R>>"
)
BETWEEN = text("(x) Tj (y) Tj (z) Tj (w) Tj (v) Tj", y=600)
CASES = {
    "upside down": (written(text("(Art. ) Tj (1 Fi) Tj (ca) Tj"), page="/Rotate 180"), ["Art. 1 Fica"]),
    "a hyphen ends the line": (written(text("(con-) Tj 0 -12 Td (trato) Tj")), ["con-", "trato"]),
    "set solid": (written(text("(5.) Tj 0 -10 Td (II - texto) Tj")), ["5.", "II - texto"]),
    "letter-spaced": (written(text("3 Tc (DECRETA O QUE SEGUE) Tj")), ["DECRETA O QUE SEGUE"]),
    "an italic f": (written(text("[(of)-230(fine)-230(staff)] TJ"), ITALIC), ["of fine staff"]),
    "a ligature": (mapped(text("(mal) Tj"), ["fl"], ITALIC), ["mfll"]),
    "past U+FFFF": (mapped(text("(2a) Tj"), ["𝑥"]), ["2𝑥"]),
    "Word's symbols": (mapped(text("(abc) Tj"), "\uf061\uf0b3\uf0b1", SYMBOL), ["α≥±"]),
    "no ink": (mapped(text("(a) Tj 10 0 Td (ab) Tj 10 0 Td (b) Tj"), "ab", INKLESS), ["a ab b"]),
    "codes that are letters": (unnamed(f"({SENTENCE}) Tj"), [SENTENCE]),
    "a font in pixels": (
        written(text("[(abba)-25000(baba)] TJ", size=0.12), IN_PIXELS, extra=stream("42 0 0 0 38 50 d1")),
        ["abba baba"],
    ),
    "a caret over the next line": (written(text("(2^) Tj 0 -11 Td (de) Tj")), ["2^", "de"]),
    "overprinted in part": (
        written(text("[(0)-278(00)] TJ") + BETWEEN + text("(0,00) Tj", x=60.2)),
        ["0,00", "xyzwv"],
    ),
    "clipped at a page break": (
        written("0 690 600 100 re W n " + text("(fica) Tj 0 -20 Td (some) Tj")),
        ["fica"],
    ),
    "a clipped rule": (
        written(text("(velho novo) Tj") + "0 0 83 800 re W n 60 703 99 1 re f"),
        ["⟦velho⟧ novo"],
    ),
    "a white rule": (written(text("(novo) Tj") + "1 g 60 703 99 1 re f"), ["novo"]),
    "struck in a form": (in_form(text("(velho novo) Tj", 2, 5) + "2 8 m 26 8 l S"), ["⟦velho⟧ novo"]),
    "a clipped form": (in_form(text("(some) Tj", 2, 5), text("(fica) Tj") + "0 0 9 9 re W n"), ["fica"]),
    "ActualText in a form": (
        in_form(text("(o ) Tj " + standing_for("fi", "(f) Tj (i) Tj") + "(scal) Tj", 2, 5)),
        ["o fiscal"],
    ),
    "ActualText with an accent": (
        written(text("(id) Tj " + standing_for("o\u0302", "(\xf4) Tj") + "(neas) Tj")),
        ["idôneas"],
    ),
    "ActualText that is no text": (written(text(standing_for("\ufffd", "(......) Tj"))), ["......"]),
    "a filled field": (annotated("/Subtype/Widget/FT/Tx"), ["corpo", "campo"]),
    "a hidden stamp": (annotated("/Subtype/Stamp/F 2"), ["corpo"]),
}


@pytest.mark.parametrize("case", CASES)
def test_the_text_is_what_the_page_shows(tmp_path, case):
    content, expected = CASES[case]
    reading = reading_of(tmp_path, content)
    assert (shown(reading), reading.warnings) == (expected, [])


def test_a_box_is_one_em_high_whatever_the_font_says(tmp_path):
    [line] = reading_of(tmp_path, in_form(text("(ano) Tj", 2, 5))).lines
    assert line.region.bbox == pytest.approx((102, 487.1, 118.68, 497.1))


def test_glyphs_with_no_letters_are_reported(tmp_path):
    reading = reading_of(tmp_path, unnamed("<" + "0102030405" * 10 + "> Tj"))
    assert shown(reading) == ["\ufffd" * 50]
    assert [warning[:34] for warning in reading.warnings] == ["page 1: the text layer is garbled,"]


ROWS = deflated("".join(text(f"(linha {row * 7919}) Tj", y=700 - 20 * row) for row in range(30)))
FLATE = "/Filter/FlateDecode"
DAMAGED = {
    "a wrong checksum": written(ROWS[:-4] + "abcd", filter=FLATE),
    "a stream cut short": written(ROWS[:-40], filter=FLATE),
    "a lost font": written(text("(texto) Tj")).replace(b"5 0 obj", bytes(7)),
}


@pytest.mark.parametrize("case", DAMAGED)
def test_damage_that_leaves_some_text_is_reported(tmp_path, case):
    assert reading_of(tmp_path, DAMAGED[case]).warnings == [
        "page 2: damaged, and could not be read",
        "page 1: the file is damaged, so text may be missing or wrong anywhere in it",
    ]


def test_a_missing_checksum_is_no_damage(tmp_path):
    reading = reading_of(tmp_path, written(ROWS[:-4], filter=FLATE))
    assert (len(reading.lines), reading.warnings) == (30, [])


def test_pages_outlive_their_file_and_threads_share_pdfium(tmp_path):
    def first_line(number):
        path = saved(tmp_path, written(text(f"(texto {number}) Tj")), f"{number}.pdf").path
        first, _ = decode_pages(path, 2, skip=())
        return read_page(first).fragments[0].text

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(first_line, range(40))) == [f"texto {number}" for number in range(40)]
