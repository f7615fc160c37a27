"""Words and phrases, the segments that are cited, and the document that they make."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document, DocumentInfo
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.sentences import is_abbreviated
from legal_assets.settings.ingesting import AsrSettings

_LONGEST_PAUSE_S = 1.0
_LONGEST_SEGMENT_S = 30
_SHORTEST_SEGMENT_S = 0.1
_SURE_NUMBER = 0.6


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


@dataclass(slots=True)
class Segment:
    """A sentence or so by one speaker. `flags` says what a person should check."""

    text: str
    start_s: float
    end_s: float
    speaker_label: str
    confidence: float
    engine: str
    lang: str
    flags: list[str] = field(default_factory=list)


def closes_sentence(word: Word, following: Word) -> bool:
    stop = word.text.rstrip('"”').endswith((".", "?", "!", "…")) and not is_abbreviated(word.text)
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
        and not closes_sentence(group[-1].words[-1], phrase.words[0])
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


def transcript_document(segments: Sequence[Segment], document_id: str, title: str) -> Document:
    """One chunk and one line of the text for each segment."""
    chunks, start = [], 0
    for number, segment in enumerate(segments, start=1):
        chunks.append(
            Chunk(
                document_id=document_id,
                span_id=SpanId(f"SEG-{number}"),
                text=segment.text,
                start=start,
                end=start + len(segment.text),
                device_type="segment",
                # Speech is not law, so it is neither in force nor revoked.
                status="unknown",
                context=title,
                lang=segment.lang,
                media="av",
                start_s=segment.start_s,
                end_s=segment.end_s,
                speaker_label=segment.speaker_label,
                engine=segment.engine,
                confidence=segment.confidence,
                flags=list(segment.flags),
            )
        )
        start += len(segment.text) + 1
    text = "\n".join(segment.text for segment in segments)
    return Document(DocumentInfo(document_id, "recording", title), text, chunks)
