from io import BytesIO

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from legal_assets.core.errors import InputError
from legal_assets.core.located import Line, Region
from legal_assets.readers.pdf.layout_model import areas_of, lines_by_area
from legal_assets_tests.reading import PAGE, pdf, reading_of, shown, write

ARTICLE = "Art. 1º Fica criado o fundo – e só."


def article(canvas):
    write(canvas, [ARTICLE])


def picture(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, *PAGE)


@pytest.mark.parametrize("crop", [None, (20, 300, 500, 760)])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_box_is_where_the_ink_is(tmp_path, rotation, crop):
    stream = BytesIO()
    with pypdfium2.PdfDocument(pdf(article)) as document:
        document[0].set_rotation(rotation)
        if crop:
            document[0].set_cropbox(*crop)
        document.save(stream)
    with pypdfium2.PdfDocument(stream.getvalue()) as document:
        image = document[0].render().to_pil().convert("L")
    ys, xs = np.nonzero(np.array(image) < 128)

    [line] = reading_of(tmp_path, stream.getvalue()).lines
    assert line.text == ARTICLE
    assert line.region.page_size == image.size
    assert line.region.bbox == pytest.approx((xs.min(), ys.min(), xs.max() + 1, ys.max() + 1), abs=3)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (lambda c: c.line(60, 703, 85, 703), "⟦velho⟧ novo"),
        (lambda c: c.rect(60, 702.5, 50, 0.8, stroke=0, fill=1), "⟦velho novo⟧"),
        (lambda c: c.line(60, 698.8, 110, 698.8), "velho novo"),
        (lambda c: c.rect(55, 696, 200, 14), "velho novo"),
    ],
)
def test_only_a_rule_through_the_text_strikes_it(tmp_path, rule, expected):
    assert shown(reading_of(tmp_path, pdf(lambda c: (write(c, ["velho novo"]), rule(c))))) == [expected]


def test_curly_quotes_and_ligatures(tmp_path):
    registerFont(TTFont("Vera", "Vera.ttf"))
    content = pdf(lambda canvas: (canvas.setFont("Vera", 10), write(canvas, ['“ﬁscal” e "reto"'])))
    assert shown(reading_of(tmp_path, content)) == ['“fiscal” e "reto"']


def test_an_underlined_raised_o_is_an_ordinal(tmp_path):
    def draw(canvas):
        write(canvas, ["Art. 1"])
        write(canvas, ["Fica"], x=91)
        canvas.setFontSize(7)
        write(canvas, ["o"], x=84, y=704)
        canvas.line(84, 703, 88, 703)

    assert shown(reading_of(tmp_path, pdf(draw))) == ["Art. 1º Fica"]


def test_running_headers_go_and_repeated_text_stays(tmp_path):
    bodies = [
        [f"Art. {n}º (VETADO).", f"texto de {name}"] for n, name in enumerate(["um", "dois", "três"], 1)
    ]

    def page(number):
        def draw(canvas):
            write(canvas, ["Boletim Oficial"], y=770)
            write(canvas, bodies[number])
            write(canvas, [f"Edição 12, folha {number + 40}"], y=30)

        return draw

    assert shown(reading_of(tmp_path, pdf(*map(page, range(3))))) == [row for body in bodies for row in body]


def test_one_act_a_page_keeps_every_epigraph(tmp_path):
    epigraphs = [f"PORTARIA Nº {number}, DE 2 DE MAIO DE 2020" for number in (7, 8, 9)]
    pages = [lambda canvas, text=text: write(canvas, [text, ARTICLE], y=760) for text in epigraphs]
    assert shown(reading_of(tmp_path, pdf(*pages)))[::2] == epigraphs


def test_a_browsers_stamps_go_from_a_single_page(tmp_path):
    def draw(canvas):
        for text, x, y in [
            ("29/05/24, 14:47", 20, 780),
            ("L1", 300, 780),
            ("https://a.b/c", 20, 15),
            ("1/1", 560, 15),
        ]:
            canvas.drawString(x, y, text)
        article(canvas)

    assert shown(reading_of(tmp_path, pdf(draw))) == [ARTICLE]


