"""The words that carry meaning, as stems that do not depend on accents, number or gender."""

import re
import threading
from functools import lru_cache

import Stemmer

from legal_assets.caselaw.prose import flat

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
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"[a-z]{2,}")
# The stemmer knows these endings only with their accents, which people often leave out.
_ACCENTED_ENDINGS = (
    ("coes", "ção"), ("cao", "ção"), ("oes", "ão"), ("encias", "ência"), ("encia", "ência"),
    ("ancias", "ância"), ("ancia", "ância"), ("aveis", "ável"), ("avel", "ável"), ("iveis", "ível"),
    ("ivel", "ível"), ("ais", "al"), ("ens", "em"),
)  # fmt: skip
_STEMMER = Stemmer.Stemmer("portuguese")
_STEMMER_LOCK = threading.Lock()


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Of a word already folded."""
    for plain, accented in _ACCENTED_ENDINGS:
        if word.endswith(plain):
            word = word.removesuffix(plain) + accented
            break
    # The stemmer leaves the plural of a three-letter word alone: "voos".
    if len(word) == 4 and word.endswith(("os", "as")):
        word = word[:-1]
    with _STEMMER_LOCK:
        return flat(_STEMMER.stemWord(word))


def terms(text: str) -> list[str]:
    """In order, with repeats."""
    return [stem(word) for word in _WORD.findall(flat(text)) if word not in FUNCTION_WORDS]
