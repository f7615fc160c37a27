import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.readers.asr.audio import RATE
from legal_assets.readers.asr.models import speaker_checkpoint
from legal_assets.readers.asr.speakers import WhisperStem, cut_spans, embed_voices, group_voices
from legal_assets.readers.asr.speech import find_speech
from legal_assets.settings.ingesting import AsrSettings
from legal_assets_tests.media import clip

DEFAULTS = AsrSettings()


def grouped(positions, seconds, count=None):
    voices = np.array(positions, float)[:, np.newaxis]
    return group_voices(voices, np.array(seconds, float), DEFAULTS.speaker_distance, count)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("0061 0062 0063 0064", [1, 1, 1, 1]),
        ("0240 0073 0074 0385 0075 0415", [1, 2, 2, 3, 2, 4]),
    ],
)
def test_real_voices(names, expected):
    sounds = [next(find_speech([clip(f"lapsbm_{name}")])).samples for name in names.split()]
    voices = embed_voices(sounds, WhisperStem(speaker_checkpoint(DEFAULTS.speaker_model)))
    seconds = np.array([len(sound) / RATE for sound in sounds])
    assert group_voices(voices, seconds, DEFAULTS.speaker_distance) == expected


@pytest.mark.parametrize(
    ("count", "expected"),
    [(None, [1, 1, 2, 3]), (1, [1, 1, 1, 1]), (2, [1, 1, 2, 2]), (4, [1, 2, 3, 4]), (9, [1, 2, 3, 4])],
)
def test_the_number_of_speakers_is_found_or_given(count, expected):
    assert grouped([0, 0.1, 2, 3], [5, 5, 5, 4], count) == expected


def test_a_short_phrase_joins_the_nearest_voice():
    assert grouped([0, 3, 2], [5, 5, 0.4]) == [1, 2, 2]


def test_one_odd_sound_in_a_long_hearing_is_no_speaker():
    assert set(grouped([0, 3] * 1000 + [9], [2] * 2000 + [3])) == {1, 2}


@given(
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from([0, 0.5, 4])), min_size=1, max_size=9),
    st.integers(1, 5),
)
def test_every_phrase_gets_one_of_at_most_that_many_speakers(phrases, count):
    labels = grouped(*zip(*phrases, strict=True), count)
    assert len(labels) == len(phrases)
    assert labels[0] == 1
    assert max(labels) == len(set(labels)) <= count


@given(st.lists(st.tuples(st.integers(0, 120), st.integers(0, 40)), max_size=6), st.integers(1, 30))
def test_spans_are_cut_from_a_stream_as_from_the_whole(spans, pieces):
    sound, spans = np.arange(100, dtype=np.float32), sorted(spans)
    cut = cut_spans(iter(np.array_split(sound, pieces)), [(at / RATE, (at + n) / RATE) for at, n in spans])
    assert [part.tolist() for part in cut] == [sound[at : at + n].tolist() for at, n in spans]
