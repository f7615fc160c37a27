"""Any supported file to classified chunks. The assets run these same steps, storing the result of each."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from legal_assets import caselaw, readers, statutes
from legal_assets.core.document import Document
from legal_assets.core.errors import InputError
from legal_assets.core.labels import Labels
from legal_assets.core.located import InputFile, Line
from legal_assets.core.text import digest, slug
from legal_assets.readers import Format, asr, ocr
from legal_assets.settings import Settings

log = logging.getLogger(__name__)

Route = Literal["text", "decisions", "recording"]
# Told of a record that could not be read, in a file whose other records could.
OnBadRecord = Callable[[str], None]
_UNREAD_PAGES = re.compile(r"pages? ([-\d, ]+): (?!watermarked)")


def parse_file(
    file: InputFile,
    settings: Settings,
    cache: Path | None = None,
    *,
    speakers: int | None = None,
    on_bad_record: OnBadRecord = log.warning,
    labels: Labels | None = None,
) -> list[Document]:
    """`cache` is a folder for this file's finished OCR pages or transcript. `labels` may say whose acts."""
    route = route_of(file, settings)
    if route == "recording":
        segments = asr.transcribe(file, settings.asr, settings.model_cache, cache, speakers)
        documents = [recording_document(file, segments)]
    elif route == "decisions":
        documents = list(read_decisions(file, settings, on_bad_record))
    else:
        texts = parse_texts(file, scan_pages(file, settings, cache), settings, labels)
        documents = [statutes.materialize(text) for text in texts]
    classifier = statutes.OriginClassifier.from_settings(settings.origin)
    for document in documents:
        statutes.classify_document(document, classifier)
    return documents


def route_of(file: InputFile, settings: Settings) -> Route:
    found = readers.sniff(file)
    if found == Format.recording:
        return "recording"
    # Anyone can write to a lawyer, so what comes attached is not taken for a court's word.
    if file.is_attachment:
        return "text"
    return "decisions" if caselaw.holds_decisions(file, found, settings.caselaw, settings.reading) else "text"


def scan_pages(file: InputFile, settings: Settings, cache: Path | None) -> dict[int, list[Line]]:
    """OCR of the pages that need it."""
    return ocr.scan(file, settings.ocr, cache) if readers.sniff(file) in (Format.pdf, Format.image) else {}


def parse_texts(
    file: InputFile, scanned: dict[int, list[Line]], settings: Settings, labels: Labels | None = None
) -> list[statutes.ParsedText]:
    readings = readers.read(file, settings.reading, scanned)
    name, attached = id_from_name(file.name), file.is_attachment
    return [text for one in readings for text in statutes.parse_spans(one, name, labels, attached=attached)]


def read_decisions(file: InputFile, settings: Settings, on_bad_record: OnBadRecord) -> Iterator[Document]:
    for record in caselaw.read_decisions(file, readers.sniff(file), settings):
        if isinstance(record, caselaw.BadRecord):
            on_bad_record(f"{record.where}: {record.cause}")
        else:
            yield record


def recording_document(file: InputFile, segments: list[asr.Segment]) -> Document:
    return asr.transcript_document(segments, id_from_name(file.name), PurePath(file.name).name)


def id_from_name(name: str) -> str:
    """For a document with no epigraph. The hash keeps apart equal names in different folders."""
    return f"{slug(PurePath(name).stem) or 'documento'}-{digest(os.path.abspath(name), length=8)}"  # noqa: PTH100


class Brief(NamedTuple):
    text: str
    # In Portuguese: what could not be read.
    notices: list[str]


def read_brief(file: InputFile, settings: Settings, *, scan: bool = True) -> Brief:
    """The text of a text file is left as it is, so that offsets into it hold. `scan` allows OCR."""
    if not file.path.is_file():
        raise InputError("no such file")
    found = readers.sniff(file)
    # Prose with commas can look like a table.
    if found in (Format.text, Format.csv):
        return Brief(readers.decode(file.path.read_bytes()), [])
    if found == Format.docx:
        from legal_assets.readers.word import open_docx
        from legal_assets.readers.word.accepted import AcceptedText

        if not (text := AcceptedText(open_docx(file.path, settings.reading)).text).strip():
            raise InputError("the file holds no text")
        return Brief(text, [])
    texts = parse_texts(file, scan_pages(file, settings, None) if scan else {}, settings)
    unread = {finding.detail for text in texts for finding in text.info.findings if finding.kind == "unread"}
    pages = [named[1] for detail in sorted(unread) if (named := _UNREAD_PAGES.match(detail))]
    notices = [f"Não foi possível ler parte do arquivo, que ficou sem conferir: p. {one}." for one in pages]
    if any(finding.kind == "skipped" for text in texts for finding in text.info.findings):
        notices.append("O arquivo tem figuras ou objetos que não foram lidos, e que ficaram sem conferir.")
    return Brief("\n".join(text.text for text in texts), notices)


def prose_of(path: Path, settings: Settings) -> str:
    return read_brief(InputFile(str(path), path), settings).text
