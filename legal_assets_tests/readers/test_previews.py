import io
import wave
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from legal_assets.core.errors import InputError
from legal_assets.core.located import Region
from legal_assets.readers.previews import audio_clip, page_image, thumbnail, waveform
from legal_assets_tests.media import A4, opened, silence, tone, write_pdf, write_recording

SQUARE = (400, 600, 440, 640)


@pytest.fixture(params=["pdf", "tiff", "jpeg"])
def marked(request, tmp_path):
    """A file whose last page has a black square, and a region ten units around the square."""
    page, path = Image.new("RGB", A4, "white"), tmp_path / "file"
    blank = page.copy()
    page.paste("black", SQUARE)
    if request.param == "pdf":
        write_pdf(path, [[], [page]])
    elif request.param == "tiff":
        blank.save(path, "TIFF", save_all=True, append_images=[page])
    else:
        page.resize((A4[0] * 6, A4[1] * 6)).save(path, "JPEG")
    return path, Region(1 if request.param == "jpeg" else 2, (390, 590, 450, 650), A4)


def black_and_yellow_centres(picture):
    red, _, blue = np.asarray(opened(picture), int).transpose(2, 0, 1)
    return [np.argwhere(mask).mean(axis=0) / red.shape for mask in (red < 60, red - blue > 60)]


def test_a_thumbnail_is_centred_on_the_highlighted_box(marked):
    for centre in black_and_yellow_centres(thumbnail(*marked)):
        assert centre == pytest.approx([0.5, 0.5], abs=0.02)


def test_a_page_shows_only_its_own_highlights(marked):
    path, region = marked
    for centre in black_and_yellow_centres(
        page_image(path, region.page, [region, Region(7, (0, 0, 99, 99), A4)])
    ):
        assert centre == pytest.approx([620 / A4[1], 420 / A4[0]], abs=0.01)


def test_thumbnails_can_be_drawn_from_many_threads(marked):
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: thumbnail(*marked), range(8)))) == 1


@pytest.mark.parametrize("page", [0, 3])
def test_a_missing_page_is_named(marked, page):
    with pytest.raises(InputError, match=f"no page {page}"):
        page_image(marked[0], page, [])


@pytest.fixture
def beep(tmp_path):
    return write_recording(tmp_path / "a.mp3", np.concatenate([silence(11), tone(1), silence(1)])).path


def test_a_waveform_shows_the_cited_stretch(beep):
    ink = np.asarray(opened(waveform(beep, 10, 12)).convert("L")) < 128
    quiet, loud = (half.mean() for half in np.hsplit(ink, 2))
    assert quiet < 0.05 < 0.4 < loud


def test_a_clip_is_a_wav_of_the_cited_stretch(beep):
    with wave.open(io.BytesIO(audio_clip(beep, 11.2, 11.7))) as clip:
        assert clip.getnframes() / clip.getframerate() == pytest.approx(0.5, abs=0.01)
        assert np.frombuffer(clip.readframes(500), "<i2").max() > 5000


def test_a_stretch_past_the_end_is_refused(beep):
    with pytest.raises(InputError, match="no sound from 60 s"):
        audio_clip(beep, 60, 61)