def test_margin_stamps_and_watermarks_stay_out_of_the_text(tmp_path):
    def draw(canvas):
        article(canvas)
        canvas.rotate(90)
        canvas.drawString(100, -585, "Assinado por X")
        canvas.rotate(-45)
        canvas.setFontSize(60)
        canvas.drawString(300, 0, "REVOGADO")

    reading = reading_of(tmp_path, pdf(draw))
    assert (shown(reading), reading.warnings) == ([ARTICLE], ["page 1: watermarked “REVOGADO”"])


def test_a_ruled_table_gives_a_line_a_row(tmp_path):
    def draw(canvas):
        canvas.grid([55, 150, 300], [712, 680, 660])
        write(canvas, ["Cargo de con-", "fiança", "", "Chefe"], step=11)
        write(canvas, ["Valor", "", "", "100"], x=155, step=11)

    lines = reading_of(tmp_path, pdf(draw)).lines
    assert [(x.text, x.in_table) for x in lines] == [
        ("Cargo de confiança | Valor", True),
        ("Chefe | 100", True),
    ]


def test_large_and_bold_lines_are_headings(tmp_path):
    def draw(canvas):
        write(canvas, ["Um parágrafo comum, longo o bastante para dar a medida."] * 3, y=600)
        registerFont(TTFont("VeraBold", "VeraBd.ttf"))
        canvas.setFont("VeraBold", 10)
        write(canvas, ["Férias"], y=630)
        canvas.setFont("Helvetica", 20)
        write(canvas, ["Manual"])

    assert [line.heading_level for line in reading_of(tmp_path, pdf(draw)).lines] == [1, 3, None, None, None]


def test_scanned_pages_are_replaced_or_reported(tmp_path):
    content = pdf(article, picture, picture, article, lambda canvas: None)
    assert reading_of(tmp_path, content).warnings == [
        "pages 2-3: scanned, with no text layer, and not read by OCR"
    ]

    def recognised(page, text):
        return [Line(text, region=Region(page, (60, 300, 200, 310), PAGE), engine="e")]

    reading = reading_of(tmp_path, content, scanned={2: recognised(2, "dois"), 4: recognised(4, "quatro")})
    assert shown(reading) == [ARTICLE, "dois", "quatro"]
    assert [warning[:7] for warning in reading.warnings] == ["page 3:"]


BAD = {
    "no text layer": pdf(picture),
    "truncated": pdf(article)[:-200],
    "damaged": b"%PDF-1.4\nnada\n%%EOF",
    "encrypted": pdf(article, encrypt="senha"),
    "max_pages": pdf(article, article, article),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_pdf_says_why(tmp_path, cause):
    with pytest.raises(InputError, match=cause):
        reading_of(tmp_path, BAD[cause], max_pages=2)


def test_a_pdf_that_opens_without_a_password_is_read(tmp_path):
    assert shown(reading_of(tmp_path, pdf(article, encrypt=StandardEncryption("", "dono")))) == [ARTICLE]


def test_the_layout_models_blocks_order_the_text_and_lose_none(tmp_path):
    from docling_core.types.doc import BoundingBox, DoclingDocument, ProvenanceItem, Size

    document = DoclingDocument(name="d")
    document.add_page(1, Size(width=600, height=800))
    for label, top in [("section_header", 512), ("text", 712)]:
        bbox = BoundingBox(l=50, t=top, r=300, b=top - 16, coord_origin="BOTTOMLEFT")
        document.add_text(label, "x", prov=ProvenanceItem(page_no=1, bbox=bbox, charspan=(0, 1)))
    fragments = reading_of(
        tmp_path, pdf(lambda c: (write(c, ["Dentro", "Fora"], step=40), write(c, ["Título"], y=500)))
    ).lines

    lines = lines_by_area(fragments, areas_of(document)[1])
    assert [(x.text, x.heading_level) for x in lines] == [("Título", 2), ("Dentro", None), ("Fora", None)]
