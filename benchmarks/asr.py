"""Word error, silence and speed of transcription. With `--memory`, the peak on a three-hour file instead."""

import argparse
import json
import re
import resource
import tempfile
import time
import wave
from pathlib import Path

import jiwer
import numpy as np
from num2words import num2words

from benchmarks import SHARED
from legal_assets.core.located import InputFile
from legal_assets.readers.asr import Segment, transcribe
from legal_assets.readers.asr.audio import RATE, stream_samples
from legal_assets.readers.asr.models import load_whisper
from legal_assets.settings import Settings

AUDIO, GOLD = SHARED / "corpus" / "audio", SHARED / "gold" / "asr"
BARE_EVERY = 8


def normalised(text: str) -> str:
    spelled = re.sub(r"\d+", lambda number: f" {num2words(int(number[0]), lang='pt_BR')} ", text.lower())
    return " ".join(re.findall(r"\w+", spelled))


def segments_of(path: Path, settings: Settings, speakers: int | None = None) -> list[Segment]:
    return transcribe(InputFile(path.name, path), settings.asr, settings.model_cache, speakers=speakers)


def write_wav(path: Path, pieces: list[np.ndarray]) -> Path:
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        for piece in pieces:
            sound.writeframes((piece.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return path


def bare_seconds(path: Path, settings: Settings) -> float:
    """faster-whisper by itself, with the same model, beam and word times."""
    model, asr = load_whisper(settings.asr, settings.model_cache), settings.asr
    started = time.perf_counter()
    list(
        model.transcribe(
            str(path), asr.language, beam_size=asr.beam_size, word_timestamps=True, vad_filter=True
        )[0]
    )
    return time.perf_counter() - started


def compare(name: str, truths: dict[Path, str], duration: float, settings: Settings) -> list[Segment]:
    load_whisper(settings.asr, settings.model_cache)
    found, seconds, bare = {}, {}, {}
    for number, path in enumerate(truths):
        started = time.perf_counter()
        found[path] = segments_of(path, settings)
        seconds[path] = time.perf_counter() - started
        if number % BARE_EVERY == 0:
            bare[path] = bare_seconds(path, settings)
    heard = [normalised(" ".join(segment.text for segment in segments)) for segments in found.values()]
    print(f"{name}: word error {jiwer.wer(list(map(normalised, truths.values())), heard):.1%} (target 15%)")
    ratio = sum(seconds[path] for path in bare) / sum(bare.values())
    print(f"  time {ratio:.2f}x bare faster-whisper, on {len(bare)} of them (target 1.25x)")
    print(f"  {sum(seconds.values()) / duration:.2f} seconds a second of sound (target under 1)")
    return [segment for segments in found.values() for segment in segments]


def accuracy_and_speed(settings: Settings) -> None:
    for path in sorted(GOLD.glob("multi_*.json")):
        gold = json.loads(path.read_text(encoding="utf-8"))
        text = " ".join(turn["text"] for turn in gold["turns"])
        segments = compare(gold["file"], {AUDIO / gold["file"]: text}, gold["duration"], settings)
        inside = sum(
            s.start_s < end and s.end_s > start for s in segments for start, end in gold["long_silences"]
        )
        print(f"  segments that reach into a long silence: {inside} (target 0)")
    clips = [json.loads(row) for row in (GOLD / "clips.jsonl").read_text(encoding="utf-8").splitlines()]
    truths = {AUDIO / clip["file"]: clip["text"] for clip in clips}
    compare(f"{len(clips)} clips", truths, sum(clip["duration"] for clip in clips), settings)


def memory(settings: Settings) -> None:
    """The same speech at both ends of ever more room noise, which costs decoding and detection only."""
    speech = np.concatenate(list(stream_samples(AUDIO / "multi_01.wav")))[: 30 * RATE]
    minute = np.random.default_rng(0).normal(0, 0.002, 60 * RATE)
    with tempfile.TemporaryDirectory() as scratch:
        for minutes in (5, 180):
            path = write_wav(Path(scratch) / "long.wav", [speech, *[minute] * (minutes - 1), speech])
            segments = segments_of(path, settings)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(
                f"{minutes} minutes: peak {peak:.0f} MB; {len(segments)} segments, to {segments[-1].end_s} s"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory", action="store_true")
    (memory if parser.parse_args().memory else accuracy_and_speed)(Settings())
