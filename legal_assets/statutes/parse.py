"""A reading to its acts and other texts, each as spans over its canonical text."""

from collections import Counter
from itertools import groupby

from legal_assets.core.document import DocumentInfo, DocumentKind, Finding, apart_id
from legal_assets.core.errors import InputError
from legal_assets.core.labels import Labels
from legal_assets.core.located import Reading
from legal_assets.statutes.notes.status import settle
from legal_assets.statutes.structure.acts import parse_act
from legal_assets.statutes.structure.formulas import heads_private_paper, is_disclaimer, is_title
from legal_assets.statutes.structure.joining import LONGEST_PARAGRAPH, join_lines, keep_lines
from legal_assets.statutes.structure.papers import add_text
from legal_assets.statutes.structure.paragraph import Paragraph
from legal_assets.statutes.structure.prose import add_passages, add_prose
from legal_assets.statutes.structure.splitting import split_acts
from legal_assets.statutes.structure.tree import ParsedText, Tree

_LETTERHEAD = 400
_TITLE_REACH = 6


def parse_spans(
    reading: Reading, fallback_id: str, stated: Labels | None = None, *, attached: bool = False
) -> list[ParsedText]:
    """One result an act, and one for all the text that belongs to no act, which takes `fallback_id`.

    `stated` may give the acts' jurisdiction and issuer. What came `attached` to an e-mail stands for no act.
    """
    if reading.record_id:
        texts = [_parse_record(reading, reading.record_id)]
    elif reading.is_message:
        texts = [_parse_message(reading, fallback_id)]
    else:
        texts = _parse_file(reading, fallback_id, stated or Labels(), attached=attached)
    for parsed in texts:
        parsed.info.findings += [Finding("unread", warning) for warning in reading.warnings]
    texts[0].info.findings += [Finding("skipped", warning) for warning in reading.skipped]
    return texts


def _parse_record(reading: Reading, record_id: str) -> ParsedText:
    tree = Tree()
    add_passages(tree, tree.root, keep_lines(reading.lines), LONGEST_PARAGRAPH)
    return _finish(tree, record_id, "passage", reading.title or record_id)


def _parse_message(reading: Reading, fallback_id: str) -> ParsedText:
    tree = Tree()
    for is_earlier, lines in groupby(reading.lines, lambda line: line.set_off):
        owner = tree.add(tree.root, tree.root.next_key("ANTERIOR"), "scope", []) if is_earlier else tree.root
        add_passages(tree, owner, join_lines(list(lines)))
    parsed = _finish(tree, fallback_id, "text", reading.title or fallback_id)
    parsed.info.date = reading.date
    return parsed


def _parse_file(reading: Reading, fallback_id: str, stated: Labels, *, attached: bool) -> list[ParsedText]:
    paragraphs = join_lines(reading.lines)
    if not paragraphs:
        raise InputError("it holds no text")
    acts, other = split_acts(paragraphs, reading.letterhead)
    if not acts and _is_empty_frame(other):
        raise InputError("it holds only the publisher's letterhead and notice: the act's text is missing")
    texts = [parse_act(act, fallback_id, stated, attached=attached) for act in acts]
    if len(texts) == 1 and reading.urn and not (attached or stated.jurisdiction):
        texts[0].info.urn = reading.urn
    for parsed in texts:
        parsed.info.title = parsed.info.title or reading.title or fallback_id
    if other:
        tree = Tree()
        # Between a gazette's acts lie the cláusulas of many contracts, which are nobody's numbering.
        findings = [] if acts else add_text(tree, tree.root, other)
        add_prose(tree, tree.root, other if acts else [])
        heading = other[0].text if is_title(other[0]) or other[0].lines[0].heading_level else None
        # A firm's letterhead may stand above a contract's name.
        names = (one.text for one in other[:_TITLE_REACH] if not acts and heads_private_paper(one))
        loose = _finish(tree, fallback_id, "text", next(names, reading.title or heading or fallback_id))
        loose.info.findings = findings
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
