"""Whether a hyphen at the end of a printed line belongs to the word ("aplica-se") or to the page."""

import re
from functools import cached_property
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"[^\W\d_]+(?=-$)")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
# An enclitic pronoun after a verb: "aplica-se", "fazê-lo", "dar-se-á".
_PRONOUN = re.compile(r"\w+(?:[aeimrou]-(?:se|lhes?)|[áêôí]-l[oa]s?)|(?:se|lhes?|l[oa]s?)-(?:á|ão|ia|iam)")


class Hyphenation:
    """Decides by how the same document spells the word elsewhere."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def ending(self, line: str, after: str) -> str:
        """`line` as it reads when `after` is joined to it: with a space, its hyphen or neither."""
        if not line.endswith("-") or not line[-2:-1].strip():
            return line + " "
        halves = _halves(line, after)
        return line[:-1] if halves and self._is_one_word(*halves) else line

    def _is_one_word(self, head: str, tail: str) -> bool:
        if tail[0].isupper() and not (head.isupper() and len(tail) > 1):
            return False
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words:
            return True
        return self._breaks_words and not _PRONOUN.fullmatch(f"{head}-{tail}")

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
