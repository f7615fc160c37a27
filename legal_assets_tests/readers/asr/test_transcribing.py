import shutil

import numpy as np
import pytest

from legal_assets.core.errors import InputError, UsageError
from legal_assets.readers.asr import transcribe
from legal_assets.readers.asr.models import load_whisper, whisper_folder
from legal_assets.settings import Settings
from legal_assets.settings.ingesting import AsrSettings
from legal_assets_tests.media import clip, music, silence, write_recording

MODELS = Settings().model_cache
ASR = AsrSettings(beam_size=1)


@pytest.fixture(scope="module")
def hearing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hearing")
    sound = [music(6), silence(1), clip("lapsbm_0065"), silence(20), clip("lapsbm_0385"), clip("lapsbm_0077")]
    file = write_recording(folder / "a.mp4", np.concatenate(sound))
    return file, folder / "kept", transcribe(file, ASR, MODELS, folder / "kept")


def test_each_sentence_has_its_speaker_and_its_seconds(hearing):
    _, _, segments = hearing
    assert [segment.speaker_label for segment in segments] == ["spk_1", "spk_2", "spk_1"]
    expected = [("alto risco", 7.7, 10.6), ("pequeno grupo", 31.9, 36.0), ("meses", 37.0, 39.1)]
    for segment, (words, start_s, end_s) in zip(segments, expected, strict=True):
        assert words in segment.text
        assert (segment.start_s, segment.end_s) == pytest.approx((start_s, end_s), abs=0.5)
        assert segment.confidence > ASR.min_confidence


def test_what_was_heard_is_not_heard_again(hearing, tmp_path):
    file, kept, segments = hearing
    # As if it had been interrupted before the voices.
    shutil.copytree(kept, tmp_path / "kept", ignore=shutil.ignore_patterns("asr-segments-*"))
    loads = load_whisper.cache_info()
    assert transcribe(file, ASR, MODELS, tmp_path / "kept") == segments
    assert {segment.speaker_label for segment in transcribe(file, ASR, MODELS, kept, speakers=1)} == {"spk_1"}
    assert load_whisper.cache_info() == loads


@pytest.mark.parametrize(
    "sound", [silence(5), music(10), np.random.default_rng(0).normal(0, 0.05, 80_000).astype(np.float32)]
)
def test_a_recording_with_no_speech_is_refused(tmp_path, sound):
    with pytest.raises(InputError, match="no speech"):
        transcribe(write_recording(tmp_path / "a.flac", sound), ASR, MODELS)


def test_wrong_arguments_are_named(hearing):
    with pytest.raises(UsageError, match="speakers"):
        transcribe(hearing[0], ASR, MODELS, speakers=0)
    with pytest.raises(UsageError, match=r"asr\.model"):
        whisper_folder("enormous", MODELS)
