"""References to legislation: each run of provisions, tied to the act that the words round it name."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby

from legal_assets.core.ids import SpanId
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.sentences import is_shouted
from legal_assets.references.ids import act_name
from legal_assets.references.memory import SAID_AFTER, SAID_BEFORE, Pointer
from legal_assets.references.model import ActMention, Provision, Reference
from legal_assets.references.provision_words import LABEL, Level, Word, read_words
from legal_assets.references.provisions import placed_in, provisions_of

_ADJECTIVE = (
    rf"(?:{SAID_BEFORE}|nov[ao]|novel|atual|antig[ao]|vigente|entao|noss[ao]|propri[ao]|celebre|recente"
    r"|(?:ja +|hoje +|ora +)?revogad[ao]|recem[ -][a-z]+d[ao]|\(?(?:assim +|popularmente +)?"
    r"(?:chamad|denominad|conhecid|famos|famigerad|apelidad|intitulad)[ao]\)?)"
)
_ALL_OF = (
    r"(?:(?:(?:est[ea]s? +)?(?:tambem|igualmente)|(?:tod|amb)[ao]s(?: +el[ae]s)?"
    r"|est[ea]s?(?: +ultim[ao]s?)?)[ ,]++)?"
)
_OF_ACT = re.compile(
    rf'"?(?: -(?= d))?[ ,]*+(?:{SAID_AFTER}[ ,]++)?{_ALL_OF}(?P<each>respectivamente[ ,]++)?'
    r"(?:(?P<of>[dn][ao]s?|de|a|ao|(?:constantes?|previst[ao]s?) +[dn][ao])(?![a-z]) *+"
    rf'(?:{_ADJECTIVE} +){{0,2}}|[(/-] *+)?"?'
)
_NOUN = (
    r"(?P<noun>lei|decreto|codigo|codex|diploma|estatuto|norma(?:tivo)?|medida|emenda|consolidacao|constituicao"
    r"|resolucao|portaria|instrucao|regulamento|regimento|ato|legislacao|carta|texto(?= +(?:legal|normativo))"
    r"|mp|lc|ec)"
    r"(?:-lei| +(?:complementar|legal|normativ[ao]|processual|provisoria|constitucional|federal"
    r"|legislativo))?\b"
)
_PART = r"(?P<noun>artigo|art\b\.?|dispositivo|preceito|paragrafo|inciso)(?: +legal)?(?![a-z]| *\d)"
_THAT = (
    r"(?:[dn](?:ess[ae](?: +mesm[ao]| +ultim[ao])?|(?:est|aquel)[ae] +(?:mesm|ultim)[ao]|(?P<far>aquel[ae]))"
    rf"|de +tal|[dn][ao] +{SAID_BEFORE})"
)
_OF_THIS_ACT, _OF_THIS_ARTICLE = (
    re.compile(rf"[ ,]*+{_ALL_OF}(?:[dn]est[ae]|[dn][ao] +presente) +{noun}") for noun in (_NOUN, _PART)
)
_OF_THAT_ACT, _OF_THAT_ARTICLE = (
    re.compile(rf"[ ,]*+{_ALL_OF}(?:{_THAT}|(?P<plain>[dn][ao])) +{noun}(?(plain) +{SAID_AFTER})")
    for noun in (_NOUN, _PART)
)
_EPITHET = re.compile(rf"[ ,]*+{_THAT} +(?:estatuto|codigo) +(?:processual|adjetivo|substantivo|legal)")
_OF_THE_LAST = re.compile(r" +d(?:ess|est)[ae] +ultim[ao]\b")
_OF_IT = re.compile(r" +del[ae]\b")
_THAT_ARTICLE_THEN = re.compile(rf"\b(?:{SAID_BEFORE}|[dn]?ess[ae]) +{_PART},? +(?:n[ao]s? +)?$")
_IDEM = r"\b(?:ibidem|idem|ibid|id(?=\.))\b\.?"
_IDEM_FOLLOWS = re.compile(rf"[ ,]*+\(?{_IDEM}(?![ ,]*+(?:art|§))")
_SAID_FOLLOWS = re.compile(rf"[ ,]*+{SAID_AFTER}")
_POINTS_BACK = re.compile(
    rf"(?:(?P<idem>{_IDEM})|(?P<its>\b(?:s(?:eu|ua)|cuj[ao]|respectiv[ao])s?)|(?P<said>\b{SAID_BEFORE}s?)"
    rf"|\b(?:{SAID_BEFORE}|[dn]?ess[ae]) +{_NOUN}(?:,? +n[ao]s?(?= )|(?=,))"
    rf"|\((?P<cited>lei|decreto|codigo) +(?:cit\.|{SAID_AFTER}))[ ,]*+$"
)
_NEXT_ACT = re.compile(r"[ ,]*+(?:e +)?(?:d[ao] +)?")
_RESPECTIVELY = re.compile(r"[ ,(]*+respectivamente")
# "BRASIL. Lei nº 1, de 5 de março de 2031. Dispõe sobre feiras. Art. 4º." (ABNT NBR 6023)
_ENTRY_OPENS = re.compile(r"\b[A-ZÀ-Ú]{4,}(?: \(\w+\))?\. (?:\[[^\]]{1,40}\]\. )?$")
_ENTRY_CLOSES = re.compile(r"\.?(?:\n|$|\)| Disponível| Acesso| Brasília| Diário)")
_LONGEST_ENTRY = 400
_OF_SOMETHING_ELSE = re.compile(r"[ ,]*+d[ao]s? ")
_OF_ANOTHER = re.compile(r"[ ,]*+(?:d[ao]s?|de(?:ss|st)e +(?:paragrafo|inciso)|desse|daquele|anterior) ")
_ACT_THEN_PROVISION = re.compile(
    r'"?[ ,:(-]*+'
    r"(?:(?P<its>(?:(?:que|,|dispoe|preve|estabelece|determina|especialmente|notadamente) +){0,3}"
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


def find_own_parts(text: str) -> Iterator[Provision]:
    """The parts of its own article that a provision names, with relative ids: "o inciso II do caput"."""
    flat, position = flatten(text), 2  # Past the start of its own label.
    while label := LABEL.search(flat, position):
        words, end = read_words(text, flat, label.start())
        position = max(end, label.end())
        this = _OF_THIS_ARTICLE.match(flat, end)
        if words and all(word.level > Level.ART for word in words) and not _OF_ANOTHER.match(flat, end):
            # An inciso alone may be the caput's or this parágrafo's.
            is_placed = any(word.level is Level.PAR for word in words) or (this and this["noun"] == "artigo")
            yield from (one for one in provisions_of(words) if is_placed and one.span_id)


def _to_that(found: re.Match[str]) -> Pointer:
    return Pointer("only" if found["far"] else "same", found["noun"])


class LegislationFinder:
    """One pass over one text, left to right."""

    def __init__(self, text: str, flat: str, acts: list[ActMention], within: str | None) -> None:
        self._text, self._flat, self._acts, self._within = text, flat, acts, within
        self._starts = [act.start for act in acts]
        self._bound: set[int] = set()
        # For each reference that points at something cited before, by where it starts.
        self.pointers: dict[int, Pointer] = {}

    def references(self) -> list[Reference]:
        found: list[Reference] = []
        position = 0
        while label := LABEL.search(self._flat, position):
            words, end = read_words(self._text, self._flat, label.start())
            position = max(end, label.end())
            if paired := self._respectively(words, end):
                found += paired
                position = paired[-1].end
                continue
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
            return self._part_of_earlier(words, end)
        start = words[0].start
        after, linked = self._act_after(end)
        if after and not after.act_id and _EPITHET.fullmatch(self._flat, end, after.end):
            self._bound.add(after.start)
            return self._pointing(words, after.end, Pointer("same", "codigo"))
        before = self._act_before(start)
        # "ADCT, art. 76, da Constituição" is the ADCT's.
        is_in_part = before and before.part and after and after.act_id == before.act_id
        if act := after if after and (linked or not before) and not is_in_part else before:
            self._bound.add(act.start)
            return self._build(words, min(start, act.start), max(end, act.end), act)
        if not any(word.level is Level.ART for word in words):
            return None
        if that := _OF_THAT_ACT.match(self._flat, end):
            return self._pointing(words, that.end(), _to_that(that))
        if last := _OF_THE_LAST.match(self._flat, end):
            return self._pointing(words, last.end(), Pointer("idem"))
        if this := _OF_THIS_ACT.match(self._flat, end):
            # With a capital, it is how an act speaks of itself, here or in a quotation.
            if not self._within and self._text[this.start("noun")].islower():
                return self._pointing(words, this.end(), Pointer("only", this["noun"]))
            return self._build(words, start, this.end(), self._own_act(end, this.end()))
        if entry := self._act_of_entry(start, end):
            self._bound.add(entry.start)
            return self._build(words, entry.start, end, entry)
        elsewhere = _OF_SOMETHING_ELSE.match(self._flat, end)
        if not elsewhere and (pointer := self._pointer(start, end)):
            return self._pointing(words, end, pointer)
        if self._is_own_label(words, end):
            return None
        return self._build(words, start, end, None if elsewhere else self._own_act(end, end))

    def _part_of_earlier(self, words: list[Word], end: int) -> Reference | None:
        """ "O § 2º do mesmo artigo", "seu inciso II". An act's own "deste artigo" has no id."""
        if that := _OF_THAT_ARTICLE.match(self._flat, end):
            return self._pointing(words, that.end(), _to_that(that))
        if not self._within and (this := _OF_THIS_ARTICLE.match(self._flat, end)):
            return self._pointing(words, this.end(), Pointer("only", this["noun"]))
        if that := _THAT_ARTICLE_THEN.search(self._flat, max(0, words[0].start - 45), words[0].start):
            return self._pointing(words, end, Pointer("same", that["noun"]))
        pointer = None if _OF_SOMETHING_ELSE.match(self._flat, end) else self._pointer(words[0].start, end)
        return self._pointing(words, end, pointer) if pointer and pointer.kind in ("its", "idem") else None

    def _pointer(self, start: int, end: int) -> Pointer | None:
        if before := _POINTS_BACK.search(self._flat, max(0, start - 45), start):
            if noun := before["noun"] or before["cited"]:
                return Pointer("same", noun)
            if before["idem"] or before["its"]:
                return Pointer("idem" if before["idem"] else "its")
        if _IDEM_FOLLOWS.match(self._flat, end):
            return Pointer("idem")
        if _OF_IT.match(self._flat, end):
            return Pointer("its")
        # In an act, an article with no other owner is the act's own.
        return (
            Pointer("said") if not self._within and (before or _SAID_FOLLOWS.match(self._flat, end)) else None
        )

    def _pointing(self, words: list[Word], end: int, pointer: Pointer) -> Reference:
        start = words[0].start
        self.pointers[start] = pointer
        return Reference("provision", start, end, self._text[start:end], None, tuple(provisions_of(words)))

    def _respectively(self, words: list[Word], end: int) -> list[Reference]:
        """ "Arts. 186 e 14 do Código Civil e do CDC, respectivamente". Unequal lists settle nothing."""
        first, linked = self._act_after(end) if words else (None, False)
        if first is None or not linked:
            return []
        acts, index = [first], bisect_left(self._starts, first.start) + 1
        while index < len(self._acts) and _NEXT_ACT.fullmatch(self._flat, acts[-1].end, self._starts[index]):
            acts.append(self._acts[index])
            index += 1
        lead = self._flat[max(0, words[0].start - 25) : first.start]
        said = "respectivamente" in lead or _RESPECTIVELY.match(self._flat, acts[-1].end)
        if len(acts) < 2 or not said:
            return []
        provisions = placed_in(provisions_of(words), None)
        groups = [list(group) for _, group in groupby(provisions, lambda one: SpanId(one.span_id).article)]
        cuts = [group[-1].end for group in groups[:-1]]
        starts = [
            words[0].start,
            *(next((one.start for one in words if one.start >= cut), end) for cut in cuts),
        ]
        if len(groups) != len(acts) or starts != sorted(set(starts)):
            return [self._build(words, words[0].start, end, None)]
        self._bound.update(act.start for act in acts)
        return [
            Reference("provision", start, stop, self._text[start:stop], act, placed_in(group, act))
            for start, stop, act, group in zip(starts, [*cuts, acts[-1].end], acts, groups, strict=True)
        ]

    def _act_of_entry(self, start: int, end: int) -> ActMention | None:
        """The act of a bibliography's entry, in which the provision is a sentence by itself."""
        near = self._acts[
            bisect_left(self._starts, start - _LONGEST_ENTRY) : bisect_left(self._starts, start)
        ]
        # The ementa that follows the entry's own act may name others.
        heads = [
            one
            for one in near
            if _ENTRY_OPENS.search(self._text, max(0, one.start - 70), one.start)
            and "\n" not in self._text[one.end : start]
        ]
        act = (heads or near)[-1] if near else None
        if act is None or act.start in self._bound:
            return None
        gap = self._text[act.end : start]
        if not gap.endswith(". ") or "\n" in gap or not _ENTRY_CLOSES.match(self._text, end):
            return None
        if is_shouted(self._text[act.start : end]):
            return None  # An ementa's heading lists its subjects in the same way.
        return act if heads or (gap == ". " and act.number) else None

    def _continuation(self, position: int) -> Reference | None:
        """The "832 da CLT" of "arts. 93, IX, da CF e 832 da CLT"."""
        gap = _LIST_GOES_ON.match(self._flat, position)
        if gap is None or not gap[0].strip():
            return None
        words, end = read_words(self._text, self._flat, gap.end(), articles_go_on=True)
        act, linked = self._act_after(end)
        if words and (that := _OF_THAT_ACT.match(self._flat, end)) and not linked:
            return self._pointing(words, that.end(), _to_that(that))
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
        if not gap["of"] and self._text[position : self._starts[index]].startswith("\n"):
            return None, False
        return self._acts[index], bool(gap["of"])

    def _act_before(self, position: int) -> ActMention | None:
        index = bisect_left(self._starts, position) - 1
        if index < 0 or not 0 <= position - self._acts[index].end <= 80:
            return None
        act = self._acts[index]
        gap = _ACT_THEN_PROVISION.fullmatch(self._flat, act.end, position)
        return act if gap and act.start not in self._bound else None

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
