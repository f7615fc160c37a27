"""A reading to its acts and other texts, each as spans over its canonical text."""

from collections import Counter

from legal_assets.core.document import DocumentInfo, DocumentKind, Finding, apart_id
from legal_assets.core.errors import InputError
from legal_assets.core.located import Reading
from legal_assets.statutes.notes.status import settle
from legal_assets.statutes.structure.acts import parse_act
from legal_assets.statutes.structure.formulas import is_disclaimer, is_title
from legal_assets.statutes.structure.joining import LONGEST_PARAGRAPH, join_lines, keep_lines
from legal_assets.statutes.structure.paragraph import Paragraph
from legal_assets.statutes.structure.prose import add_passages, add_prose
from legal_assets.statutes.structure.splitting import split_acts
from legal_assets.statutes.structure.tree import ParsedText, Tree

_LETTERHEAD = 400


def parse_spans(reading: Reading, fallback_id: str) -> list[ParsedText]:
    """One result an act, and one for all the text that belongs to no act, which takes `fallback_id`."""
    texts = (
        [_parse_record(reading, reading.record_id)]
        if reading.record_id
        else _parse_file(reading, fallback_id)
    )
    for parsed in texts:
        parsed.info.findings += [Finding("unread", warning) for warning in reading.warnings]
    return texts


def _parse_record(reading: Reading, record_id: str) -> ParsedText:
    tree = Tree()
    add_passages(tree, tree.root, keep_lines(reading.lines), LONGEST_PARAGRAPH)
    return _finish(tree, record_id, "passage", reading.title or record_id)


def _parse_file(reading: Reading, fallback_id: str) -> list[ParsedText]:
    paragraphs = join_lines(reading.lines)
    if not paragraphs:
        raise InputError("it holds no text")
    acts, other = split_acts(paragraphs)
    if not acts and _is_empty_frame(other):
        raise InputError("it holds only the publisher's letterhead and notice: the act's text is missing")
    texts = [parse_act(act, fallback_id) for act in acts]
    if len(texts) == 1 and reading.urn:
        texts[0].info.urn = reading.urn
    for parsed in texts:
        parsed.info.title = parsed.info.title or reading.title or fallback_id
    if other:
        tree = Tree()
        add_prose(tree, tree.root, other)
        heading = other[0].text if is_title(other[0]) or other[0].lines[0].heading_level else None
        loose = _finish(tree, fallback_id, "text", reading.title or heading or fallback_id)
        texts.insert(0 if other[0] is paragraphs[0] else len(texts), loose)
    _tell_apart(texts)
    return texts


def _is_empty_frame(paragraphs: list[Paragraph]) -> bool:
    """A legislation site serves its frame even for an act whose text it lacks."""
    rest = [paragraph for paragraph in paragraphs if not is_disclaimer(paragraph)]
    return (
        len(rest) < len(paragraphs)
        and all(map(is_title, rest))
        and sum(len(p.text) for p in rest) < _LETTERHEAD
    )


def _finish(tree: Tree, document_id: str, kind: DocumentKind, title: str) -> ParsedText:
    settle(tree)
    return ParsedText(DocumentInfo(document_id, kind, title[:300]), *tree.flatten())


def _tell_apart(texts: list[ParsedText]) -> None:
    """Two acts of one gazette can show the same kind, number and issuer. Neither may displace the other."""
    seen: Counter[str] = Counter()
    for parsed in sorted(texts, key=lambda parsed: parsed.info.kind != "text"):
        old = parsed.info.document_id
        seen[old] += 1
        if seen[old] == 1:
            continue
        parsed.info.document_id = apart_id(old, parsed.text, str(seen[old]))
        for span in parsed.spans:
            if span.structure.clause_id:
                span.structure.clause_id = parsed.info.document_id + span.structure.clause_id.removeprefix(
                    old
                )
