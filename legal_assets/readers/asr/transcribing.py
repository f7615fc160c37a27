"""Transcribing a file in two passes over its sound: first the words, then the voices."""

from pathlib import Path

from legal_assets.core.errors import InputError, UsageError
from legal_assets.core.located import InputFile
from legal_assets.core.text import digest
from legal_assets.readers.asr.segments import Phrase, Segment, join_phrases
from legal_assets.readers.checkpoints import Checkpoints
from legal_assets.settings.ingesting import AsrSettings

# Raise it when a change should make kept recordings be heard again.
_VERSION = 1


def transcribe(
    file: InputFile,
    settings: AsrSettings,
    model_cache: Path,
    cache: Path | None = None,
    speakers: int | None = None,
) -> list[Segment]:
    """`speakers` is how many people speak, when the user knows.

    `cache` is a folder for this one file. What Whisper has heard is kept there every half minute of speech,
    so an interrupted recording resumes, and asking for another number of speakers costs little.
    """
    if speakers is not None and speakers < 1:
        raise UsageError("speakers: must be 1 or more")
    words_job = _job("words", settings.model, settings.compute_type, settings.language, settings.beam_size)
    segments_job = _job("segments", words_job, settings.speaker_model, settings.speaker_distance, speakers)
    finished = Checkpoints(cache, segments_job, list[Segment])
    segments = finished.load(0)
    if segments is None:
        phrases = _phrases(file.path, settings, model_cache, Checkpoints(cache, words_job, list[Phrase]))
        segments = join_phrases(phrases, _speakers(file.path, phrases, settings, speakers), settings)
        finished.save(0, segments)
    if not segments:
        raise InputError("the recording has no speech: it is silent, or holds only music or noise")
    return segments


def _job(stage: str, *depends_on: object) -> str:
    return f"asr-{stage}-{digest(*map(str, (_VERSION, *depends_on)))}"


def _phrases(
    path: Path, settings: AsrSettings, model_cache: Path, heard: Checkpoints[list[Phrase]]
) -> list[Phrase]:
    from legal_assets.readers.asr.audio import check_complete

    check_complete(path)

    from legal_assets.readers.asr.audio import stream_samples
    from legal_assets.readers.asr.models import load_whisper
    from legal_assets.readers.asr.phrases import hear
    from legal_assets.readers.asr.speech import find_speech, windows

    phrases = []
    # Finding the speech again on resuming is cheap, and gives the same windows as an unbroken run.
    for number, window in enumerate(windows(find_speech(stream_samples(path)))):
        found = heard.load(number)
        if found is None:
            found = hear(window, load_whisper(settings, model_cache), settings)
            heard.save(number, found)
        phrases += found
    return phrases


def _speakers(path: Path, phrases: list[Phrase], settings: AsrSettings, count: int | None) -> list[int]:
    if count == 1 or len(phrases) < 2:
        return [1] * len(phrases)

    import numpy as np

    from legal_assets.readers.asr.audio import stream_samples
    from legal_assets.readers.asr.models import speaker_checkpoint
    from legal_assets.readers.asr.speakers import WhisperStem, cut_spans, embed_voices, group_voices

    spans = [(phrase.start_s, phrase.end_s) for phrase in phrases]
    encoder = WhisperStem(speaker_checkpoint(settings.speaker_model))
    voices = embed_voices(cut_spans(stream_samples(path), spans), encoder)
    return group_voices(voices, np.ptp(spans, axis=1), settings.speaker_distance, count)
