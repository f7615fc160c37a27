"""Scans and recordings made on the spot."""

import io

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from reportlab import rl_config
from reportlab.lib.utils import ImageReader, rl_isfile
from reportlab.pdfgen.canvas import Canvas

from legal_assets.core.located import InputFile
from legal_assets.readers.asr.audio import RATE, stream_samples
from legal_assets_tests.shared import shared_path

A4 = (595, 842)
PROSE = "Art. 1º Fica o Poder Executivo autorizado a abrir crédito especial para a Secretaria de Saúde."


def named(path):
    return InputFile(path.name, path)


def font(size):
    """The one that ships with ReportLab, so that no system font is needed."""
    paths = (f"{folder}/Vera.ttf" for folder in rl_config.TTFSearchPath)
    return ImageFont.truetype(next(filter(rl_isfile, paths)), size)


def printed(texts, size=(700, 400)):
    """A page with each text at its (x, y)."""
    page = Image.new("RGB", size, "white")
    for place, text in texts.items():
        ImageDraw.Draw(page).text(place, text, "black", font(22))
    return page


def write_pdf(path, pages, size=A4):
    """Each page is a list of what is on it: an image fills it, and (y, text) is text at that height."""
    canvas = Canvas(str(path), size)
    for page in pages:
        for item in page:
            if isinstance(item, Image.Image):
                canvas.drawImage(ImageReader(item), 0, 0, *size)
            else:
                canvas.setFontSize(9)
                canvas.drawString(80, size[1] - item[0], item[1])
        canvas.showPage()
    canvas.save()
    return named(path)


def opened(picture):
    return Image.open(io.BytesIO(picture))


def clip(name):
    return np.concatenate(list(stream_samples(shared_path(f"corpus/audio/clips/{name}.wav"))))


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def tone(seconds, hertz=440):
    return (0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)).astype(np.float32)


def music(seconds):
    """Plucked chords over a drum."""
    random, beat = np.random.default_rng(0), np.arange(RATE // 2) / RATE
    beats = []
    for root in random.choice([196, 220, 262, 294, 330], 2 * seconds):
        chord = sum(tone(0.5, root * step * n) / n for step in (1, 1.26, 1.5) for n in (1, 2, 3, 4))
        beats.append(0.15 * chord * np.exp(-4 * beat) + random.normal(0, 0.1, len(beat)) * np.exp(-40 * beat))
    return np.concatenate(beats).astype(np.float32)


_CODECS = {".wav": "pcm_s16le", ".mp3": "libmp3lame", ".ogg": "libopus", ".flac": "flac"}


def write_recording(path, samples, delay_s=0):
    """In the format of its extension. An MP4 has a picture too, and with no samples only a picture."""
    options = {"movflags": "faststart"} if path.suffix in (".mp4", ".m4a") else {}
    with av.open(str(path), "w", options=options) as container:
        video = container.add_stream("mpeg4", 5, width=32, height=32) if path.suffix == ".mp4" else None
        if samples is not None:
            audio = container.add_stream(_CODECS.get(path.suffix, "aac"), 48_000, layout="stereo")
            frame = av.AudioFrame.from_ndarray(samples[np.newaxis], "flt", "mono")
            frame.sample_rate, frame.pts = RATE, delay_s * RATE
            container.mux([*audio.encode(frame), *audio.encode()])
        if video:
            picture = av.VideoFrame.from_image(Image.new("RGB", (32, 32)))
            container.mux([*video.encode(picture), *video.encode()])
    return named(path)
