"""References to legislation: each run of provisions, tied to the act that the words round it name."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from legal_assets.portuguese.folding import flatten, fold
from legal_assets.references.ids import act_name, act_title
from legal_assets.references.model import ActMention, Provision, Reference
from legal_assets.references.provision_words import LABEL, Level, Word, read_words
from legal_assets.references.provisions import provisions_of

_SAID_BEFORE = r"(?:(?:ja|supra|retro|acima) ?)?(?:mesm|referid|citad|mencionad|aludid|dit)[ao]"
_ADJECTIVE = (
    rf"(?:{_SAID_BEFORE}|nov[ao]|novel|atual|antig[ao]|vigente|revogad[ao]|entao|noss[ao]|propri[ao])"
)
_OF_ACT = re.compile(
    r"[ ,]*+(?:(?:tod|amb)[ao]s(?: +el[ae]s)?[ ,]++)?"
    rf"(?:(?P<of>[dn][ao]s?|de|a|ao|constantes? +d[ao])(?![a-z]) *+(?:{_ADJECTIVE} +){{0,2}}|[(/-] *+)?"
)
_NOUN = (
    r"(?P<noun>lei(?: +complementar)?|decreto(?:-lei)?|codigo|codex"
    r"|diploma(?: +(?:legal|normativo|processual))?"
    r"|estatuto|norma|medida +provisoria|emenda(?: +constitucional)?|consolidacao|constituicao|resolucao"
    r"|portaria"
    r"|instrucao +normativa|regulamento|ato)\b"
)
_OF_THIS_ACT = re.compile(rf"[ ,]*+(?:(?:ambos|todos) +)?(?:[dn]est[ae]|[dn][ao] +presente) +{_NOUN}")
_OF_THAT_ACT = re.compile(
    rf"[ ,]*+(?:(?:ambos|todos) +)?(?:[dn][ao] +{_SAID_BEFORE}|[dn](?:ess|aquel)[ae](?: +mesm[ao])?) +{_NOUN}"
)
_ANY_ACT = frozenset({"diploma", "norma", "ato"})
_RELATIVE = tuple(level.name for level in Level if level > Level.ART)
_ACTS_REMEMBERED = 5
_OF_SOMETHING_ELSE = re.compile(r"[ ,]*+d[ao]s? ")
_ACT_THEN_PROVISION = re.compile(
    r"[ ,:(-]*+(?:(?P<its>(?:(?:que|,|dispoe|preve|estabelece|determina|especialmente|notadamente) +){0,3}"
    r"(?:em|n[ao]s?) +s(?:eu|ua)s?) +|n[ao]s? +)?"
)
_LIST_GOES_ON = re.compile(r"[ ,;]*+(?:(?:e|c/c) +)?(?:[nd]?os? +)?(?=\d)")
# "Art. 5º Todos são iguais" is the provision itself. A reference to it has a word or a bracket before it.
_OPENS_A_LINE = re.compile(r"""[\n"“‘'`:.)] *$""")
_IN_A_SENTENCE = re.compile(r"(?:\b[a-zà-ú]+|[(,]|\b[DN]?OS?) *$")


def find_provisions(text: str) -> list[Provision]:
    """Every provision named, whatever its act. One with no article gets a relative id: "PAR-1#INC-II"."""
    flat, position = flatten(text), 0
    found: list[Provision] = []
    while label := LABEL.search(flat, position):
        words, end = read_words(text, flat, label.start())
        found += provisions_of(words) if words else []
        position = max(end, label.end())
    return found


def placed_in(provisions: Sequence[Provision], act: ActMention | None) -> tuple[Provision, ...]:
    """Those with a whole id. The ADCT numbers its articles apart, so theirs begin with its name."""
    provisions = [one for one in provisions if one.span_id and not one.span_id.startswith(_RELATIVE)]
    if act is None or act.part is None:
        return tuple(provisions)
    return tuple(
        replace(one, span_id=f"{act.part}#{one.span_id}", through=one.through and f"{act.part}#{one.through}")
        for one in provisions
    )


def _can_be_called(act: ActMention, noun: str) -> bool:
    names = (act.name, act_title(act.act_id or ""))
    noun = "codigo" if noun == "codex" else noun
    return noun in _ANY_ACT or any(fold(name).startswith(noun) for name in names)


