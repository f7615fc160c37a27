"""Texts as runs of words. Case, accents and punctuation are the typist's, not the law's."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from legal_assets.core.held import Held
from legal_assets.core.text import one_line
from legal_assets.portuguese.folding import fold
from legal_assets.statutes.effects import bare_text

DENIAL = re.compile(r"\b(?:nao|nem|nunca|jamais)\b")
# What the writer left out or put in: "(...)", "[sic]", "(grifo nosso)", and editors' notes copied along.
# A "não" or a number put in square brackets changes the rule, so it counts as quoted.
_OMISSION = re.compile(
    r"\.(?: ?\.){2,}+|…|\bomissis\b|\[(?![^\]]{0,80}?(?i:\d|\b(?:n[ãa]o|nem|nunca|jamais)\b))[^\]]{0,80}\]"
    r"|\((?i:(?:sem |com |original sem |os |nossos? )?(?:grif|destaq|negrit|sublinh)|g\. ?n\b|sic\b|nr\b"
    r"|reda[çc][ãa]o|inclu[íi]d|vide|vig[êe]ncia|revogad|regulamento\))[^()]{0,200}\)?"
)
# A label opens a unit. "§ 1º deste artigo" is part of the wording.
_LABEL = re.compile(
    r"(?:(?:\bArt(?:igo|\.)?|§)\s?\d[\d.]*+\s?[ºo°]?+(?:-[A-Z]\b)?+|Parágrafo [úÚ]nico)"
    r"(?=[\s.:–—-]*+(?:[A-ZÀ-Ý(\[]|$))"
    r"|(?:^[)\]]?|(?<=[\n:;.])|(?<=; e|;ou| ou))\s{0,9}(?:[IVXLC]{1,9}(?:-[A-Z])?\s?[-–—]|[a-z]\))"
)
# A number is one word, or "100" would be an excerpt of "100.000".
_WORD = re.compile(r"\d++(?:[.,]\d++)++|[^\W_ºª]+")
_NOT_SPELLING = re.compile(r"(?:(?<=\d)|(?<=^n))o$|(?<=^art)igo$|\.|,00$")
_LONGEST_COMPARED = 60
_MOST_PLACES = 50
_MARGIN = 2
_LONGEST_EXCERPT = 30


class Difference(NamedTuple):
    """Both readings where they first part, and the share of the words round there that agree."""

    share: float
    written: str
    held: str


class Words:
    def __init__(self, text: str) -> None:
        self._text = text
        self._found = list(_WORD.finditer(text))
        self.plain = [_NOT_SPELLING.sub("", fold(word[0])) for word in self._found]
        self.joined = f" {' '.join(self.plain)} "

    def excerpt(self, start: int, end: int) -> str:
        words = self._found[max(0, start) : min(end, start + _LONGEST_EXCERPT)]
        return one_line(self._text[words[0].start() : words[-1].end()]) if words else ""


class Piece(NamedTuple):
    """The words between two omissions. An act is held without its labels, and a decision as it is."""

    written: Words
    unlabelled: Words


def with_units_apart(quoted: str) -> str:
    """A caput followed by "VIII -" shows by that label what it leaves out."""
    return _LABEL.sub(r"…\g<0>", quoted)


def pieces_of(quoted: str) -> list[Piece]:
    pieces = []
    for text in _OMISSION.split(unicodedata.normalize("NFC", quoted).replace("\xad", "")):
        written, bare = Words(text), _LABEL.sub(" ", text)
        unlabelled = written if bare == text else Words(bare)
        pieces += [Piece(written, unlabelled)] if unlabelled.plain else []
    return pieces


class HeldWords(Words):
    """Chunks in reading order, as one text."""

    def __init__(self, held: Sequence[Held]) -> None:
        texts = [(one.copy.kind == "act" and bare_text(one.chunk)) or one.chunk.text for one in held]
        super().__init__("\n".join(texts))
        self.held = held
        self._chunk_starts = [0, *accumulate(len(text) + 1 for text in texts)]
        self._word_starts = [0, *accumulate(len(word) + 1 for word in self.plain)]

    def find(self, pieces: list[Piece], denied: bool) -> list[range]:
        """The words that each piece takes up, in order, as far as the first that is not there."""
        found: list[range] = []
        for piece in pieces:
            after = found[-1].stop if found else 0
            # The "não" may stand outside the marks.
            whole = bool(found) or not denied
            place = self._find(piece.written, after, whole) or self._find(piece.unlabelled, after, whole)
            if place is None:
                break
            found.append(place)
        return found

    def _find(self, words: Words, after: int, whole: bool) -> range | None:
        position = self._word_starts[after]
        while (position := self.joined.find(words.joined, position)) >= 0:
            first = bisect_left(self._word_starts, position)
            if not (whole and first > after and self._is_denied(first)):
                return range(first, first + len(words.plain))
            position += 1
        return None

    def _is_denied(self, word: int) -> bool:
        """An excerpt that starts just after a "não" says the opposite."""
        between = self._text[self._found[word - 1].end() : self._found[word].start()]
        return between.isspace() and bool(DENIAL.fullmatch(self.plain[word - 1]))

    def place(self, word: int) -> tuple[Held, int, int]:
        """The chunk that has the word, and where the word lies in a decision's text."""
        start, end = self._found[word].span()
        index = bisect_right(self._chunk_starts, start) - 1
        shift = self.held[index].chunk.start - self._chunk_starts[index]
        return self.held[index], start + shift, end + shift

    @cached_property
    def _places(self) -> dict[tuple[str, ...], list[int]]:
        places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for position, pair in enumerate(pairwise([*self.plain, ""])):
            places[pair].append(position)
            places[pair[:1]].append(position)
        return places

    def difference(self, words: Words) -> Difference:
        """Only the stretch round the first wrong word is aligned, so the cost is bounded."""
        agreed = bisect_left(
            range(len(words.plain)),
            True,
            key=lambda n: f" {' '.join(words.plain[: n + 1])} " not in self.joined,
        )
        if agreed == len(words.plain) and (place := self._find(words, 0, whole=False)):
            held = self.excerpt(place.start - _MARGIN, place.start + 2 * _MARGIN)
            return Difference(1.0, words.excerpt(0, 2 * _MARGIN), held)
        skipped = max(0, agreed - _LONGEST_COMPARED * 2 // 3)
        quoted = words.plain[skipped : skipped + _LONGEST_COMPARED]
        votes: Counter[int] = Counter()
        for position, pair in enumerate(pairwise([*quoted, ""])):
            for key in (pair, pair[:1]):
                votes.update(at - position for at in self._places.get(key, ())[:_MOST_PLACES])
        if not votes:
            return Difference(0.0, "", "")
        [(anchor, _)] = votes.most_common(1)
        offset = max(0, anchor - len(quoted) // 2 - _MARGIN)
        window = self.plain[offset : anchor + 2 * len(quoted) + _MARGIN]
        blocks = SequenceMatcher(None, quoted, window, autojunk=False).get_matching_blocks()
        first, second = blocks[0], blocks[min(1, len(blocks) - 1)]
        if first.a > 0:
            ours, theirs = (0, first.a + _MARGIN), (first.b - first.a - 1, first.b + _MARGIN)
        else:
            ours = (first.size - _MARGIN, second.a + _MARGIN)
            resumes = second.b + _MARGIN if second.size else first.b + len(quoted)
            theirs = (first.b + first.size - _MARGIN, resumes)
        return Difference(
            sum(block.size for block in blocks) / len(quoted),
            words.excerpt(skipped + ours[0], skipped + ours[1]),
            self.excerpt(offset + theirs[0], offset + theirs[1]),
        )
