"""Telling a text layer that says what the page shows from one whose font maps glyphs to nonsense."""

import re

from legal_assets.core.text import fold

_SAMPLE = 2000
_FEWEST_CHARACTERS = 40
# Dotted lines, rules and blanks to fill in say nothing either way.
_FILLER = re.compile(r"\s+|([._*=#~|•-])(?: ?\1)+")
_UNMAPPED = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_GLYPH_NUMBER = re.compile(r"\(cid:\d{1,5}\)")
# What fonts that number their glyphs from 33, or into another script, come out as.
_UNUSUAL = re.compile(r"[!#&*+<=>?@\\^`{}~\u0100-\u1fff\u2e80-\ud7ff¡-¦¨«-¯±-¹»-¿ÄÅÆËÐØÞßäåæëðøþÿ]")
_UTF8_AS_LATIN1 = re.compile("Ã[\x80-\xa9\xab-\xb9]")
_WORD = re.compile("[a-z]{3,}")
_VOWEL = re.compile("[aeiouy]")
_COMMON_WORD = re.compile(r"\b(?:de|da|do|dos|das|que|para|com|em|por|the|of|and)\b")


def is_garbled(text: str) -> bool:
    text = _GLYPH_NUMBER.sub("\ufffd", text[:_SAMPLE])
    ink = _FILLER.sub("", text)
    if len(ink) < _FEWEST_CHARACTERS:
        return False
    folded = fold(text)
    unmapped = len(_UNMAPPED.findall(ink)) / len(ink)
    if unmapped > 0.2 or len(_UTF8_AS_LATIN1.findall(ink)) > 2 + len(ink) / 100:
        return True
    words = _WORD.findall(folded)
    if len(_COMMON_WORD.findall(folded)) > 1 + len(words) / 20:
        return False
    if unmapped + len(_UNUSUAL.findall(ink)) / len(ink) > 0.12:
        return True
    # Portuguese is nearly half vowels, and a shifted alphabet about a fifth. Tables of acronyms are too,
    # but they repeat themselves or are mostly digits.
    letters = "".join(set(words))
    return len(letters) > max(60, len(ink) / 8) and len(_VOWEL.findall(letters)) < 0.3 * len(letters)