class LegislationFinder:
    """One pass over one text, left to right."""

    def __init__(self, text: str, flat: str, acts: list[ActMention], within: str | None) -> None:
        self._text, self._flat, self._acts, self._within = text, flat, acts, within
        self._starts = [act.start for act in acts]
        self._bound: set[int] = set()

    def references(self) -> list[Reference]:
        found: list[Reference] = []
        position = 0
        while label := LABEL.search(self._flat, position):
            words, end = read_words(self._text, self._flat, label.start())
            position = max(end, label.end())
            reference = self._reference(words, end) if words else None
            while reference:
                found.append(reference)
                position = max(position, reference.end)
                reference = self._continuation(position) if reference.act else None
        return found + [
            Reference("act", act.start, act.end, self._text[act.start : act.end], act)
            for act in self._acts
            if act.start not in self._bound
        ]

    def _reference(self, words: list[Word], end: int) -> Reference | None:
        if all(word.level > Level.ART for word in words):
            return None  # "o § 1º deste artigo" has no id without its article.
        start = words[0].start
        after, linked = self._act_after(end)
        before = self._act_before(start)
        if act := after if after and (linked or not before) else before:
            self._bound.add(act.start)
            return self._build(words, min(start, act.start), max(end, act.end), act)
        if not any(word.level is Level.ART for word in words):
            return None
        if that := _OF_THAT_ACT.match(self._flat, end):
            return self._build(words, start, that.end(), self._last_act(start, that["noun"]))
        if this := _OF_THIS_ACT.match(self._flat, end):
            return self._build(words, start, this.end(), self._own_act(end, this.end()))
        if self._is_own_label(words, end):
            return None
        elsewhere = _OF_SOMETHING_ELSE.match(self._flat, end)
        return self._build(words, start, end, None if elsewhere else self._own_act(end, end))

    def _continuation(self, position: int) -> Reference | None:
        """The "832 da CLT" of "arts. 93, IX, da CF e 832 da CLT"."""
        gap = _LIST_GOES_ON.match(self._flat, position)
        if gap is None or not gap[0].strip():
            return None
        words, end = read_words(self._text, self._flat, gap.end(), articles_go_on=True)
        act, linked = self._act_after(end)
        if not words or act is None or not linked:
            return None
        self._bound.add(act.start)
        return self._build(words, gap.end(), act.end, act)

    def _build(self, words: list[Word], start: int, end: int, act: ActMention | None) -> Reference:
        return Reference(
            "provision", start, end, self._text[start:end], act, placed_in(provisions_of(words), act)
        )

    def _act_after(self, position: int) -> tuple[ActMention | None, bool]:
        """The act that comes next, and whether a preposition ties it to the provisions."""
        index = bisect_left(self._starts, position)
        if index == len(self._acts) or self._starts[index] - position > 80:
            return None, False
        gap = _OF_ACT.fullmatch(self._flat, position, self._starts[index])
        if gap is None:
            return None, False
        # In "o art. 5º, a Lei nº 1" the "a" is an article, and the law another item of the list.
        if gap["of"] in ("a", "ao") and "," in gap[0]:
            return None, False
        if not gap["of"] and "\n" in self._text[position : self._starts[index]]:
            return None, False
        return self._acts[index], bool(gap["of"])

    def _act_before(self, position: int) -> ActMention | None:
        index = bisect_left(self._starts, position) - 1
        if index < 0 or not 0 <= position - self._acts[index].end <= 80:
            return None
        act = self._acts[index]
        gap = _ACT_THEN_PROVISION.fullmatch(self._flat, act.end, position)
        return act if gap and act.start not in self._bound else None

    def _last_act(self, position: int, noun: str) -> ActMention | None:
        """The nearest act before it that the noun can stand for."""
        index = bisect_left(self._starts, position)
        recent = reversed(self._acts[max(0, index - _ACTS_REMEMBERED) : index])
        return next((act for act in recent if _can_be_called(act, noun.split()[0])), None)

    def _own_act(self, start: int, end: int) -> ActMention | None:
        return ActMention(start, end, self._within, act_name(self._within)) if self._within else None

    def _is_own_label(self, words: list[Word], end: int) -> bool:
        start = words[0].start
        if words[0].level is not Level.ART or "," in self._flat[start:end] or end == len(self._text):
            return False
        if (
            words[0].plural
            or self._flat.startswith((",", " ,"), end)
            or _OF_SOMETHING_ELSE.match(self._flat, end)
        ):
            return False
        before = self._text[max(0, start - 20) : start]
        if self._text[start].isupper():
            return not _IN_A_SENTENCE.search(before)
        return bool(_OPENS_A_LINE.search(before))
