"""Words as stems, with no regard to accents. The indexes store them, so a change needs a migration."""

import re
import threading
from collections.abc import Callable
from functools import lru_cache
from itertools import chain

import Stemmer

from legal_assets.portuguese.folding import flatten, fold

_STOP_WORDS = frozenset(
    fold(
        "a à ao aos aquela aquele aquilo as às até com como da das de dela dele deles do dos e é ela elas "
        "ele eles em entre era essa essas esse esses esta está estão estas este estes eu foi foram há isso "
        "isto já lhe lhes mais mas me mesmo meu minha muito na nas nem no nos num numa o os ou para pela "
        "pelas pelo pelos por qual quais quando que quem são se seja sejam sem ser será serão seu seus só "
        "sua suas também tem têm ter um uma"
    ).split()
)

FUNCTION_WORDS = frozenset(
    """
    a o as os um uma uns umas de da do das dos em na no nas nos num numa ao aos por pela pelo pelas pelos
    para pra com sem sob sobre ante apos ate entre contra desde perante durante mediante conforme segundo
    e ou mas nem que se como quando onde porque pois porem porquanto embora enquanto portanto contudo todavia
    entretanto assim ainda tambem ja so apenas somente mais menos muito muita muitos muitas tao bem nao sim
    qual quais quem cujo cuja quanto tal tais cada todo toda todos todas qualquer quaisquer algum alguma
    nenhum nenhuma outro outra outros outras mesmo mesma proprio propria este esta estes estas esse essa
    esses essas aquele aquela aqueles aquelas isto isso aquilo deste desta desse dessa disso neste nesta
    nesse nessa naquele naquela daquele daquela ele ela eles elas dele dela deles lhe lhes me eu meu minha
    seu sua seus suas ser sao foi foram era eram sera serao seria seja sejam fosse sendo sido estar estao
    estava esteja ter tem tinha teve tiveram tenha tenham tendo tido ha haver houve havia haja havendo pode
    podem podera podendo possa deve devem devera devendo fica ficou ficam resta restou restaram cabe cabem
    faz fez vez alem acerca diante inclusive logo entao aqui art arts artigo artigos lei inciso fls
    """.split()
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
_ANY_ENDING = re.compile("|".join(ending.pattern for ending, _ in _ACCENTED_ENDINGS))

_DIGIT = re.compile(r"\d")
_THOUSANDS = re.compile(r"(?<=\d)\.(?=\d{3}(?!\d))")
_ORDINAL = re.compile(r"(?<=\d)(?:[º°ª]|o\b)")
_WORD = re.compile(r"[^\W_]+")
_CONTENT_WORD = re.compile(r"[a-z]{2,}")
_STUBBORN_PLURAL = re.compile(r"(?:(?<=^..[oa])s|(?<=ancia)s|(?<=e)ns|(?<=..a|ive)is)$")
_LETTERS = re.compile(r"[^\W\d_]+")
_NASAL_ENDING = re.compile("(?<=.)c?(?:ao|oes)$")
_MAX_TERM_LENGTH, _LONGEST_KNOWN, _MOST_KNOWN = 40, 100, 200_000
_local = threading.local()


def terms(text: str) -> list[str]:
    """In order, without stop words. "14.133" and "14133" give the same term."""
    return list(chain.from_iterable(map(_known_terms.__getitem__, text.split())))


class _KnownTerms(dict[str, tuple[str, ...]]):
    """By token. `lru_cache` would reorder itself at every word of every candidate of a search."""

    def __missing__(self, token: str) -> tuple[str, ...]:
        plain = fold(token)
        if _DIGIT.search(plain):
            plain = _ORDINAL.sub("", _THOUSANDS.sub("", plain))
        found = tuple(
            [stem(word[:_MAX_TERM_LENGTH]) for word in _WORD.findall(plain) if word not in _STOP_WORDS]
        )
        if len(self) >= _MOST_KNOWN:
            self.clear()
        if len(token) <= _LONGEST_KNOWN:
            self[token] = found
        return found


_known_terms = _KnownTerms()


def content_stems(text: str) -> list[str]:
    """Only of the words that say what a text is about: no numbers, and none of `FUNCTION_WORDS`."""
    return [content_stem(word) for word in _CONTENT_WORD.findall(flatten(text)) if word not in FUNCTION_WORDS]


@lru_cache(maxsize=200_000)
def content_stem(word: str) -> str:
    """Also makes singular the plurals that the stemmer leaves alone: "voos", "bens", "reais"."""
    singular = _STUBBORN_PLURAL.sub(lambda plural: {"ns": "m", "is": "l"}.get(plural[0], ""), word)
    # Stemmed, "mão" would be "má".
    return singular if len(singular) <= 3 else stem(singular)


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
def stem(word: str) -> str:
    """Of a word already folded."""
    for ending, accented in _ACCENTED_ENDINGS if _ANY_ENDING.search(word) else ():
        word, restored = ending.subn(accented, word)
        if restored:
            break
    # A stemmer must not be shared between threads.
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("portuguese")
    return fold(_local.stemmer.stemWord(word))
