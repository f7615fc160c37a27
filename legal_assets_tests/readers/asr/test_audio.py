from itertools import repeat

import numpy as np
import pytest

from legal_assets.core.errors import InputError
from legal_assets.readers.asr.audio import RATE, check_complete, read_samples, stream_samples
from legal_assets.readers.asr.speech import WINDOW_S, find_speech, windows
from legal_assets_tests.media import clip, music, silence, tone, write_recording

FORMATS = ["wav", "mp3", "m4a", "ogg", "flac", "mp4"]
BEEP_AT_5 = np.concatenate([silence(5), tone(1), silence(2)])


def onset(samples):
    return np.argmax(np.abs(samples) > 0.1) / RATE


@pytest.mark.parametrize("extension", FORMATS)
def test_every_format_keeps_the_players_clock_from_the_start_and_after_a_seek(tmp_path, extension):
    path = write_recording(tmp_path / f"a.{extension}", BEEP_AT_5).path.rename(tmp_path / "no-extension")
    check_complete(path)
    assert onset(np.concatenate(list(stream_samples(path)))) == pytest.approx(5, abs=0.05)
    stretch = read_samples(path, 4.5, 6.5)
    assert (onset(stretch), len(stretch)) == (pytest.approx(0.5, abs=0.05), 2 * RATE)


def test_sound_that_starts_after_the_picture_keeps_its_place(tmp_path):
    path = write_recording(tmp_path / "a.mp4", BEEP_AT_5, delay_s=3).path
    check_complete(path)
    assert onset(np.concatenate(list(stream_samples(path)))) == pytest.approx(8, abs=0.05)


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("kept", [0.001, 0.6])
def test_a_truncated_file_is_refused(tmp_path, extension, kept):
    path = write_recording(tmp_path / f"a.{extension}", music(8)).path
    whole = path.read_bytes()
    path.write_bytes(whole[: int(len(whole) * kept)])
    with pytest.raises(InputError, match="truncated"):
        check_complete(path)


def test_a_wav_written_to_a_pipe_is_not_truncated(tmp_path):
    path = write_recording(tmp_path / "a.wav", BEEP_AT_5).path
    path.write_bytes(b"RIFF\xff\xff\xff\xff" + path.read_bytes()[8:])
    check_complete(path)
    assert onset(read_samples(path, 0, 8)) == pytest.approx(5, abs=0.05)


def test_mp3_files_joined_end_to_end_are_heard_whole(tmp_path):
    path = write_recording(tmp_path / "a.mp3", BEEP_AT_5).path
    path.write_bytes(path.read_bytes() * 2 + b"APETAGEX" + bytes(200))
    check_complete(path)
    assert onset(np.concatenate(list(stream_samples(path)))[7 * RATE :]) == pytest.approx(6, abs=0.1)


def test_a_video_with_no_sound_is_refused(tmp_path):
    with pytest.raises(InputError, match="no sound track"):
        check_complete(write_recording(tmp_path / "a.mp4", None).path)


def test_a_playlist_is_not_followed(tmp_path):
    write_recording(tmp_path / "other.wav", BEEP_AT_5)
    (tmp_path / "a.mp3").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(InputError, match="damaged"):
        check_complete(tmp_path / "a.mp3")


def test_speech_is_found_whole_across_buffers_and_not_in_music():
    speech = clip("lapsbm_0062")
    sound = np.concatenate([music(20), silence(98), speech, silence(5)])
    (stretch,) = find_speech(np.array_split(sound, 200))
    assert (stretch.start_s, stretch.end_s) == pytest.approx((118.5, 122.1), abs=0.4)


def test_a_faint_voice_is_found():
    assert sum(stretch.seconds for stretch in find_speech([clip("lapsbm_0062") / 100])) > 3


def test_windows_fit_whisper_and_are_given_before_the_sound_ends():
    window = next(windows(find_speech(repeat(clip("lapsbm_0062")))))
    assert WINDOW_S / 2 < sum(stretch.seconds for stretch in window) <= WINDOW_S
