"""Invented texts through the parser. Every act in these tests is made up."""

from legal_assets.core.located import Line, Reading
from legal_assets.statutes import OriginClassifier, classify_document, materialize, parse_spans

OPENING = """LEI Nº 90.001, DE 2 DE MARÇO DE 2020
Dispõe sobre as feiras livres.
O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta e eu sanciono a seguinte Lei:
"""
CLOSING = """
Brasília, 2 de março de 2020; 199º da Independência e 132º da República.
FULANO DE TAL
"""


def lines_of(text, **fields):
    """A line a paragraph. What stands between two `~` is struck."""
    lines = []
    for row in filter(None, map(str.strip, text.splitlines())):
        pieces, struck, plain = row.split("~"), [], ""
        for index, piece in enumerate(pieces):
            if index % 2:
                struck.append((len(plain), len(plain) + len(piece)))
            plain += piece
        lines.append(Line(plain, struck=struck, **fields))
    return lines


def documents_of(source):
    reading = source if isinstance(source, Reading) else Reading(lines_of(source))
    documents = [materialize(parsed) for parsed in parse_spans(reading, "arquivo")]
    for document in documents:
        assert document.integrity_problem() is None
        classify_document(document, OriginClassifier())
    return documents


def act(body, after=""):
    (document,) = documents_of(OPENING + body + CLOSING + after)
    return document


def by_id(document):
    """Its chunks by span id, without the opening and the closing."""
    frame = ("EPIGRAFE", "EMENTA", "PREAMBULO", "FECHO")
    return {chunk.span_id: chunk for chunk in document.chunks if chunk.span_id not in frame}
