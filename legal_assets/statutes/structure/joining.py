"""Lines to paragraphs: rejoin what the page broke, and part what the publisher glued together."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from legal_assets.core.located import CharRange, Line
from legal_assets.portuguese.lexicon import is_compound
from legal_assets.portuguese.sentences import is_abbreviated
from legal_assets.statutes.identity.epigraphs import read_epigraph
from legal_assets.statutes.notes.editors import is_note_line
from legal_assets.statutes.structure.labels import DIVISIONS, Label, read_label
from legal_assets.statutes.structure.numbering import read_clause, read_decimal
from legal_assets.statutes.structure.paragraph import Paragraph

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"[^\W\d_]+(?=-$)")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
# An enclitic pronoun after a verb: "aplica-se", "fazê-lo", "dar-se-á".
_PRONOUN = re.compile(r"\w+(?:[aeimrou]-(?:se|lhes?)|[áêôí]-l[oa]s?)|(?:se|lhes?|l[oa]s?)-(?:á|ão|ia|iam)")
# "cana-de-/açúcar", "mão-/de-obra".
_LINKED = re.compile(r"(?i)\w-(?:d[aeo]s?|em|a)-\n(?!mais)|-\n(?:d[aeo]s?|em|a)-(?!se|l[aoh])\w")


class Hyphenation:
    """Decides by how the same document spells the word elsewhere, and else by the dictionary."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def ending(self, line: str, after: str) -> str:
        """`line` as it reads when `after` is joined to it: with a space, its hyphen or neither."""
        if not line.endswith("-") or not line[-2:-1].strip():
            return line + " "
        halves = _halves(line, after)
        is_one = halves and not _LINKED.search(f"{line[-30:]}\n{after[:6]}") and self._is_one_word(*halves)
        return line[:-1] if is_one else line

    def _is_one_word(self, head: str, tail: str) -> bool:
        if tail[0].isupper() and not (head.isupper() and len(tail) > 1):
            return False
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words:
            return True
        return self._breaks_words and not _PRONOUN.fullmatch(f"{head}-{tail}") and not is_compound(head, tail)

    @cached_property
    def _words(self) -> set[str]:
        words = set(_WORD.findall(" ".join(self._lines).lower()))
        compounds = [word.split("-") for word in words if "-" in word]
        return words | {f"{head}-{tail}" for parts in compounds for head, tail in pairwise(parts)}

    @cached_property
    def _breaks_words(self) -> bool:
        """A browser's print breaks a line only at a hyphen that is really there; a typeset page, anywhere."""
        breaks = [
            _halves(line.lower(), after.lower())
            for line, after in pairwise(self._lines)
            if line.endswith("-")
        ]
        halves = [pair for pair in breaks if pair]
        whole = sum(head + tail in self._words for head, tail in halves)
        return whole >= sum(f"{head}-{tail}" in self._words for head, tail in halves)


def _halves(line: str, after: str) -> tuple[str, str] | None:
    head, tail = _LAST_WORD.search(line[-40:]), _FIRST_WORD.match(after)
    return (head[0], tail[0]) if head and tail else None


_WORDING = r"(?:[-–] ?)?(?:[A-ZÀ-Ú](?![A-Z])|\(|\.\.\.)"
_GLUED = re.compile(
    r"""(?:[.;:)”|]|[.)]") ?(?=["“]?(?:"""
    rf"Art\.? ?\d[\d.]{{0,4}}[º°o]?(?:-[A-Z])?\.? {_WORDING}"
    rf"|§ ?\d{{1,2}}[º°o.](?:-[A-Z])?\.? {_WORDING}"
    r"|Parágrafo único ?[-–.:] ?[A-ZÀ-Ú(]"
    r"|(?<= )(?:CAPÍTULO|TÍTULO) [IVX]+\b"
    r"|(?<=[;:] )[IVX]{1,5} [-–] [a-zà-ú]))"
    r"""|(?:redação|alterações|alteração) ?: ?(?=["“])"""
)
_CLOSES = re.compile(r"""(?:[.;:!?)]["”'’]?|; (?:e|ou),?|["”]|Vigência)$""")
_DANGLING = re.compile(
    r"(?:,|§|\d-|seguintes?|incisos?"
    r"|(?<!; )\b(?:[dn]?[aeo]s?|ou|pel[ao]s?|aos?|às?|em|com|por|para|que|n[º°]))$"
)
_DOTTED = re.compile(r"""["“]?\.{4}""")
_REST_OF_DATE = re.compile(r"(?i)[\w º°]{0,30}\d{4}\.?")
_SHORT_LINE = 0.7
# A longer paragraph is cut, at a sentence's end where there is one.
LONGEST_PARAGRAPH = 4000


