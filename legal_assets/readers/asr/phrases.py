"""Whisper's words for a window of speech, as phrases on the recording's own clock."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from faster_whisper import BatchedInferencePipeline, WhisperModel

from legal_assets.readers.asr.segments import Phrase, Word, closes_sentence
from legal_assets.readers.asr.speech import PAD_S, Stretch
from legal_assets.settings.ingesting import AsrSettings

# Whisper's own tests for a decoder caught in a loop, and for sound that is not speech.
_LOOPING = 2.4
_NO_SPEECH, _LEAST_LOG_PROBABILITY = 0.6, -1.0
_SHORTEST_SKIPPED_S = 1.5
_LONGEST_PHRASE_S = 8
_LONGEST_SYLLABLE_S = 0.6
# What Whisper learnt from subtitles to write over music and noise.
_SUBTITLE_CREDIT = re.compile(
    r"\W*(?:música(?: de fundo)?|aplausos|risos|legenda(?:s|do)? (?:pela|por) .{0,60}|.{0,60}amara\.org)\W*",
    re.I,
)


@dataclass(frozen=True, slots=True)
class _Hearing:
    """`words` has one list for each stretch."""

    words: list[list[Word]]
    looping: bool


def hear(window: Sequence[Stretch], model: WhisperModel, settings: AsrSettings) -> list[Phrase]:
    hearing = _listen(window, model, settings)
    if hearing.looping and len(window) > 1:
        half = len(window) // 2
        return hear(window[:half], model, settings) + hear(window[half:], model, settings)
    words = list(hearing.words)
    # Whisper sometimes jumps over a whole sentence, most often where the voice changes.
    skipped = [i for i, stretch in enumerate(window) if _was_skipped(stretch, words[i])]
    if 0 < len(skipped) < len(window):
        again = _listen([window[i] for i in skipped], model, settings)
        for i, recovered in zip(skipped, again.words, strict=True):
            if len(recovered) > len(words[i]) and not again.looping:
                words[i] = recovered
    words = [_to_end_of_speech(heard, stretch) for heard, stretch in zip(words, window, strict=True)]
    phrases = (Phrase(part, hearing.looping) for stretch_words in words for part in _split(stretch_words))
    return [phrase for phrase in phrases if not _SUBTITLE_CREDIT.fullmatch(phrase.text)]


def _was_skipped(stretch: Stretch, words: list[Word]) -> bool:
    return len(words) < (stretch.seconds - _SHORTEST_SKIPPED_S) / 2


def _to_end_of_speech(words: list[Word], stretch: Stretch) -> list[Word]:
    """Whisper ends the word before a pause early, and playing the citation would cut its last syllable."""
    if not words or not 0 < stretch.end_s - PAD_S - words[-1].end_s < _LONGEST_SYLLABLE_S:
        return words
    return [*words[:-1], replace(words[-1], end_s=round(stretch.end_s - PAD_S, 2))]


def _listen(window: Sequence[Stretch], model: WhisperModel, settings: AsrSettings) -> _Hearing:
    # This pipeline decodes once. The other decodes again whatever follows the last word, and invents there.
    results, _ = BatchedInferencePipeline(model).transcribe(
        np.concatenate([stretch.samples for stretch in window]),
        language=settings.language,
        beam_size=settings.beam_size,
        word_timestamps=True,
        vad_filter=False,
    )
    spoken = [r for r in results if r.no_speech_prob < _NO_SPEECH or r.avg_logprob > _LEAST_LOG_PROBABILITY]
    edges = np.cumsum([0, *(stretch.seconds for stretch in window)])
    words: list[list[Word]] = [[] for _ in window]
    for word in (word for result in spoken for word in result.words or []):
        # A word's time takes in the pause beside it, so it belongs where it covers most speech.
        covered = np.minimum(word.end, edges[1:] - PAD_S) - np.maximum(word.start, edges[:-1] + PAD_S)
        index = int(covered.argmax())
        stretch = window[index]
        times = np.clip(np.array([word.start, word.end]) - edges[index], 0, stretch.seconds) + stretch.start_s
        start_s, end_s = times.round(2).tolist()
        words[index].append(Word(word.word, start_s, end_s, round(float(word.probability), 3)))
    return _Hearing(words, any(result.compression_ratio > _LOOPING for result in spoken))


def _split(words: list[Word]) -> list[list[Word]]:
    """After each sentence, since someone else may answer with no pause; a long one also after a comma."""
    parts: list[list[Word]] = []
    for word in words:
        if not parts or _ends_phrase(parts[-1], word):
            parts.append([])
        parts[-1].append(word)
    return parts


def _ends_phrase(words: list[Word], following: Word) -> bool:
    last = words[-1]
    long = last.end_s - words[0].start_s > _LONGEST_PHRASE_S
    return closes_sentence(last, following) or (long and last.text.endswith(","))
