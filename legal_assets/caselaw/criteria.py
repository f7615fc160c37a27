"""The grounds of a decision: its ementa's header phrases, its theses, and what its reasoning finds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from legal_assets.caselaw.analysis import Criterion
from legal_assets.caselaw.boilerplate import is_boilerplate_phrase, is_procedural
from legal_assets.caselaw.findings import findings_in
from legal_assets.caselaw.layout import Layout, Sentence
from legal_assets.caselaw.polarity import denies, ground_of, verdict_on_previous
from legal_assets.caselaw.prose import flat, is_shouted, trimmed
from legal_assets.caselaw.terms import terms
from legal_assets.core.located import CharRange

_PHRASE = re.compile(r"(?:(?! - |; |: |(?<=[a-z]{4})\.[a-z]{4}).)+")
_LONGEST_PHRASE = 9
_SETTLED_LAW = re.compile(
    r"(?:jurisprudencia|entendimento|orientacao|\bstj\b|\bcorte\b|superior tribunal|\bsecao\b|\btese\b)"
    r"[^.;]{0,140}?\b(?:no sentido de que|segundo [ao] qual|(?:entendimento|orientacao|tese|compreensao) de que"
    r"|(?:entende|entendido|decidiu|decidido|assentou|reconhece|considera|orienta|firme em|pacifica em) que),? "
    r"|^(?:segundo|conforme|consoante|nos termos d|de acordo com|na linha d|a luz d)[^,]{0,30}"
    r"(?:jurisprudencia|entendimento|orientacao)[^,]{0,70}, "
)
_OF_A_LOWER_COURT = re.compile(
    r"de origem|a quo|corte (?:local|estadual|regional)|recorrente|agravante|\baleg|sustent"
)
_CITATION_TAIL = re.compile(r"\s*\((?=[^()]*\d)(?:[^()]|\([^()]*\))*\)?[. ]*$")
_THESIS_LENGTHS = range(50, 700)
_NARRATES = re.compile(
    r"^(?:trata|cuida)m?-se|^acao d|proposito recursal|cinge-se|controversia|\bsaber se|\b(?:aleg|sustent)a"
)
# Placeholders for masked names, and anything with digits or an address, never become a shared label.
_NOT_A_NAME = re.compile(r"[\d@]")


@dataclass(slots=True)
class _Phrase:
    start: int
    end: int
    key: str
    denied: bool
    boilerplate: bool


def read_criteria(layout: Layout) -> list[Criterion]:
    """One for each ground. Where a header first names a ground and then denies it, the denial stands."""
    found = [*_header_criteria(layout), *_theses(layout)]
    if not layout.having("header"):
        found += _findings(layout)
    by_key: dict[str, Criterion] = {}
    for criterion in found:
        earlier = by_key.get(criterion.key)
        # A ruling states the rule first and applies it last.
        if earlier is None or (
            criterion.denied if criterion.kind == "header" else criterion.denied != earlier.denied
        ):
            by_key[criterion.key] = criterion
    return list(by_key.values())


def thesis_criterion(text: str, span: CharRange, proof: CharRange) -> Criterion:
    """A whole proposition as a ground. Its negations are part of its key."""
    label = text[slice(*span)]
    denied = denies(flat(label))
    key = " ".join(sorted({*terms(label), *(["nao"] if denied else [])}))
    return Criterion(
        key=key, label=label[0].upper() + label[1:], kind="thesis", denied=denied, span=span, proof=proof
    )


def _header_criteria(layout: Layout) -> Iterator[Criterion]:
    reasons = [
        (sentence, set(terms(sentence.plain)))
        for sentence in layout.having("reasoning", "thesis")
        if sentence.section == "ementa" and len(sentence.plain) >= _THESIS_LENGTHS.start
        if not (_NARRATES.search(sentence.plain) or is_procedural(sentence.plain))
    ]
    for phrase in _header_phrases(layout):
        label = layout.text[phrase.start : phrase.end]
        if (
            phrase.boilerplate
            or not 0 < len(phrase.key.split()) <= _LONGEST_PHRASE
            or _NOT_A_NAME.search(label)
        ):
            continue
        reason = _reason_for(phrase, reasons)
        span = phrase.start, phrase.end
        yield Criterion(
            key=phrase.key,
            label=_sentence_case(label),
            kind="header",
            denied=phrase.denied,
            span=span,
            proof=layout.quote(reason) if reason else span,
        )


def _header_phrases(layout: Layout) -> list[_Phrase]:
    phrases: list[_Phrase] = []
    for sentence in layout.having("header"):
        for piece in _PHRASE.finditer(layout.plain, sentence.start, sentence.end):
            start, end = trimmed(layout.plain, *piece.span(), " .-;:\"'")
            plain = layout.plain[start:end]
            denied = verdict_on_previous(plain)
            if denied is None:
                if plain:
                    phrases.append(_Phrase(start, end, *ground_of(plain), is_boilerplate_phrase(plain)))
            elif phrases:
                judged = phrases[-1]
                judged.end, judged.denied = end, judged.denied or denied
                # "DANO MORAL. PRESUNÇÃO. IMPOSSIBILIDADE": a lone word says what of the phrase before it.
                if " " not in judged.key and len(phrases) > 1 and not (subject := phrases[-2]).boilerplate:
                    judged.start = subject.start
                    judged.key = " ".join(sorted({*subject.key.split(), *judged.key.split()}))
    return phrases


def _reason_for(phrase: _Phrase, reasons: list[tuple[Sentence, set[str]]]) -> Sentence | None:
    """The sentence of the ementa's body that spells the phrase out."""
    wanted = set(phrase.key.split()) - {"nao", "sem"}
    stating = [
        (sentence, len(wanted & stems))
        for sentence, stems in reasons
        if len(wanted & stems) > 0.6 * len(wanted)
    ]
    best = max(stating, key=lambda pair: (denies(pair[0].plain) == phrase.denied, pair[1]), default=None)
    return best[0] if best else None


