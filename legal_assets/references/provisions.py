"""Span ids from provisions written from the article down, from the alínea up, or both ways at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product

from legal_assets.references.model import ActMention, Provision
from legal_assets.references.provision_words import CAPUT, Level, Word

_MOST_COMBINATIONS = 500
_RELATIVE = tuple(level.name for level in Level if level > Level.ART)


@dataclass(slots=True)
class _Step:
    """One level of a path: a word, and the last of its range if it opens one."""

    word: Word
    through: Word | None = None


_Path = list[_Step]


@dataclass(slots=True)
class _Phrase:
    """Words joined by "do": "alíneas a e b do inciso I". Each group lists values of one level."""

    groups: list[list[_Step]] = field(default_factory=list)

    @property
    def first(self) -> Word:
        return self.groups[0][0].word

    @property
    def top(self) -> Level:
        return self.groups[-1][0].word.level

    @property
    def ascends(self) -> bool:
        return len(self.groups) > 1

    def paths(self) -> list[_Path]:
        return [list(path) for path in islice(product(*reversed(self.groups)), _MOST_COMBINATIONS)]


def provisions_of(words: list[Word]) -> list[Provision]:
    """With no article among the words, the ids are relative: "PAR-1#INC-II"."""
    annex: _Path = []
    if words[0].level >= Level.ART:
        # Articles are numbered straight through titles and chapters, but start again in an annex.
        while words[-1].level < Level.ART and words[-1].link == "of":
            annex = [_Step(words[-1])] if words[-1].level is Level.ANEXO else annex
            words = words[:-1]
    provisions = [_provision(annex + path) for path in _paths(_phrases(words))]
    return list({(one.span_id, one.through): one for one in provisions}.values())


def is_relative(span_id: str) -> bool:
    """It names no article. The caput of an article that is not named has an empty id."""
    return not span_id or span_id.startswith(_RELATIVE)


def placed_in(provisions: Sequence[Provision], act: ActMention | None) -> tuple[Provision, ...]:
    """Those with a whole id. The ADCT numbers its articles apart, so theirs begin with its name."""
    provisions = [one for one in provisions if not is_relative(one.span_id)]
    if act is None or act.part is None:
        return tuple(provisions)
    return tuple(
        replace(one, span_id=f"{act.part}#{one.span_id}", through=one.through and f"{act.part}#{one.through}")
        for one in provisions
    )


def _phrases(words: list[Word]) -> list[_Phrase]:
    phrases = [_Phrase([[_Step(words[0])]])]
    for word in words[1:]:
        phrase = phrases[-1]
        last = phrase.groups[-1][-1]
        if word.level is last.word.level and word.link == "to":
            last.through = word
        elif word.level is last.word.level and not word.labelled and last.word.value != CAPUT:
            phrase.groups[-1].append(_Step(word))
        elif word.level < last.word.level and word.link in ("of", "to") and _may_ascend(phrases):
            phrase.groups.append([_Step(word)])
        else:
            phrases.append(_Phrase([[_Step(word)]]))
    return phrases


def _may_ascend(phrases: list[_Phrase]) -> bool:
    """A bare value narrows the article before it, except in "incisos XI do art. 30 e VII do art. 35"."""
    phrase = phrases[-1]
    if phrase.groups[-1][0].word.labelled:
        return True
    return len(phrases) > 1 and phrases[-2].ascends and phrases[-2].first.level is phrase.first.level


def _paths(phrases: list[_Phrase]) -> list[_Path]:
    paths: list[_Path] = []
    for index, phrase in enumerate(phrases):
        if (
            paths
            and phrase.first.possessed
            and phrase.ascends
            and paths[-1][-1].word.level < phrase.first.level
        ):
            paths += [[*paths[-1], step] for step in phrase.groups[0]]
        elif index and _lies_between(phrases[index - 1], phrase):
            below = phrases[index - 1].paths()
            paths[-len(below) :] = [[path[0], *phrase.groups[0][:1], *path[1:]] for path in below]
        elif (outer := _later_container(phrases, index)) is not None:
            paths += [outer + path for path in phrase.paths()]
        elif not paths or phrase.top is Level.ART:
            paths += phrase.paths()
        else:
            previous = paths[-1]
            outer = [step for step in previous if step.word.level < phrase.top]
            if len(outer) == len(previous) and phrase.first.link != "and" and not previous[-1].through:
                paths.pop()  # "art. 5º, II" narrows the article; "art. 5º e § 1º" names both.
            paths += [outer + path for path in phrase.paths()]
    # "inciso I, art. 5º" ends on the article that it has already narrowed.
    if len(paths) > 1 and phrases[0].top > Level.ART and _is_inverted(phrases):
        paths.pop()
    return paths


def _lies_between(before: _Phrase, phrase: _Phrase) -> bool:
    """The "§ 1º" of "inciso IV do art. 489, § 1º"."""
    skips_paragraph = (
        before.ascends and before.top is Level.ART and before.groups[-2][0].word.level > Level.PAR
    )
    alone = not phrase.ascends and phrase.first.link == "comma" and not phrase.first.definite
    return skips_paragraph and alone and phrase.top is Level.PAR


def _is_inverted(phrases: list[_Phrase]) -> bool:
    last = phrases[-1]
    only_article = all(phrase.top > Level.ART for phrase in phrases[:-1])
    return only_article and last.top is Level.ART and not last.ascends and last.first.link == "comma"


def _later_container(phrases: list[_Phrase], index: int) -> _Path | None:
    """The "art. 5º" that "o inciso I" shares in "o inciso I e o § 2º do art. 5º"."""
    phrase = phrases[index]
    if phrase.top <= Level.ART:
        return None
    later = next((one for one in phrases[index + 1 :] if one.top is Level.ART), None)
    earlier = next((one for one in reversed(phrases[:index]) if one.top is Level.ART), None)
    if later is None:
        return None
    if earlier is None:
        shares = later.ascends or later.first.link == "comma"
    else:
        stands_alone = phrase.first.definite or (earlier.ascends and phrase.first.link == "and")
        shares = later.ascends and phrase.first.labelled and (stands_alone or earlier.ascends)
    if not shares:
        return None
    below = min(phrase.top, later.first.level) if later.ascends else phrase.top
    return [step for step in later.paths()[0] if step.word.level < below]


def _provision(path: _Path) -> Provision:
    steps = [step for step in path if step.word.value != CAPUT]
    span_id = "#".join(f"{step.word.level.name}-{step.word.value}" for step in steps)
    leaf = path[-1]
    provision = Provision(span_id, leaf.word.start, leaf.word.end, caput=leaf.word.value == CAPUT)
    if leaf.through is None or provision.caput:
        return provision
    through = span_id.removesuffix(leaf.word.value) + leaf.through.value
    return replace(provision, through=through, end=leaf.through.end)
