"""Whether a sentence that a model wrote says what its cited text does, and nothing else."""

import re

from legal_assets.core.ids import SpanId
from legal_assets.models.lexicon import shipped_lexicon
from legal_assets.portuguese.folding import fold
from legal_assets.portuguese.numbers import quantities
from legal_assets.portuguese.sentences import sentences
from legal_assets.portuguese.stems import terms
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.signals import SPEAKS_OF
from legal_assets.references import Reference, find_references

_QUOTATION = re.compile(r"[\"“«‘]([^\"“”«»‘’]+)[\"”»’]")
_NEGATION = re.compile(r"\b(?:nao|nunca|jamais|nem|nenhuma?|sem|vedad|proibid|independe|nul[oa])")
_DENIAL = re.compile(r"\b(?:nao|nunca|jamais)\b")
_FORBIDS = re.compile(r"\b(?:nao|nunca|jamais|nenhuma?)\b|\b(?:vedad|proibid)")
_EXCEPTION = re.compile(r"\b(?:salvo|exceto|ressalvad\w+|desde que|a menos que|a nao ser)\b")
_ITEM = re.compile(r"(?<![\w-])(?:[IVXLC]+ ?[-–]|§ ?\d+[º°.]?|[a-z]\)) [^\W\d]+")
_CLAUSE_END = re.compile(r"(?<=[;:]) |(?<=[.\]]) (?=§|Parágrafo único|\[…)")
_MIN_SHARED_TERMS = 0.6


def is_supported(sentence: str, source: str, question: str, units: list[tuple[str, str]]) -> bool:
    """`source` is the cited text with its labels; `units` are its (act, provision) ids."""
    references = find_references(sentence)
    prose = sentence
    for reference in references:
        prose = prose.replace(reference.text, ";")
    copied = [*_QUOTATION.findall(sentence), *_ITEM.findall(prose)]
    return (
        "?" not in sentence
        and all(_is_cited(reference, source, units) for reference in references)
        and _has_quantities(prose, source)
        and all(_plain(words) in _plain(source) for words in copied)
        and (not _DENIAL.search(fold(prose)) or bool(_NEGATION.search(fold(source))))
        and _keeps_to_its_words(prose, source, question)
        and _keeps_its_limits(prose, source)
    )


def _is_cited(reference: Reference, source: str, units: list[tuple[str, str]]) -> bool:
    if _plain(reference.text) in _plain(source):
        return True
    if reference.case or (reference.act and not reference.act_id):
        return False
    spans = [span for act, span in units if reference.act_id in (None, act)]
    return bool(spans) and all(
        any(SpanId(span).is_within(named) for span in spans) for named in reference.span_ids
    )


def _has_quantities(prose: str, source: str) -> bool:
    stated = quantities(source)
    values = {quantity.value for quantity in stated}
    return all(one in stated if one.unit else one.value in values for one in quantities(prose))


def _keeps_to_its_words(prose: str, source: str, question: str) -> bool:
    """A word of the question's own would apply the rule to someone or something that it does not name."""
    written, cited, asked = set(terms(prose)), set(terms(source)), Question(question, question)
    borrowed = sorted(written & asked.specific_terms - cited)
    return (
        bool(written & cited)
        and len(written & {*cited, *terms(question)}) >= _MIN_SHARED_TERMS * len(written)
        and bool((shipped_lexicon().support(borrowed, [dict.fromkeys(cited, 1)]) >= SPEAKS_OF).all())
    )


def _keeps_its_limits(prose: str, source: str) -> bool:
    """It denies what the clause that it draws on, or that clause's lead-in, denies; and has its exception."""
    clauses = [one for span in sentences(source) for one in _CLAUSE_END.split(source[slice(*span)])]
    written, said = set(terms(prose)), fold(prose)
    at = max(range(len(clauses)), key=lambda at: len(written.intersection(terms(clauses[at]))))
    lead_in = next((one for one in reversed(clauses[:at]) if one.endswith((":", "."))), "")
    rule = fold(f"{lead_in} {clauses[at]}" if lead_in.endswith(":") else clauses[at])
    main_clause = _EXCEPTION.split(rule)[0]
    return bool(
        (not _FORBIDS.search(main_clause) or _NEGATION.search(said))
        and (main_clause == rule or _EXCEPTION.search(said))
    )


def _plain(text: str) -> str:
    """Padded, so that "art. 4" is not found in "art. 49"."""
    return " " + " ".join(re.findall(r"\w+", fold(text))) + " "
