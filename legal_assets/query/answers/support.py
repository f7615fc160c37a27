"""Whether a sentence that a model wrote says nothing that its cited text does not."""

import re

from legal_assets.core.text import fold
from legal_assets.query.quantities import quantities
from legal_assets.references import Reference, find_references
from legal_assets.references.spans import is_within
from legal_assets.storage.indexes.terms import terms

_QUOTATION = re.compile(r"[\"“«‘]([^\"“”«»‘’]+)[\"”»’]")
_NEGATION = re.compile(r"\b(?:nao|nunca|jamais|nem|nenhuma?|sem|vedad|proibid|independe|nul[oa])")
_DENIAL = re.compile(r"\b(?:nao|nunca|jamais)\b")
_MIN_SHARED_TERMS = 0.6


def is_supported(sentence: str, source: str, question: str, units: list[tuple[str, str]]) -> bool:
    """`source` is the cited text with its labels; `units` are its (act, provision) ids."""
    references = find_references(sentence)
    prose = sentence
    for reference in references:
        prose = prose.replace(reference.text, ";")
    return (
        all(_is_cited(reference, source, units) for reference in references)
        and _has_quantities(prose, source)
        and all(_plain(quoted) in _plain(source) for quoted in _QUOTATION.findall(sentence))
        and (not _DENIAL.search(fold(prose)) or bool(_NEGATION.search(fold(source))))
        and _keeps_to_its_words(prose, source, question)
    )


def _is_cited(reference: Reference, source: str, units: list[tuple[str, str]]) -> bool:
    if _plain(reference.text) in _plain(source):
        return True
    if reference.case or (reference.act and not reference.act_id):
        return False
    spans = [span for act, span in units if reference.act_id in (None, act)]
    return bool(spans) and all(any(is_within(span, named) for span in spans) for named in reference.span_ids)


def _has_quantities(prose: str, source: str) -> bool:
    stated = quantities(source)
    values = {quantity.value for quantity in stated}
    return all(one in stated if one.unit else one.value in values for one in quantities(prose))


def _keeps_to_its_words(prose: str, source: str, question: str) -> bool:
    """Catches a sentence on another subject that happens to hold no number or reference."""
    written, cited = set(terms(prose)), set(terms(source))
    known = cited | set(terms(question))
    return bool(written & cited) and len(written & known) >= _MIN_SHARED_TERMS * len(written)


def _plain(text: str) -> str:
    """Padded, so that "art. 4" is not found in "art. 49"."""
    return " " + " ".join(re.findall(r"\w+", fold(text))) + " "
