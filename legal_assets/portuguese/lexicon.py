"""Whether something is a Portuguese word, by pyspellchecker's list. It takes a second to load."""

from collections.abc import Container
from functools import cache

# These join the next word with no hyphen (Acordo Ortográfico de 1990, base XVI), unless it starts with "h"
# or with their own last letter.
_PREFIXES = frozenset(
    "aero agro ante anti auto bio co contra de des em en entre extra geo hidro hiper hipo im in infra inter "
    "intra macro micro mini multi neo pluri re semi sob sobre sub super supra tele trans ultra".split()
)
# Words by themselves, which far more often end another.
_SUFFIXES = frozenset("mente mentos dor dores dora vel ais mos ria ram rem".split())
_SHORTEST_WORD = 3
_ALWAYS_HYPHENATED = frozenset("ex fé".split())


@cache
def _words() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language="pt").word_frequency.dictionary


def is_compound(head: str, tail: str) -> bool:
    """Whether these halves, in lower case, are two words with a hyphen of their own: "matéria", "prima"."""
    if tail in _SUFFIXES or head + tail in _words():
        return False
    if head in _PREFIXES:
        return len(head) > 2 and tail[0] in ("h", head[-1]) and tail in _words()
    return all(
        half in _ALWAYS_HYPHENATED or (len(half) >= _SHORTEST_WORD and half in _words())
        for half in (head, tail)
    )
