"""The wrong law: the sentence has little to do with the provision cited, and much with another act's of that
number. It compares words, and so only suggests.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from legal_assets.core.held import Held
from legal_assets.core.ids import SpanId, split_chunk_id
from legal_assets.core.text import one_line
from legal_assets.portuguese.stems import content_stems
from legal_assets.query.lookup.outcome import Outcome, Suggestion
from legal_assets.query.standing import with_standing
from legal_assets.query.verify.claims import Claim
from legal_assets.references import Reference
from legal_assets.references.ids import NICKNAMES, is_code
from legal_assets.references.spans import place_label
from legal_assets.statutes.effects import bare_text
from legal_assets.storage.library import Library

# The words with which anything is cited.
_CITING = frozenset(
    content_stems(
        "termos forma teor disposto dispõe dispositivo previsto prevê previsão estabelece determina regra "
        "fundamento fulcro base aplica aplicação aplicável incide violação violou ofensa legal caso presente"
    )
)
# By these the other provision must beat the cited one. They were set on `benchmarks.verify --development`.
_TIMES, _MARGIN, _LEAST_SHARED = 1.5, 0.25, 2
# Writers mix up the codes, and the acts that they are citing anyway. Any other needs this much more.
_UNLIKELY = 2.5
# A long text shares words with anything. At these lengths, in stems, a match counts for half.
_LONG_PROVISION, _LONG_SENTENCE = 30, 15
_LONGEST_SHOWN = 160


class _Words(NamedTuple):
    stems: set[str]
    pairs: set[tuple[str, str]]

    @classmethod
    def of(cls, text: str) -> "_Words":
        stems = [stem for stem in content_stems(text) if stem not in _CITING]
        return cls(set(stems), set(pairwise(stems)))

    def bearing_on(self, sentence: "_Words") -> float:
        shared = len(self.stems & sentence.stems) + len(self.pairs & sentence.pairs) / 2
        return shared / (1 + len(self.stems) / _LONG_PROVISION) / (1 + len(sentence.stems) / _LONG_SENTENCE)


class Neighbours:
    """The held acts that have a name, and those that the brief cites. Reads each article once."""

    def __init__(self, library: Library, references: list[Reference]) -> None:
        self._library = library
        self._cited = {one.act_id for one in references if one.act_id}
        self._articles: dict[SpanId, list[Held]] = {}
        self._words: dict[str, _Words] = {}

    def check(self, claim: Claim, outcomes: list[list[Outcome]]) -> None:
        targets = {_article(one.target) for own in outcomes for one in own if one.target}
        for group, said in _groups(claim):
            sentence = _Words.of(said)
            has_range = any(one.through for index in group for one in claim.cited[index][1].provisions)
            if has_range or len(sentence.stems) < _LEAST_SHARED:
                continue
            fits = {index: self._fit(outcomes[index], sentence) for index in group}
            for index in group:
                act = claim.cited[index][1].act
                if act is None or act.inferred or act.local or not claim.cited[index][1].provisions:
                    continue
                bar = max(_TIMES * fits[index], *fits.values())
                for outcome in outcomes[index]:
                    if outcome.status in ("found", "not_found") and not outcome.finding:
                        self._suggest(outcome, sentence, bar, targets)

    def _fit(self, outcomes: list[Outcome], sentence: _Words) -> float:
        """Of the whole article, in any wording: a wrong inciso is not a wrong law."""
        held = (one for outcome in outcomes for one in outcome.asked + outcome.parts + outcome.around)
        return max((self._words_of(one).bearing_on(sentence) for one in held), default=0)

    def _suggest(
        self, outcome: Outcome, sentence: _Words, bar: float, cited: set[tuple[str, SpanId]]
    ) -> None:
        _, span_id = split_chunk_id(outcome.target or "")
        leads = []
        for one in self._namesakes(span_id.article) if span_id.has_article else ():
            act = one.copy.document_id
            if one.place.is_within(span_id) and (act, span_id.article) not in cited:
                words, is_likely = self._words_of(one), act in self._cited or is_code(act)
                lead = words.bearing_on(sentence) / (1 if is_likely else _UNLIKELY) - bar
                if lead > _MARGIN and len(words.stems & sentence.stems) >= _LEAST_SHARED:
                    leads.append((lead, one))
        judged = with_standing(
            self._library, [one for _, one in sorted(leads, key=lambda pair: -pair[0])[:5]]
        )
        if best := next((one for one in judged if one.chunk.status == "in_force"), None):
            act = best.copy.document_id
            own = [one for one in self._namesakes(span_id.article) if one.copy == best.copy]
            head = next((one for one in own if one.place == span_id and one.chunk.status == "in_force"), best)
            text = one_line(bare_text(head.chunk))
            shown = text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN].rpartition(" ")[0] + " […]"
            outcome.status = "mismatch" if outcome.status == "found" else outcome.status
            outcome.finding = "other_act"
            outcome.suggestion = Suggestion(f"{act}#{span_id}", place_label(act, span_id))
            outcome.warnings.append(
                f"Confira a norma: a frase parece tratar de {place_label(act, head.place)} (“{shown}”), "
                f"e não de {outcome.label}."
            )

    @cached_property
    def _acts(self) -> list[str]:
        return [copy.version for copy in self._library.documents({*NICKNAMES, *self._cited})]

    def _namesakes(self, article: SpanId) -> list[Held]:
        if article not in self._articles:
            found = self._library.article_in(self._acts, article)
            self._articles[article] = [one for one in found if not one.chunk.structure.quoted]
        return self._articles[article]

    def _words_of(self, held: Held) -> _Words:
        """With those of its act's name, its headings and its lead-in."""
        if held.key not in self._words:
            self._words[held.key] = _Words.of(f"{bare_text(held.chunk)} {held.chunk.context}")
        return self._words[held.key]


def _article(target: str) -> tuple[str, SpanId]:
    act, span_id = split_chunk_id(target)
    return act, span_id.article


def _groups(claim: Claim) -> Iterator[tuple[list[int], str]]:
    """References that are listed together, with the words between the groups on either side of them."""
    groups = [[0]]
    for index, (((_, end), _), ((start, _), _)) in enumerate(pairwise(claim.cited), start=1):
        if content_stems(claim.flat[end:start]):
            groups.append([])
        groups[-1].append(index)
    edges = [
        0,
        *(edge for group in groups for edge in (claim.cited[group[0]][0][0], claim.cited[group[-1]][0][1])),
        len(claim.flat),
    ]
    for index, group in enumerate(groups):
        before, after = (claim.text[slice(*edges[at : at + 2])] for at in (2 * index, 2 * index + 2))
        # What follows "(art. 1º), e" is about the next thing, unless there is none.
        is_closed = index + 1 < len(groups) and re.match(r" ?[);]", after)
        yield group, before.rpartition(";")[2] + " " + ("" if is_closed else after.partition(";")[0])
