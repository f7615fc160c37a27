import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from legal_assets.readers.ocr import pages_to_scan
from legal_assets.readers.ocr.triage import is_garbled
from legal_assets.settings.ingesting import OcrSettings
from legal_assets_tests.media import A4, PROSE, named, write_pdf
from legal_assets_tests.shared import shared_path

PICTURE = Image.new("L", (600, 850), 240)
TEXT = [(300 + 12 * i, PROSE) for i in range(4)]
SIGNED = [
    (800 + 9 * i, "Assinado eletronicamente, conforme a Lei 11.419, de 2006. Confira o código.")
    for i in range(3)
]


def shifted(text, by):
    return "".join(chr((ord(c) - 33 + by) % 94 + 33) if "!" <= c <= "~" else c for c in text)


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ([TEXT, [], [(400, "ANEXO I")]], []),
        ([TEXT, [PICTURE], TEXT], [2]),
        ([[PICTURE, (820, "Página 1")], [PICTURE, *SIGNED]], [1, 2]),
        ([[PICTURE, *TEXT]], []),
        ([TEXT, [(y, shifted(text, 3)) for y, text in TEXT]], [2]),
        ([TEXT] * 17 + [[PICTURE]] + [TEXT] * 30, [18]),
        ([[(y, shifted(text, -29)) for y, text in TEXT]] * 15, list(range(1, 16))),
    ],
    ids=["text", "mixed", "stamped", "searchable", "garbled", "one scan in many", "all garbled"],
)
def test_each_page_is_decided_alone(tmp_path, pages, expected):
    assert pages_to_scan(write_pdf(tmp_path / "file", pages), OcrSettings()) == expected


def test_a_scan_that_a_signer_wrapped_in_a_form_is_found(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"), A4)
    canvas.beginForm("scan")
    canvas.drawImage(ImageReader(PICTURE), 0, 0, 60, 84)
    canvas.endForm()
    canvas.drawString(20, 20, "Página 1")
    canvas.scale(10, 10)
    canvas.doForm("scan")
    canvas.save()
    assert pages_to_scan(named(tmp_path / "a.pdf"), OcrSettings()) == [1]


def test_a_real_mixed_pdf():
    file = named(shared_path("corpus/scans/cachoeiro_ppa_2014_2017_misto.pdf"))
    assert pages_to_scan(file, OcrSettings()) == [2, 6, 7, 8, 9]


def test_a_damaged_pdf_is_left_for_the_pdf_reader_to_explain(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.7\n1 0 obj")
    assert pages_to_scan(named(tmp_path / "a.pdf"), OcrSettings()) == []


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        (PROSE, False),
        ("“Art. 5º " + "." * 200 + " (NR) " + "_" * 80, False),
        ("CNPJ 27.165.588/0001-90 FGTS INSS R$ 1.200,00 SP RJ DF PR\n" * 20, False),
        ("The parties shall settle any dispute which arises from this contract by arbitration.", False),
        ("\ufffd\ufffd\ufffd \ufffd\ufffd " * 20, True),
        ("".join(chr(0xE000 + ord(c)) for c in PROSE), True),
        ("(cid:36)(cid:85)(cid:87) " * 20, True),
        (shifted(PROSE, 3) * 5, True),
        (shifted(PROSE, -29) * 5, True),
        (shifted(PROSE, -62) * 5, True),
        ("A licitação e a execução são públicas. ".encode().decode("latin-1") * 5, True),
    ],
)
def test_garbled_layers(text, garbled):
    assert is_garbled(text) is garbled
