"""A court's full text as a PDF."""

from dataclasses import replace

from legal_assets.caselaw.formats.caption import opens_as_a_decision
from legal_assets.caselaw.formats.fields import to_record
from legal_assets.caselaw.record import Record
from legal_assets.core.errors import InputError
from legal_assets.core.located import InputFile
from legal_assets.readers import read
from legal_assets.readers.ocr.pages import open_pdf
from legal_assets.settings import Settings


def is_decision_pdf(file: InputFile) -> bool:
    """By the first page's text layer. A PDF that cannot be opened is left for its reader to report."""
    try:
        with open_pdf(file.path) as pdf:
            return len(pdf) > 0 and opens_as_a_decision(pdf[0].get_textpage().get_text_range())
    except InputError:
        return False


def pdf_record(file: InputFile, settings: Settings) -> Record:
    [reading] = read(file, settings.reading)
    text, regions = "", []
    for line in reading.lines:
        if text:
            text += " " if line.starts_paragraph is False else "\n"
        if line.region:
            regions.append(((len(text), len(text) + len(line.text)), line.region))
        text += line.text
    record = to_record({"full_text": text}, settings.caselaw)
    return replace(record, full_text=text, regions=regions, unread=reading.warnings)
