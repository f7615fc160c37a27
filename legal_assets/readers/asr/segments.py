"""Words, phrases, and joining them into the segments that are cited."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from legal_assets.readers.asr.transcript import Segment
from legal_assets.settings.asr import AsrSettings

_LONGEST_PAUSE_S = 1.0
_LONGEST_SEGMENT_S = 30
_SHORTEST_SEGMENT_S = 0.1
_SURE_NUMBER = 0.6
_ABBREVIATION = re.compile(r" ?(?:[A-Z]|Dra?|Sra?|Exm[oa]|Exa|Des|Min|Profa?|[Aa]rts?|[Ff]ls?|Av)\.")


@dataclass(frozen=True, slots=True)
class Word:
    """`text` starts with a space unless it carries on the word before, as "-se" or ",00" do."""

    text: str
    start_s: float
    end_s: float
    probability: float


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words with no pause or full stop among them, and so taken to be in one voice."""

    words: list[Word]
    looping: bool = False

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words)

    @property
    def start_s(self) -> float:
        return self.words[0].start_s

    @property
    def end_s(self) -> float:
        return self.words[-1].end_s


def ends_sentence(word: Word, following: Word) -> bool:
    stop = word.text.rstrip('"”').endswith((".", "?", "!", "…")) and not _ABBREVIATION.fullmatch(word.text)
    return stop and following.text.startswith(" ") and not following.text[1:2].islower()


def join_phrases(phrases: Sequence[Phrase], speakers: Sequence[int], settings: AsrSettings) -> list[Segment]:
    """A segment ends with its sentence, at a pause, or where another speaker starts."""
    groups: list[tuple[int, list[Phrase]]] = []
    for phrase, speaker in zip(phrases, speakers, strict=True):
        if groups and groups[-1][0] == speaker and _carries_on(groups[-1][1], phrase):
            groups[-1][1].append(phrase)
        else:
            groups.append((speaker, [phrase]))
    segments = (_segment(group, speaker, settings) for speaker, group in groups)
    return [segment for segment in segments if segment.text]


def _carries_on(group: list[Phrase], phrase: Phrase) -> bool:
    return (
        phrase.start_s - group[-1].end_s <= _LONGEST_PAUSE_S
        and phrase.end_s - group[0].start_s <= _LONGEST_SEGMENT_S
        and not ends_sentence(group[-1].words[-1], phrase.words[0])
    )


def _segment(group: list[Phrase], speaker: int, settings: AsrSettings) -> Segment:
    words = [word for phrase in group for word in phrase.words]
    unsure = (word.text for word in words if word.probability < _SURE_NUMBER)
    flags = [f"doubtful_number: {text.strip(' .,;:?!')}" for text in unsure if any(map(str.isdigit, text))]
    if any(phrase.looping for phrase in group):
        flags.append("repetition")
    return Segment(
        text=unicodedata.normalize("NFC", " ".join("".join(word.text for word in words).split())),
        start_s=words[0].start_s,
        end_s=round(max(words[-1].end_s, words[0].start_s + _SHORTEST_SEGMENT_S), 2),
        speaker_label=f"spk_{speaker}",
        confidence=round(fmean(word.probability for word in words), 3),
        engine="faster-whisper",
        lang=settings.language,
        flags=flags,
    )
