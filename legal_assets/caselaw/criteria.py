"""The grounds of a decision: its ementa's header phrases, its theses, and what its reasoning finds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from legal_assets.caselaw.findings import findings_in
from legal_assets.caselaw.layout import Layout, Sentence
from legal_assets.caselaw.outcome import BAR
from legal_assets.caselaw.polarity import denies, ground_of, verdict_on_previous
from legal_assets.caselaw.record import Criterion
from legal_assets.core.located import CharRange
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.sentences import is_shouted, trimmed
from legal_assets.portuguese.stems import content_stems

_PROCEDURE = re.compile(
    r"\b(?:recursos?|recursa(?:l|is)|agravos?|agrav(?:ante|ad[oa])|apela(?:cao|coes|nte)|apelos?|reclamo"
    r"|aclaratorios"
    r"|embargos (?:de decl|declar|de diverg|rejeit|acolh|conhec)\w+|remessa (?:necessaria|oficial)"
    r"|acordaos?|aresto"
    r"|omiss(?:ao|oes)(?! d[eoa] (?!acordao|julgado))|obscuridade|erro material"
    r"|vicios? (?:inexistentes?|do art)|rediscu\w+"
    r"|prestacao jurisdicional|monocratica|dissidio|divergencia|inconformismo|insurgencia|irresignacao"
    r"|(?:des|im)?provid[oa]s?|(?:des|im)?provimento|nao conhec\w+|conhecid[oa]s?|unanim\w+"
    r"|fatico|obice|admissibilidade|julgamento antecipado|enunciado administrativo"
    r"|efeitos? (?:infringente|modificativo)s?|retorno dos autos|(?:tribunal|corte) (?:de origem|a quo"
    r"|local))\b"
)
_LABEL_ONLY = re.compile(
    r"\b(?:precedentes?|jurisprudencia\w*|entendimento|orientacao|sumulas?|temas?|st[fj]|corte|tribunal"
    r"|turma|secao"
    r"|sentenca|decisao|(?:im)?procedencia|(?:im)?procedentes?|ordem (?:nao )?(?:de|conc)\w+|denegad[oa]"
    r"|concedida"
    r"|preliminar(?:es)?|prejudicad[oa]s?|conhecimento|contradicao|merito|repetitivos?|repercussao geral"
    r"|controversia|n?cpc|codigo de processo|ementa|writ"
    r"|mandamus|habeas corpus|origem|ordinarias|fundamentos?|argumentos?|razoes|violacao|ofensa|materia"
    r"|questao"
    r"|partes?|autos|feito|lide|inicial|custas|seguimento|uniformizacao|enunciado|disposto|sucumben\w+)\b"
    r"|^(?:acao|acoes|demanda|mandado de seguranca$|direito (?!a |ao |de |adq|liq|subj|real))|^arts?\b"
    r"|^lei\b|^decreto"
)
_FIELDS_OF_LAW = re.compile(
    r"(?:(?:direito|processual|processo|civil|penal|administrativo|tributario|constitucional|previdenciario"
    r"|ambiental|consumidor|empresarial|comercial|bancario|criminal|financeiro|internacional|publico|privado"
    r"|trabalho|economico|sancionador|e|do|de)\b[ ,]*)+"
)
_BARE_STEPS = re.compile(
    r"(?:revisao|analise|exame|alteracao|modificacao|reforma|apreciacao|valor|fundamentacao|deficiente"
    r"|observancia"
    r"|condenacao|obrigacao|manutencao|reconsideracao|distincao|identidade|embargos|[a-z]{2})(?: do julgado)?"
)


def is_procedural(plain: str) -> bool:
    """Of a folded sentence or phrase."""
    return bool(BAR.search(plain) or _PROCEDURE.search(plain))


def is_boilerplate_phrase(plain: str) -> bool:
    """Also the phrases that only file a case: its field of law, its kind of action, its sources."""
    return (
        bool(_BARE_STEPS.fullmatch(plain))
        or is_procedural(plain)
        or bool(_LABEL_ONLY.search(plain) or _FIELDS_OF_LAW.fullmatch(plain))
    )


_PHRASE = re.compile(r"(?:(?! - |; |: |(?<=[a-z]{4})\.[a-z]{4}).)+")
_LONGEST_PHRASE = 9
_SETTLED_LAW = re.compile(
    r"(?:jurisprudencia|entendimento|orientacao|\bstj\b|\bcorte\b|superior tribunal|\bsecao\b|\btese\b)"
    r"[^.;]{0,140}?\b(?:no sentido de que|segundo [ao] qual|(?:entendimento|orientacao|tese"
    r"|compreensao) de que"
    r"|(?:entende|entendido|decidiu|decidido|assentou|reconhece|considera|orienta|firme em"
    r"|pacifica em) que),? "
    r"|^(?:segundo|conforme|consoante|nos termos d|de acordo com|na linha d|a luz d)[^,]{0,30}"
    r"(?:jurisprudencia|entendimento|orientacao)[^,]{0,70}, "
)
_OF_A_LOWER_COURT = re.compile(
    r"de origem|a quo|corte (?:local|estadual|regional)|recorrente|agravante|\baleg|sustent"
)
_CITATION_TAIL = re.compile(r"\s*\((?=[^()]*\d)(?:[^()]|\([^()]*\))*\)?[. ]*$")
_NORMATIVE = re.compile(
    r"\b(?:deve|devem|pode|podem|cabe|exige|admite|autoriza|configura|constitui|incide|aplica|depende"
    r"|justifica"
    r"|impede|afasta|possui|tem|gera|enseja|compete|pressupoe|possivel|cabivel|licit[oa]|valid[oa]"
    r"|necessari[oa])\b"
)
_OF_THIS_CASE = re.compile(
    r"\b(?:no caso|na hipotese|na especie|in casu|autos|paciente|recorrid[oa]|impetrantes?|embargante"
    r"|origem|foi|foram"
    r"|instancias|tal|tais|ess[ea]s?|isso|referid[oa]|precedentes?)\b|\brel(?:\.|ator)|\bdje"
)
_ASIDE = re.compile(r"\([^()]*\)")
_MOST_PROOFS = 3
_THESIS_LENGTHS = range(50, 700)
_NARRATES = re.compile(
    r"^(?:na origem, )?(?:trata|cuida|discute)m?-se|^acao d|proposito recursal|cinge-se|controversia"
    r"|\bsaber se"
    r"|\b(?:aleg|sustent)am?\b"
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
    """One for each ground and passage that states it. A decision takes one position on a ground."""
    found = list(_header_criteria(layout))
    found += _theses(layout, taken={criterion.proof for criterion in found})
    if not layout.having("header"):
        found += _findings(layout)
    denied: dict[str, bool] = {}
    for criterion in found:
        # A header names a ground and then denies it. A ruling states the rule first and applies it last.
        denied[criterion.key] = criterion.denied or (
            criterion.kind == "header" and denied.get(criterion.key, False)
        )
    kept: dict[str, dict[CharRange, Criterion]] = defaultdict(dict)
    for criterion in found:
        if criterion.denied == denied[criterion.key] and len(kept[criterion.key]) < _MOST_PROOFS:
            kept[criterion.key].setdefault(criterion.proof, criterion)
    return [criterion for by_proof in kept.values() for criterion in by_proof.values()]


def thesis_criterion(text: str, span: CharRange, proof: CharRange) -> Criterion:
    """A whole proposition as a ground. Its negations are part of its key."""
    label = text[slice(*span)]
    denied = denies(flatten(label))
    key = " ".join(sorted({*content_stems(label), *(["nao"] if denied else [])}))
    return Criterion(
        key=key, label=label[0].upper() + label[1:], kind="thesis", denied=denied, span=span, proof=proof
    )


def without_sources(quote: str) -> str:
    """Without the brackets of citations that close it, a súmula and its repetitions are one text."""
    while (tail := _CITATION_TAIL.search(quote)) and tail.start():
        quote = quote[: tail.start()]
    return f"{quote.rstrip('. ')}."


def _header_criteria(layout: Layout) -> Iterator[Criterion]:
    """Each phrase with the sentences of the body that spell it out, or with itself when none does."""
    phrases = [
        phrase
        for phrase in _header_phrases(layout)
        if not phrase.boilerplate and 0 < len(phrase.key.split()) <= _LONGEST_PHRASE
        if not _NOT_A_NAME.search(layout.text, phrase.start, phrase.end)
    ]
    reasons = [
        (sentence, set(content_stems(sentence.plain))) for sentence in layout.ementa if _is_reason(sentence)
    ]
    for phrase in phrases:
        span = phrase.start, phrase.end
        label = _sentence_case(layout.text[slice(*span)])
        for proof in [layout.quote(reason) for reason in _reasons_for(phrase, reasons)] or [span]:
            yield Criterion(
                key=phrase.key, label=label, kind="header", denied=phrase.denied, span=span, proof=proof
            )


def _is_reason(sentence: Sentence) -> bool:
    if sentence.role not in ("reasoning", "thesis") or len(sentence.plain) < _THESIS_LENGTHS.start:
        return False
    substance = _ASIDE.sub("", sentence.plain)
    return not (
        sentence.plain.endswith(":")
        or sentence.plain[0] == "("
        or _NARRATES.search(substance)
        or is_procedural(substance)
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


def _reasons_for(phrase: _Phrase, reasons: list[tuple[Sentence, set[str]]]) -> list[Sentence]:
    """Those that have most of its words, and its polarity where any has."""
    wanted = set(phrase.key.split()) - {"nao", "sem"}
    stating = [(sentence, len(wanted & stems)) for sentence, stems in reasons]
    stating = sorted((pair for pair in stating if pair[1] > 0.6 * len(wanted)), key=lambda pair: -pair[1])
    agreeing = [sentence for sentence, _ in stating if not phrase.denied or denies(sentence.plain)]
    return agreeing or [sentence for sentence, _ in stating[:1]]


def _theses(layout: Layout, taken: set[CharRange]) -> Iterator[Criterion]:
    """Declared theses, statements of settled law, and an ementa's rules that its header skips."""
    for sentence in layout.having("thesis", "reasoning"):
        proof = layout.quote(sentence)
        start = proof[0]
        settled = _SETTLED_LAW.search(sentence.plain)
        if settled and not _OF_A_LOWER_COURT.search(sentence.plain[: settled.end()]):
            start += settled.end()
        elif sentence.role != "thesis" and not (
            sentence.section == "ementa"
            and proof not in taken
            and _is_reason(sentence)
            and _states_a_rule(sentence)
        ):
            continue
        tail = _CITATION_TAIL.search(layout.text[start : sentence.end])
        span = trimmed(layout.text, start, start + tail.start() if tail else sentence.end, ' "“”,:')
        plain = layout.plain[slice(*span)]
        if len(plain) in _THESIS_LENGTHS and not sentence.plain.endswith(":") and not is_procedural(plain):
            yield thesis_criterion(layout.text, span, proof)


def _states_a_rule(sentence: Sentence) -> bool:
    return bool(_NORMATIVE.search(sentence.plain)) and not _OF_THIS_CASE.search(sentence.plain)


def _findings(layout: Layout) -> Iterator[Criterion]:
    for sentence in layout.having("reasoning"):
        start, end = layout.quote(sentence)
        introduces = sentence.plain.endswith(":") or _NARRATES.match(sentence.plain)
        if introduces or is_procedural(sentence.plain) or is_shouted(layout.text[start:end]):
            continue
        for words, (first, last), denied in findings_in(layout.text[start:end], sentence.plain):
            key, negative = ground_of(flatten(words))
            if key and not is_boilerplate_phrase(flatten(words)):
                denied = denied != negative
                label = _sentence_case(f"Ausência de {words}" if denied and not negative else words)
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