def join_lines(lines: list[Line]) -> list[Paragraph]:
    lines = [piece for line in lines if line.text.strip() for piece in _cut(line, _glued_at(line.text))]
    if not lines:
        return []
    lengths = sorted(len(line.text) for line in lines)
    full_line = lengths[len(lengths) * 3 // 4]
    groups, length = [[lines[0]]], len(lines[0].text)
    for before, line in pairwise(lines):
        length += len(line.text) + 1
        if length <= LONGEST_PARAGRAPH and _continues(before, line, full_line):
            groups[-1].append(line)
        else:
            groups.append([line])
            length = len(line.text)
    hyphenation = Hyphenation([line.text for line in lines])
    return [_join(group, hyphenation) for group in groups]


def keep_lines(lines: list[Line]) -> list[Paragraph]:
    """A paragraph for each line, as it came."""
    return [Paragraph(piece.text, [piece], piece.struck) for line in lines for piece in _cut(line, [])]


def _glued_at(text: str) -> list[int]:
    """The full stop of an abbreviation, or of the line's own label, ends no sentence."""
    cuts = []
    for match in _GLUED.finditer(text):
        label = read_label(text)
        in_label = label is not None and match.start() <= label.end
        if not (in_label or is_abbreviated(text[max(match.start() - 6, 0) : match.start() + 1], surely=True)):
            cuts.append(match.end())
    return cuts


def _overlong_at(text: str, start: int, end: int) -> Iterator[int]:
    while end - start > LONGEST_PARAGRAPH:
        window = (start + LONGEST_PARAGRAPH // 8, start + LONGEST_PARAGRAPH // 2)
        breaks = (text.rfind(mark, *window) + 1 for mark in (". ", "; ", " "))
        start = next(filter(None, breaks), window[1])
        yield start


def _cut(line: Line, cuts: list[int]) -> Iterator[Line]:
    text = line.text
    if len(text) > LONGEST_PARAGRAPH:
        cuts = sorted(
            [*cuts, *(at for pair in pairwise([0, *cuts, len(text)]) for at in _overlong_at(text, *pair))]
        )
    if not cuts and text and text == text.strip():
        yield line
        return
    for start, end in pairwise([0, *cuts, len(text)]):
        piece = text[start:end].strip()
        if piece:
            at = text.index(piece, start)
            struck = _clip(line.struck, at, at + len(piece))
            yield replace(
                line, text=piece, struck=struck, starts_paragraph=start > 0 or line.starts_paragraph
            )


def _clip(ranges: list[CharRange], start: int, end: int) -> list[CharRange]:
    return [(max(a, start) - start, min(b, end) - start) for a, b in ranges if a < end and b > start]


def _continues(before: Line, line: Line, full_line: int) -> bool:
    tail = before.text[-12:]
    abbreviated = is_abbreviated(tail, surely=True)
    ended = bool(_CLOSES.search(tail)) and not abbreviated
    dangling = abbreviated or (not ended and bool(_DANGLING.search(tail)))
    if _is_epigraph(line) and (line.starts_paragraph or not _DANGLING.search(tail.lower())):
        return False
    if _is_epigraph(before):
        return line.starts_paragraph is not True and bool(_REST_OF_DATE.fullmatch(line.text))
    if label := read_label(line.text):
        return not ended and _is_wrapped_reference(line, label, tail, dangling)
    if _opens_unit(line, ended=ended, dangling=dangling):
        return False
    if line.starts_paragraph is False:
        begins_dots = ended and bool(_DOTTED.match(line.text)) and not tail.endswith("...")
        return not (begins_dots or _is_bare_division(before) or (tail[-1] == ":" and line.text[0] in '"“'))
    if line.starts_paragraph:
        # Some pages break a paragraph in mid-sentence, with nothing in the markup to show it.
        broken = not ended and (line.text[0].islower() or (dangling and line.text[0] not in '"“.'))
        return broken and not (line.in_table or before.in_table or line.heading_level or before.heading_level)
    is_full = len(before.text) >= _SHORT_LINE * full_line and before.text.isupper() <= line.text.isupper()
    return dangling or line.text[0].islower() or (not ended and is_full)


def _opens_unit(line: Line, *, ended: bool, dangling: bool) -> bool:
    """A cláusula, a decimal item or an editor's note, which no line before it runs on into."""
    text = line.text
    if line.starts_paragraph and not (dangling or text[0].islower()):
        return True
    if dangling and not line.starts_paragraph:
        return False
    is_numbered = (ended or line.starts_paragraph is not False) and read_decimal(text)
    return bool(is_numbered or is_note_line(text) or (text[:2].lower() == "cl" and read_clause(text)))


def _is_wrapped_reference(line: Line, label: Label, tail: str, dangling: bool) -> bool:
    """In "nos termos do / § 2º.", the label starts a line and no provision."""
    if line.text[0] in '"“' or (label.kind == "caput" and tail.endswith(",")):
        return False
    if label.kind in ("inciso", "alinea", "item"):
        if tail.endswith(("inciso", "incisos", "alínea", "alíneas")):
            return True
        return line.starts_paragraph is False and (dangling or label.kind == "item")
    reads_on = label.kind == "paragrafo" and line.text[label.end : label.end + 2].strip().islower()
    return dangling and (reads_on or line.starts_paragraph is not True)


def _is_epigraph(line: Line) -> bool:
    epigraph = read_epigraph(line.text) if len(line.text) < 120 and line.text[:3].isupper() else None
    return epigraph is not None and epigraph.formal and not line.text.endswith(",")


def _is_bare_division(line: Line) -> bool:
    label = read_label(line.text) if len(line.text) < 25 else None
    return label is not None and label.kind in DIVISIONS and label.end == len(line.text)


def _join(lines: list[Line], hyphenation: Hyphenation) -> Paragraph:
    if len(lines) == 1:
        return Paragraph(lines[0].text, lines, list(lines[0].struck))
    pieces = [hyphenation.ending(line.text, after.text) for line, after in pairwise(lines)] + [lines[-1].text]
    struck: list[CharRange] = []
    offset = 0
    for line, piece in zip(lines, pieces, strict=True):
        for start, end in _clip(line.struck, 0, len(piece)):
            if struck and offset + start - struck[-1][1] <= 1:
                struck[-1] = (struck[-1][0], offset + end)
            else:
                struck.append((offset + start, offset + end))
        offset += len(piece)
    return Paragraph("".join(pieces), lines, struck)
