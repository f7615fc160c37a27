"""Helpers for the readers' tests."""

from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from legal_assets.core.located import InputFile
from legal_assets.readers import read
from legal_assets.settings.ingesting import ReadingSettings

PAGE = (600, 800)


def saved(folder, content, name="file"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return InputFile(name, path)


def reading_of(folder, content, name="file", scanned=None, **settings):
    [reading] = read(saved(folder, content, name), ReadingSettings(**settings), scanned)
    return reading


def marked(line):
    """The text with its struck stretches in ⟦ ⟧."""
    text = line.text
    for start, end in reversed(line.struck):
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
    return text


def shown(reading):
    return [marked(line) for line in reading.lines]


def pdf(*pages, **options):
    """Each page is a function that draws on a canvas."""
    stream = BytesIO()
    canvas = Canvas(stream, pagesize=PAGE, **options)
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def write(canvas, rows, x=60, y=700, step=12):
    for index, row in enumerate(rows):
        canvas.drawString(x, y - index * step, row)
