"""A cheap guess at the language of a text that is not an act."""

import re

# Common words that the other two languages lack.
_STOP_WORDS = {
    "pt": frozenset(
        [
            "não",
            "uma",
            "um",
            "com",
            "em",
            "do",
            "da",
            "dos",
            "das",
            "os",
            "ao",
            "é",
            "são",
            "pelo",
            "pela",
            "na",
            "ou",
            "e",
            "seu",
            "sua",
            "também",
        ]
    ),
    "en": frozenset(
        [
            "the",
            "of",
            "and",
            "to",
            "is",
            "in",
            "that",
            "for",
            "with",
            "are",
            "be",
            "this",
            "by",
            "it",
            "shall",
            "from",
            "was",
        ]
    ),
    "es": frozenset(
        [
            "el",
            "los",
            "las",
            "del",
            "y",
            "en",
            "con",
            "una",
            "un",
            "es",
            "al",
            "su",
            "sus",
            "la",
            "lo",
            "también",
            "son",
            "pero",
        ]
    ),
}
_SAMPLE = 2000
_LEAST_EVIDENCE = 2


def guess_language(text: str, default: str = "pt") -> str:
    words = re.findall(r"[^\W\d_]+", text[:_SAMPLE].lower())
    counts = {language: sum(word in common for word in words) for language, common in _STOP_WORDS.items()}
    best = max(counts, key=lambda language: counts[language])
    return best if counts[best] >= counts[default] + _LEAST_EVIDENCE else default
