"""Portuguese text to index terms, the same for documents and queries."""

import re
import threading
from collections.abc import Callable
from functools import lru_cache

import Stemmer

from legal_assets.core.text import fold

_STOP_WORDS = frozenset(
    fold(
        "a à ao aos aquela aquele aquilo as às até com como da das de dela dele deles do dos e é ela elas "
        "ele eles em entre era essa essas esse esses esta está estão estas este estes eu foi foram há isso "
        "isto já lhe lhes mais mas me mesmo meu minha muito na nas nem no nos num numa o os ou para pela "
        "pelas pelo pelos por qual quais quando que quem são se seja sejam sem ser será serão seu seus só "
        "sua suas também tem têm ter um uma"
    ).split()
)

# People type with and without accents, and the stemmer needs them: so fold, then put back those it looks at.
_ACCENTED_ENDINGS = [
    (re.compile(f"{plain}$"), accented)
    for plain, accented in [
        ("cao", "ção"),
        ("coes", "ção"),
        ("(ao|oes)", "ão"),
        ("(?<=...)encia(s?)", r"ência\1"),
        ("(?<=...)ancia(s?)", r"ância\1"),
        ("(?<=...)ave(l|is)", "ável"),
        ("(?<=...)ive(l|is)", "ível"),
        ("(?<=...)ais", "al"),
        ("(?<=..)ens", "em"),
    ]
]

_THOUSANDS = re.compile(r"(?<=\d)\.(?=\d{3}(?!\d))")
_ORDINAL = re.compile(r"(?<=\d)(?:[º°ª]|o\b)")
_WORD = re.compile(r"[^\W_]+")
_LETTERS = re.compile(r"[^\W\d_]+")
_NASAL_ENDING = re.compile("(?<=.)c?(?:ao|oes)$")
_MAX_TERM_LENGTH = 40
_local = threading.local()


def terms(text: str) -> list[str]:
    """In order, without stop words. "14.133" and "14133" give the same term."""
    plain = _ORDINAL.sub("", _THOUSANDS.sub("", fold(text)))
    return [_stem(word[:_MAX_TERM_LENGTH]) for word in _WORD.findall(plain) if word not in _STOP_WORDS]


def spellings(text: str) -> set[str]:
    """Each of its words as "plain accented", from which a query's accents are restored."""
    return {_spelling(word) for word in set(_LETTERS.findall(text.lower())) if len(word) <= _MAX_TERM_LENGTH}


def respell(text: str, usual: Callable[[str], str | None]) -> str:
    """Lower case, with each word accented as `usual` says, however it was typed."""
    return _LETTERS.sub(lambda word: usual(word[0]) or _NASAL_ENDING.sub(_nasal, word[0]), fold(text))


def _nasal(ending: re.Match[str]) -> str:
    return ending[0].replace("c", "ç").replace("ao", "ão").replace("oes", "ões")


@lru_cache(maxsize=200_000)
def _spelling(word: str) -> str:
    return f"{fold(word)} {word}"


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    for ending, accented in _ACCENTED_ENDINGS:
        word, restored = ending.subn(accented, word)
        if restored:
            break
    # A stemmer must not be shared between threads.
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("portuguese")
    return fold(_local.stemmer.stemWord(word))