def _theses(layout: Layout) -> Iterator[Criterion]:
    declared = layout.having("thesis")
    for sentence in declared or layout.having("reasoning"):
        proof = layout.quote(sentence)
        start = proof[0]
        if not declared:
            settled = _SETTLED_LAW.search(sentence.plain)
            if not settled or _OF_A_LOWER_COURT.search(sentence.plain[: settled.end()]):
                continue
            start += settled.end()
        tail = _CITATION_TAIL.search(layout.text[start : sentence.end])
        span = trimmed(layout.text, start, start + tail.start() if tail else sentence.end, ' "“”,:')
        plain = layout.plain[slice(*span)]
        if len(plain) in _THESIS_LENGTHS and not sentence.plain.endswith(":") and not is_procedural(plain):
            yield thesis_criterion(layout.text, span, proof)


def _findings(layout: Layout) -> Iterator[Criterion]:
    for sentence in layout.having("reasoning"):
        start, end = layout.quote(sentence)
        if is_procedural(sentence.plain) or is_shouted(layout.text[start:end]):
            continue
        for words, (first, last), denied in findings_in(layout.text[start:end], sentence.plain):
            key, negative = ground_of(flat(words))
            if key and not is_boilerplate_phrase(flat(words)):
                denied = denied != negative
                label = _sentence_case(words) + (": não reconhecimento" if denied else "")
                span = start + first, start + last
                yield Criterion(
                    key=key, label=label, kind="finding", denied=denied, span=span, proof=(start, end)
                )


def _sentence_case(label: str) -> str:
    if is_shouted(label):
        # A word with no vowel, or one in brackets, is an acronym: CDC, (TLL).
        acronym = re.compile(
            r"\W*(?:[B-DF-HJ-NP-TV-Z]{2,}|I[CP]?[MTPSR][A-Z]?|INSS|PIS|COFINS|FGTS)\W*|\(\w+\)\W*"
        )
        label = " ".join(word if acronym.fullmatch(word) else word.lower() for word in label.split())
    return re.sub(r"(?:^|(?<=\. ))\w", lambda first: first[0].upper(), label)
