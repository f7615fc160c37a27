"""Which references a brief gives each quotation to, and how plainly."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from legal_assets.portuguese.folding import flatten, flatten_lines
from legal_assets.portuguese.numbers import quantities
from legal_assets.portuguese.sentences import sentences
from legal_assets.portuguese.stems import FUNCTION_WORDS
from legal_assets.query.verify.claims import NO_SIGNS, WRAP
from legal_assets.query.verify.quotations import ANNOUNCES, Quotation
from legal_assets.query.verify.words import DENIAL
from legal_assets.references import Reference
from legal_assets.references.legislation import find_provisions

# The patterns read an outline of the brief, in which a reference is "ð" and a quotation is "ø".
_AFTER_COLON = re.compile(r"(?::|(?<=verbis)[.,]?(?=\s*\n))\s*")
_LINK = r"[ ,;]*(?:(?:e|ou|c/c|combinado com|(?:bem|assim) como) )?(?:[dn]?[ao]s? |pel[ao]s? )?"
_LISTED = re.compile(_LINK)
_ASIDE_CLOSES = re.compile(r"\)|, (?!ø)\w")
_GIVES = re.compile(rf"^[ ,)(–-]*$|: *$|\b{ANNOUNCES}\b[^.;ø]{{0,40}}$")
_GIVES_AGAIN = re.compile(
    rf"(?:\w+[ ,]+){{0,2}}{ANNOUNCES}(?: (?:ele|ela|ainda|que|[ao] (?:\w+ )?(?:dispositivo|artigo|norma"
    r"|enunciado|julgado|precedente)))*[ ,:]*|.*\bverbis[ ,:.]*"
)
_SOURCE_FOLLOWS = re.compile(
    rf"(?:{_LINK}ø){{0,8}}[\s.,;]*+(?:\([^()ðø]{{0,40}}\)[\s.,]*+)?"
    r"(?:(?P<bracket>[(\[][^()ðø]{0,60}?|[-–]\s*(?:\w{3,5}, )?)|(?:[-–] )?"
    rf"(?:(?:tal )?como|e o que|assim|cf\.?|conforme|consoante|segundo|ex vi|a teor|{ANNOUNCES}"
    r"|n[ao]s? (?:\w+ )?(?:termos|forma|palavras|letra|diccao|redacao))(?!\w)[^.;,ðø]{0,30})ð"
)
_SPEAKS = (
    rf"(?:{ANNOUNCES}|(?:diss|aleg|declar|inform|narr|sustent|argument|const)(?:a|am|ou|e|aram|ando)"
    r"|relatou|respondeu|escreveu)"
)
# A party, a paper of the case or a scholar. A court or its ruling may be the cited decision itself.
_ANOTHER_SPEAKS = re.compile(
    r"(?:\b[ao]s? (?:\w+ )?(?:autora?|reu|re|requer(?:ente|id[ao])|recorr(?:ente|id[ao])|empresa|testemunha"
    r"|a(?:pel|grav)(?:ante|ad[ao])|preposto|perit[ao]|contrato|clausula|edital|laudo|e-?mail|mensagem"
    r"|contestacao|doutrina|a quo|de origem)\b(?:, [^ðø;,]{1,40},)?"
    rf"[^ðø;,]{{0,60}}?\b{_SPEAKS}\b|\bacordao (?:local|recorrido), assim |\b(?:diz\w*|disse) (?:aos?|lhes?) "
    r"|\b(?:ensina|leciona|licao|magisterio|escolio)\b)[^ðø;,]{0,40}(?:, )?$"
)
_CALLS_ON = re.compile(rf"\b{ANNOUNCES} [^.;,ø]{{0,20}}ð: $")
_NAMES_IT = re.compile(
    r"\b(?:(?:chamad|denominad|apelidad|intitulad|famigerad)[ao]s?(?: de)?|conhecid[ao]s? (?:como|por)|vulgo"
    r"|(?:conceito|nocao|definicao|nome) de) $"
)
_ARTICLE_BEFORE = re.compile(r"\b(?:[dn]?[ao]s?|aos?|pel[ao]s?|de|em|uma?|como) $")
_WORD = re.compile(r"\w+")
_LONGEST_TERM = 3
_LONGEST_NAME = 8
_REACH = 300
_MOST_SOURCES = 8


class Tie(IntEnum):
    # Likely a term or another speaker's words: it counts only if it is, or nearly is, the held text.
    DOUBTFUL = 0
    # Beside the reference, with nothing to say whose words they are.
    LOOSE = 1
    # The sentence gives them as the reference's own.
    PLAIN = 2


class Attribution(NamedTuple):
    quotation: Quotation
    tie: Tie
    sources: list[Reference]
    # The sentence's other references, which count only if the words are theirs.
    nearby: list[Reference]
    # The writer puts a "não" just before the marks.
    denied: bool


def attribute(text: str, references: list[Reference], quotations: list[Quotation]) -> Iterator[Attribution]:
    outline = _Outline(text, references, quotations)
    last: Attribution | None = None
    for position, quotation in outline.quotations.items():
        if found := outline.attribute(position, quotation, last):
            yield (last := found)


class _Outline:
    """With one sign for each, the full stops inside a quotation or a reference end no sentence."""

    def __init__(self, text: str, references: list[Reference], quotations: list[Quotation]) -> None:
        self._text = text
        items: list[tuple[int, int, Quotation | Reference]] = [(*one.outer, one) for one in quotations]
        items += [(one.start, one.end, one) for one in references]
        pieces, kept, position = [], [], 0
        for start, end, item in sorted(items, key=lambda one: one[0]):
            # A reference inside a quotation is the quoted author's.
            if start >= position:
                pieces += [text[position:start].translate(NO_SIGNS), self._sign(item)]
                kept.append(item)
                position = end
        prose = "".join([*pieces, text[position:].translate(NO_SIGNS)]).replace("\r", "")
        prose = re.sub(r"[^\S\n]+", " ", WRAP.sub(" ", _AFTER_COLON.sub(": ", prose)))
        # What follows a colon belongs with what announces it.
        self._sentences = [start for start, _ in sentences(prose.replace(":", ","), 0, len(prose))]
        self._flat = flatten_lines(prose).replace("\n", " ")
        placed = list(zip((sign.start() for sign in re.finditer("[ÐØ]", prose)), kept, strict=True))
        self.quotations = {at: item for at, item in placed if isinstance(item, Quotation)}
        self._references = {at: item for at, item in placed if isinstance(item, Reference)}
        self._places = list(self._references)
        # A reference in brackets after one quotation is not the source of the next.
        self._spent: set[int] = set()

    def _sign(self, item: Quotation | Reference) -> str:
        if isinstance(item, Reference):
            return "Ð"
        closes = item.form in ("block", "transcript") or self._text[item.end - 1] in ".!?"
        return "Ø." if closes else "Ø"

    def attribute(self, at: int, quotation: Quotation, last: Attribution | None) -> Attribution | None:
        index = bisect_right(self._sentences, at)
        opens = self._sentences[index - 1]
        lead = self._flat[max(opens, at - _REACH) : at]
        words = self._text[quotation.start : quotation.end]
        most = Tie.PLAIN if quotation.form != "marked" else _strongest_tie(words, lead)
        if most is None:
            return None
        before = [one for one in self._between(opens, at) if one not in self._spent]
        tie, sources = self._given_before(before, at, last)
        follows = _SOURCE_FOLLOWS.match(self._flat, at + 1) if quotation.form == "marked" else None
        if quotation.signed and not any(one.case for one in sources if quotation.signed.case):
            tie, sources = Tie.PLAIN, [quotation.signed]
        elif follows and (follows["bracket"] or tie < Tie.PLAIN):
            after = self._listed(self._between(follows.end() - 1, at + _REACH))
            self._spent.update(after if follows["bracket"] else ())
            tie, sources = (
                Tie.PLAIN,
                [*map(self._references.__getitem__, after), *sources * (tie is Tie.PLAIN)],
            )
        elif not sources:
            tie, sources = self._given_elsewhere(at, index, lead, last)
        if not sources:
            return None
        if _ANOTHER_SPEAKS.search(lead):
            most = min(most, Tie.LOOSE if follows or quotation.signed else Tie.DOUBTFUL)
        if quotation.form == "block" and not _CALLS_ON.search(lead):
            most = min(most, Tie.LOOSE)
        sources = _most_specific(sources)[:_MOST_SOURCES]
        kinds = {"act", *(one.kind for one in sources)}
        nearby = [self._references[one] for one in before if self._references[one].kind not in kinds]
        denied = bool(DENIAL.search(lead[-12:]))
        return Attribution(quotation, min(tie, most), sources, nearby[-_MOST_SOURCES:], denied)

    def _given_before(
        self, before: list[int], at: int, last: Attribution | None
    ) -> tuple[Tie, list[Reference]]:
        if not before:
            return Tie.DOUBTFUL, []
        gap = self._flat[before[-1] + 1 : at]
        # In "o ð, aplicado no ð, dispõe" the subject is not the nearest.
        in_aside = _ASIDE_CLOSES.match(gap) and len(before) > 1
        in_aside = in_aside and not re.search("[ø;]", self._flat[before[-2] : before[-1]])
        places = self._listed(before[::-1])
        places += self._listed(before[: -len(places)][::-1]) if in_aside else []
        sources = [self._references[one] for one in places]
        _, quoted, since = gap.rpartition("ø")
        tie = Tie.PLAIN if _GIVES.search(since) else Tie.LOOSE
        if quoted and last and sources[0] in last.sources and _LISTED.fullmatch(since):
            tie = max(last.tie, Tie.LOOSE)
        # "e seu § 3º prevê" turns to a provision that is no reference by itself.
        return Tie.LOOSE if find_provisions(gap[-_REACH:]) else tie, sources

    def _given_elsewhere(
        self, at: int, index: int, lead: str, last: Attribution | None
    ) -> tuple[Tie, list[Reference]]:
        """Later in the sentence, or else in the sentence before."""
        closes = self._sentences[index] if index < len(self._sentences) else len(self._flat)
        if after := self._listed(self._between(at, closes)):
            gives = _GIVES.search(self._flat[at + 1 : after[0]])
            return Tie.PLAIN if gives else Tie.LOOSE, [self._references[one] for one in after]
        previous, opens = self._sentences[max(0, index - 2)], self._sentences[index - 1]
        sources = [self._references[one] for one in self._listed(self._between(previous, opens)[::-1])]
        if not sources and last and last.tie and "ø" in self._flat[previous:at]:
            sources = last.sources
        if _GIVES_AGAIN.fullmatch(lead):
            return Tie.PLAIN, sources
        return Tie.LOOSE if _GIVES.search(lead) or _LISTED.fullmatch(lead) else Tie.DOUBTFUL, sources

    def _between(self, start: int, end: int) -> list[int]:
        return self._places[bisect_left(self._places, start) : bisect_left(self._places, end)]

    def _listed(self, places: list[int]) -> list[int]:
        """The first, with those that only "e" or a comma joins to it."""
        listed = places[:1]
        for place in places[1:_MOST_SOURCES]:
            start, end = sorted((listed[-1], place))
            if not _LISTED.fullmatch(self._flat, start + 1, end):
                break
            listed.append(place)
        return listed


def _strongest_tie(quoted: str, lead: str) -> Tie | None:
    """None for a term or a nickname. A number or a "não" makes even two words an assertion."""
    words = _WORD.findall(quoted)
    if len(words) > _LONGEST_NAME:
        return Tie.PLAIN
    named = [word for word in words if word[1:].isalpha() and word not in FUNCTION_WORDS]
    asserts = bool(quantities(quoted) or DENIAL.search(flatten(quoted)))
    # "Pacote Anticrime", "Lei 8.078".
    is_title = named and all(map(str.istitle, named)) and (not asserts or words[0] == named[0] != words[-1])
    if not words or _NAMES_IT.search(lead) or is_title:
        return None
    if asserts or lead.endswith((": ", " que ")):
        return Tie.PLAIN
    if len(words) <= _LONGEST_TERM:
        return None
    return Tie.DOUBTFUL if _ARTICLE_BEFORE.search(lead) and len(named) <= _LONGEST_TERM else Tie.PLAIN


def _most_specific(sources: list[Reference]) -> list[Reference]:
    """An act named beside one of its provisions does not widen the source to all of the act."""
    narrowed = {one.act_id for one in sources if one.provisions}
    return [one for one in sources if one.kind != "act" or one.act_id not in narrowed]
