"""A cheap guess at the language of a text that is not an act."""

import re
from collections import Counter

# Common words that the other two languages lack.
_STOP_WORDS = {
    "pt": "não uma um com em do da dos das os ao é são pelo pela na ou e seu sua também",
    "en": "the of and to is in that with are be this by it shall from was",
    "es": "el los las del y en con una un es al su sus la lo también son pero",
}
_LANGUAGE_OF = {word: language for language, words in _STOP_WORDS.items() for word in words.split()}
_SAMPLE = 2000
_LEAST_EVIDENCE = 2


def guess_language(text: str, default: str = "pt") -> str:
    words = re.findall(r"[^\W\d_]+", text[:_SAMPLE].lower())
    counts = Counter(_LANGUAGE_OF[word] for word in words if word in _LANGUAGE_OF)
    best = max(_STOP_WORDS, key=counts.__getitem__)
    return best if counts[best] >= counts[default] + _LEAST_EVIDENCE else default
