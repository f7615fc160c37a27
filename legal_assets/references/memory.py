"""References that point backwards: "idem", "da mesma lei", "seu art. 4º", "do mesmo artigo".

One pass remembers what was cited. Where two things could be meant, neither is chosen.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from legal_assets.core.ids import SpanId
from legal_assets.portuguese.folding import fold
from legal_assets.portuguese.sentences import sentences
from legal_assets.references.courts import court_in
from legal_assets.references.defined_names import PROPER_NAME
from legal_assets.references.footnotes import Footnote
from legal_assets.references.ids import act_title
from legal_assets.references.model import ActMention, Provision, Reference
from legal_assets.references.provisions import is_relative, placed_in

SAID_BEFORE = (
    r"(?:(?:ja|supra|retro|acima|sobre|ante|pre|multi|susod?)[ -]?)?"
    r"(?:mesm|referid|citad|mencionad|aludid|indicad|indigitad|reportad|dit)[ao]"
)
SAID_AFTER = (
    r"(?:(?:(?:ja|ora|supra|retro|acima|antes|anteriormente)[ -]?)?"
    r"(?:referid|citad|mencionad|aludid|transcrit|examinad|analisad|comentad|invocad)[ao]"
    r"(?! +(?:n[ao]s?|pel[ao]s?|por|em|abaixo|adiante|a seguir)\b)"
    r"|(?:ora +)?(?:em|sob) +(?:comento|questao|tela|apreco|exame|analise|foco|referencia|causa|debate|estudo"
    r"|destaque|epigrafe|discussao)|supra|retro|acima)\b"
)


class Pointer(NamedTuple):
    """How a reference points back. `noun` is what it calls the thing: "lei", "diploma", "paragrafo".

    "Desta lei" and "daquela lei" are of the kind `only`: they settle nothing where two things were cited.
    """

    kind: Literal["same", "only", "idem", "its", "said"]
    noun: str = "diploma"


class _Cited(NamedTuple):
    """Something that has articles. With no act, it is one that the text does not identify."""

    start: int
    end: int
    act: ActMention | None = None
    provisions: tuple[Provision, ...] = ()
    # For what has no act: the words that it is called by.
    called: str = ""
    # It is named only to say what it did to the one before: "com a redação dada pela Lei ...".
    aside: bool = False
    # One of a list of acts, so that "a mesma lei" may be any of them.
    listed: bool = False


_ANY_ACT = frozenset({"diploma", "norma", "normativo", "ato", "legislacao", "texto"})
_SYNONYMS = {"codex": "codigo", "carta": "constituicao", "mp": "medida", "lc": "lei", "ec": "emenda"}
_ASIDE = re.compile(
    r"(?:(?:redacao|texto|alterac(?:ao|oes)|modificac(?:ao|oes))(?: +[a-z]+){0,4} +(?:pel|d)"
    r"|(?:alterad|modificad|incluid|inserid|acrescid|acrescentad|introduzid|revogad|regulamentad|renumerad"
    r"|atualizad|recepcionad|convertid)[ao]s?(?: +[a-z]+){0,3} +(?:pel|n)"
    r"|que +(?:alter|revog|regulament|modific|substitu)[a-z]+ +)[ao]s? +$"
)
_JOINED = re.compile(r"[ ,]*(?:e +)?(?:(?:pel|[dn])?[ao] +)?")
_UNNUMBERED = re.compile(
    rf"\b(?=[A-Zacdelprt])(?:{PROPER_NAME}|(?i:estatuto|regimento|regulamento|tratado|acordo coletivo"
    r"|convenção (?:coletiva|d[eo] condomínio|condominial)|código de (?:ética|conduta|obras|posturas)"
    r"|(?:lei|decreto|norma|resolução|portaria) (?:municipal|estadual|distrital|local|orgânica|interna)"
    r"|contrato|edital|apólice)\b)"
)
_UNNUMBERED_IS_SAID = re.compile(rf"(?:{SAID_BEFORE}|[dn]?(?:ess|est|aquel)[ae]) +$")
# These have articles or clauses of their own, but nobody calls them a "diploma".
_PRIVATE = ("contrato", "edital", "apolice")
_SAME_COURT = re.compile(rf",? +d[ao] +{SAID_BEFORE} +(?:corte|tribunal|sodalicio)\b")
_REMEMBERED = 12
# In characters: about a page, and for "seu" a long sentence.
_REACH = 3000
_POSSESSIVE_REACH = 500


def resolve_backwards(
    text: str, flat: str, references: list[Reference], pointers: Mapping[int, Pointer], notes: list[Footnote]
) -> list[Reference]:
    """`pointers` go by where their reference starts. A part of an article that is not found is dropped."""
    if not pointers:
        return references
    starts = [note.start for note in notes]
    lanes: dict[Footnote | None, list[Reference | _Cited]] = defaultdict(list)
    every: list[Reference | _Cited] = [*references, *_unnumbered(text, flat, references)]
    for one in sorted(every, key=lambda one: one.start):
        index = bisect_right(starts, one.start) - 1
        lanes[notes[index] if index >= 0 and one.start < notes[index].end else None].append(one)
    body = _Memory(text, flat, pointers, [])
    resolved = body.read(lanes[None])
    ends = [one.start for one in body.cited]
    previous: _Memory | None = None
    for note in notes:
        upto = 0 if note.mark is None else bisect_right(ends, note.mark)
        memory = _Memory(text, flat, pointers, body.cited[max(0, upto - _REMEMBERED) : upto], note, previous)
        resolved += memory.read(lanes[note])
        previous = memory
    return sorted(resolved, key=lambda one: one.start)


def _unnumbered(text: str, flat: str, references: list[Reference]) -> Iterator[_Cited]:
    starts = [one.start for one in references]
    for found in _UNNUMBERED.finditer(text):
        index = bisect_right(starts, found.end() - 1) - 1
        is_cited = index >= 0 and found.start() < references[index].end
        if not is_cited and not _UNNUMBERED_IS_SAID.search(flat, max(0, found.start() - 20), found.start()):
            yield _Cited(*found.span(), called=fold(found[0]))


class _Memory:
    """Of the body of a text, or of one footnote, which begins with what the body had cited at its mark."""

    def __init__(
        self,
        text: str,
        flat: str,
        pointers: Mapping[int, Pointer],
        cited: list[_Cited],
        note: Footnote | None = None,
        previous: "_Memory | None" = None,
    ) -> None:
        self._text, self._flat, self._pointers, self._note = text, flat, pointers, note
        self.cited: list[_Cited] = cited
        self._inherited: int = len(cited)
        self._previous_note: list[_Cited] | None = previous.cited[previous._inherited :] if previous else None

    def read(self, items: list[Reference | _Cited]) -> list[Reference]:
        references = []
        for item in items:
            if isinstance(item, _Cited):
                self.cited.append(item)
                continue
            pointer = self._pointers.get(item.start)
            if reference := self._resolved(item, pointer) if pointer else item:
                references.append(reference)
                self._remember(reference)
        return references

    def _remember(self, one: Reference) -> None:
        if one.case:
            # "Idem" after a decision means that decision.
            self.cited.append(_Cited(one.start, one.end, called="julgado"))
            return
        last = self.cited[-1] if self.cited else None
        cited = _Cited(one.start, one.end, one.act, one.provisions)
        if last:
            joined = bool(_JOINED.fullmatch(self._flat, last.end, one.start))
            aside = _ASIDE.search(self._flat, max(last.end, one.start - 70), one.start)
            listed = joined and not one.provisions and not last.provisions and last.act is not None
            cited = cited._replace(aside=bool(aside) or (last.aside and joined), listed=listed)
        self.cited.append(cited)

    def _resolved(self, reference: Reference, pointer: Pointer) -> Reference | None:
        recent = self._recent(reference.start, pointer)
        if all(is_relative(one.span_id) for one in reference.provisions):
            return self._in_same_article(reference, pointer, recent)
        if pointer.kind == "said":
            act = _act_of_article(recent, SpanId(reference.provisions[0].span_id).article)
        elif pointer.kind == "its":
            owners = self._owners(recent, reference.start)
            act = owners[0].act if len({_identity(one) for one in owners}) == 1 else None
        elif pointer.kind == "only" and len(set(map(_identity, _acts_among(recent)))) > 1:
            act = None
        else:
            act = _act_called(recent, pointer)
        act = act and replace(act, inferred=True)
        return replace(reference, act=act, provisions=placed_in(reference.provisions, act))

    def _recent(self, position: int, pointer: Pointer) -> list[_Cited]:
        """The latest first."""
        # In a note, "idem" is the note before (ABNT NBR 10520).
        if pointer.kind == "idem" and self._previous_note is not None and len(self.cited) == self._inherited:
            return self._previous_note[::-1]
        return [one for one in self.cited[: -_REMEMBERED - 1 : -1] if self._gap(one, position) <= _REACH]

    def _gap(self, cited: _Cited, position: int) -> int:
        note = self._note
        if note and note.mark is not None and cited.start < note.start:
            return max(0, note.mark - cited.end) + position - note.start
        return position - cited.end

    def _owners(self, recent: list[_Cited], position: int) -> list[_Cited]:
        """What "seu" can mean: the last thing in its own sentence, or else any in the sentence before."""
        near = [
            one
            for one in recent
            if self._gap(one, position) <= _POSSESSIVE_REACH and not one.aside and (one.act or one.called)
        ]
        note = self._note
        if note and note.mark is not None and near and near[0].start < note.start:
            position = note.mark
        opens = [
            start for start, _ in sentences(self._text, max(0, position - _POSSESSIVE_REACH), position + 1)
        ]
        own = [one for one in near if opens and one.end > opens[-1]]
        return own[:1] or [one for one in near if opens and one.end > opens[-2:][0]]

    def _in_same_article(
        self, reference: Reference, pointer: Pointer, recent: list[_Cited]
    ) -> Reference | None:
        if pointer.kind == "its":
            recent = self._owners(recent, reference.start)
            if len(recent) != 1:
                return None
        having = [one for one in recent if one.provisions and not one.aside]
        articles = {(_identity(one), SpanId(one.provisions[0].span_id).article) for one in having}
        if pointer.kind == "only" and len(articles) > 1:
            return None
        last = next(iter(having), None)
        if last is None or any(one.through and "#" not in one.span_id for one in last.provisions):
            return None
        level = {"paragrafo": "PAR", "inciso": "INC"}.get(pointer.noun)
        containers = {
            _container(SpanId(one.span_id), level, reference.provisions[0]) for one in last.provisions
        }
        if len(containers) != 1 or not (container := containers.pop()):
            return None
        provisions = tuple(
            replace(
                one,
                span_id=SpanId.of(container, one.span_id),
                through=one.through and SpanId.of(container, one.through),
            )
            for one in reference.provisions
        )
        return replace(reference, act=last.act and replace(last.act, inferred=True), provisions=provisions)


def _container(cited: SpanId, level: str | None, part: Provision) -> SpanId | None:
    """Of the provision cited before, the level that the part hangs from."""
    if level is None and part.span_id.startswith("ALI") and "INC-" in cited:
        level = "INC"
    if level is None:
        return cited.article if cited.has_article else None
    return next((one for one in cited.lineage if one.leaf.level == level), None)


def _identity(cited: _Cited) -> str:
    return (cited.act.act_id or cited.act.name) if cited.act else cited.called


def _act_of_article(recent: list[_Cited], article: SpanId) -> ActMention | None:
    """ "O referido art. 14" is of the act under which that number was cited."""
    having = [
        one
        for one in recent
        if any(SpanId(each.span_id).article.endswith(article) for each in one.provisions)
    ]
    return having[0].act if len({_identity(one) for one in having if one.act}) == 1 else None


def _act_called(recent: list[_Cited], pointer: Pointer) -> ActMention | None:
    noun = _SYNONYMS.get(pointer.noun, pointer.noun)
    if pointer.kind == "idem":
        last = next((one for one in recent if not one.aside and not one.called.startswith(_PRIVATE)), None)
        return last.act if last else None
    fitting = [one for one in recent if _can_be_called(one, noun)]
    # A code enacted by decreto-lei is loosely a "lei" too.
    if noun == "lei" and (last := next((one for one in recent if one.act), None)) and _is_decree_law(last):
        return None if fitting else last.act
    if not fitting or (fitting[0].listed and not fitting[0].aside and fitting[1:2] == recent[1:2]):
        return None
    if fitting[0].aside:
        host = next((one for one in recent[recent.index(fitting[0]) :] if not one.aside), None)
        return host.act if host in fitting and host else fitting[0].act
    return fitting[0].act


def _acts_among(recent: list[_Cited]) -> list[_Cited]:
    return [one for one in recent if _can_be_called(one, "diploma")]


def _is_decree_law(cited: _Cited) -> bool:
    return _identity(cited).startswith("DL-") and not _can_be_called(cited, "lei")


def _can_be_called(cited: _Cited, noun: str) -> bool:
    if cited.act is None:
        is_a_norm = cited.called and not cited.called.startswith((*_PRIVATE, "julgado"))
        return bool(is_a_norm) and (noun in _ANY_ACT or cited.called.startswith(noun))
    names = (cited.act.name, act_title(cited.act.act_id or ""))
    # A code is also "o estatuto processual" or "o estatuto consumerista".
    nouns = (noun, "codigo", "consolidacao") if noun == "estatuto" else noun
    return noun in _ANY_ACT or any(fold(name).startswith(nouns) for name in names)


def with_courts(flat: str, references: list[Reference]) -> list[Reference]:
    """A súmula or tema with no court takes the one given to it before, or that of "da mesma Corte"."""
    courts: dict[tuple[str | None, str], set[str]] = defaultdict(set)
    completed: list[Reference] = []
    for one in references:
        if one.case and one.kind != "decision":
            given = courts[one.case.classe, one.case.numero]
            last = completed[-1] if completed and one.start - completed[-1].end < _POSSESSIVE_REACH else None
            if last and last.case and not one.case.tribunal and _SAME_COURT.match(flat, one.end):
                is_clear = not court_in(flat[last.end : one.start])
                one = replace(one, case=replace(one.case, tribunal=last.case.tribunal if is_clear else None))
            assert one.case is not None
            if one.case.tribunal:
                given.add(one.case.tribunal)
            elif len(given) == 1:
                completed.append(replace(one, case=replace(one.case, tribunal=min(given))))
                continue
        completed.append(one)
    return completed
