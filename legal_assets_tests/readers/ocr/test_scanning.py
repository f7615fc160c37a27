import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageOps

from legal_assets.core.errors import InputError
from legal_assets.parsing import parse_file
from legal_assets.readers.ocr import scan
from legal_assets.readers.ocr.raster import rasterise
from legal_assets.settings import Settings
from legal_assets.settings.ingesting import OcrSettings
from legal_assets_tests.media import named, printed, write_pdf
from legal_assets_tests.shared import shared_path

RAPID = OcrSettings(engine="rapidocr")
FIRST, SECOND = "Art. 1º Fica criada a multa de R$ 1.500,00.", "§ 1º A sanção é anual."
PAGE = printed({(60, 60): FIRST, (60, 260): SECOND})
ONLY_SECOND = printed({(60, 260): SECOND})


def assert_around_ink(region, image):
    ink = np.array(ImageOps.invert(image.convert("L")).point(lambda value: value > 100).getbbox())
    assert region.page_size == image.size
    assert region.bbox == pytest.approx(ink, abs=14)


@pytest.mark.parametrize("angle", [0, 90, 180, 270, -8])
def test_a_turned_page_reads_upright_with_boxes_on_the_original(tmp_path, angle):
    def turned(page):
        return page.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")

    turned(PAGE).save(tmp_path / "no-extension", "PNG")
    lines = scan(named(tmp_path / "no-extension"), RAPID)[1]
    assert [line.text for line in lines] == [FIRST, SECOND]
    assert all(line.engine == "rapidocr" and line.confidence > 0.9 for line in lines)
    assert_around_ink(lines[1].region, turned(ONLY_SECOND))


def test_a_pdf_page_with_a_rotation_is_located_as_it_is_shown(tmp_path):
    write_pdf(tmp_path / "stored.pdf", [[PAGE.rotate(90, expand=True)]], size=PAGE.size[::-1])
    with pypdfium2.PdfDocument(tmp_path / "stored.pdf") as pdf:
        pdf[0].set_rotation(90)
        pdf.save(tmp_path / "shown.pdf")
    assert_around_ink(scan(named(tmp_path / "shown.pdf"), RAPID)[1][1].region, ONLY_SECOND)


def tagged(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    PAGE.rotate(90, expand=True).save(path, "JPEG", exif=exif)


def transparent(path):
    ink = Image.new("RGBA", PAGE.size)
    ink.putalpha(ImageOps.invert(PAGE.convert("L")))
    ink.save(path, "PNG")


@pytest.mark.parametrize(
    "save",
    [
        tagged,
        transparent,
        lambda path: PAGE.convert("CMYK").save(path, "JPEG"),
        lambda path: PAGE.convert("P").save(path, "PNG"),
        lambda path: PAGE.convert("1").save(path, "TIFF", compression="group4"),
        lambda path: Image.fromarray(np.asarray(PAGE.convert("L"), np.uint16) * 257).save(path, "PNG"),
    ],
    ids=["exif", "transparent", "cmyk", "palette", "fax", "16 bits"],
)
def test_images_are_decoded_as_a_viewer_shows_them(tmp_path, save):
    save(tmp_path / "image")
    raster = rasterise(tmp_path / "image", 1, 10**6)
    assert raster.page_size == PAGE.size
    assert np.abs(raster.pixels - np.asarray(PAGE, float)).mean() < 3


def test_a_tiff_resumes_after_its_finished_pages_and_may_have_a_blank_one(tmp_path):
    def save(*pages):
        pages[0].save(tmp_path / "a.tiff", save_all=True, append_images=pages[1:])
        return named(tmp_path / "a.tiff")

    scan(save(ONLY_SECOND), RAPID, tmp_path / "kept")
    # Were the first page read again, it would now be blank.
    pages = scan(save(printed({}), printed({}), ONLY_SECOND), RAPID, tmp_path / "kept")
    assert {n: [(x.text, x.region.page) for x in lines] for n, lines in pages.items()} == {
        1: [(SECOND, 1)],
        2: [],
        3: [(SECOND, 3)],
    }


@pytest.mark.parametrize("size", [(700, 400), (1, 1), (4000, 3)])
def test_a_blank_image_is_refused(tmp_path, size):
    printed({}, size).save(tmp_path / "a.png")
    with pytest.raises(InputError, match="blank"):
        scan(named(tmp_path / "a.png"), RAPID)


@pytest.mark.parametrize(
    ("limit", "cause"), [(1000, "700 x 400 pixels, past the pixel limit"), (10**6, "truncated")]
)
def test_the_pixel_limit_is_checked_before_decoding(tmp_path, limit, cause):
    PAGE.save(tmp_path / "a.png")
    (tmp_path / "a.png").write_bytes((tmp_path / "a.png").read_bytes()[:200])
    with pytest.raises(InputError, match=cause):
        scan(named(tmp_path / "a.png"), OcrSettings(max_pixels=limit))


@pytest.mark.parametrize(("size", "limit"), [((14_000, 14_000), 80_000_000), ((200, 200), 100_000)])
def test_a_giant_pdf_page_or_picture_is_refused(tmp_path, size, limit):
    with pytest.raises(InputError, match="pixel limit"):
        scan(write_pdf(tmp_path / "a.pdf", [[PAGE]], size), OcrSettings(max_pixels=limit))


def test_a_scanned_law_keeps_its_own_article_apart_from_the_one_it_quotes():
    file = named(shared_path("corpus/scans/cachoeiro_lei_7686_2019.pdf"))
    (document,) = parse_file(file, Settings(ocr=RAPID))
    quoted, own = (chunk for chunk in document.chunks if "Art. 4º" in chunk.text[:9])
    assert (quoted.origin_type, quoted.article) == ("external", "3")
    assert "5828" in quoted.origin_reference
    assert (own.origin_type, own.article, own.span_id, own.media) == ("self", "4", "ART-4", "image")
