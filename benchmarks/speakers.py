"""Pairwise same-speaker F1 over turns. With `--encoders`, how well each candidate tells two voices apart."""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from scipy import ndimage, signal
from scipy.spatial.distance import pdist
from sklearn.metrics import roc_auc_score

from benchmarks.asr import AUDIO, GOLD, segments_of, write_wav
from legal_assets.readers.asr import Segment
from legal_assets.readers.asr.audio import RATE, stream_samples
from legal_assets.readers.asr.models import speaker_checkpoint
from legal_assets.readers.asr.speakers import Encoder, WhisperStem, embed_voices, group_voices
from legal_assets.readers.asr.speech import find_speech
from legal_assets.settings import Settings

# Each speaker's turns.
Voices = dict[str, list[np.ndarray]]
Turn = tuple[str, np.ndarray]

RECORDINGS = 10
_MOST_TURNS = 5


def pairwise_f1(truth: Sequence[object], found: Sequence[object]) -> float:
    pairs = Counter((a == b, x == y) for (a, x), (b, y) in combinations(zip(truth, found, strict=True), 2))
    wrong = pairs[True, False] + pairs[False, True]
    return 2 * pairs[True, True] / (2 * pairs[True, True] + wrong) if wrong else 1.0


def load_voices(turn_s: float) -> Voices:
    """Clips cut into turns of about that length. A clip whose speaker is unknown is a speaker of its own."""
    voices = defaultdict(list)
    for row in (GOLD / "clips.jsonl").read_text(encoding="utf-8").splitlines():
        clip = json.loads(row)
        sound = np.concatenate([part.samples for part in find_speech(stream_samples(AUDIO / clip["file"]))])
        turns = np.array_split(sound * 0.05 / sound.std(), max(1, int(len(sound) / RATE / turn_s)))
        voices[clip["speaker"] or Path(clip["file"]).stem] += turns
    return voices


def in_one_room(voices: Voices, random: np.random.Generator) -> Voices:
    """Takes away what the microphones give away: one long-term spectrum for all, the same noise and band."""
    spectra = {
        name: ndimage.gaussian_filter1d(
            np.log(signal.welch(np.concatenate(turns), nperseg=512)[1] + 1e-12), 8
        )
        for name, turns in voices.items()
    }
    common, band = np.mean(list(spectra.values()), axis=0), signal.butter(8, 3800, fs=RATE, output="sos")

    def moved(name: str, turn: np.ndarray) -> np.ndarray:
        equaliser = signal.firwin2(257, np.linspace(0, 1, 257), np.exp((common - spectra[name]) / 2))
        turn = signal.fftconvolve(turn, equaliser, "same")
        noise = signal.lfilter([1], [1, -0.9], random.normal(size=len(turn)))
        return signal.sosfilt(band, 0.05 * turn / turn.std() + 0.005 * noise / noise.std()).astype(np.float32)

    return {name: [moved(name, turn) for turn in turns] for name, turns in voices.items()}


def may_be_one_person(a: str, b: str) -> bool:
    """FLEURS and the FalaBrasil demos do not say who speaks."""
    return a != b and any(a.startswith(s) and b.startswith(s) for s in ("fleurs", ("ufpalign", "falabrasil")))


def assemble(voices: Voices, count: int, random: np.random.Generator) -> list[Turn]:
    """`count` speakers in random order, two of whom (if there are two) speak more than once."""
    while True:
        names = random.choice(sorted(voices), count, replace=False).tolist()
        recurring = all(len(voices[name]) > 1 for name in names[:2])
        if recurring and not any(may_be_one_person(*pair) for pair in combinations(names, 2)):
            break
    turns = [
        (name, voices[name][i]) for name in names for i in random.permutation(len(voices[name]))[:_MOST_TURNS]
    ]
    return [turns[i] for i in random.permutation(len(turns))]


def label_of(start: float, end: float, segments: Sequence[Segment]) -> object:
    """The speaker heard longest in a turn. A turn that was not heard matches no other."""
    heard: dict[str, float] = defaultdict(float)
    for segment in segments:
        heard[segment.speaker_label] += max(0, min(end, segment.end_s) - max(start, segment.start_s))
    return max(heard, key=heard.__getitem__) if any(heard.values()) else object()


def report(name: str, path: Path, turns: list[tuple[str, float, float]], settings: Settings) -> None:
    segments = segments_of(path, settings)
    truth, found = [turn[0] for turn in turns], [label_of(*turn[1:], segments) for turn in turns]
    print(
        f"  {name}: F1 {pairwise_f1(truth, found):.2f} (target 0.8; one label for all "
        f"{pairwise_f1(truth, [1] * len(truth)):.2f}), "
        f"{len({segment.speaker_label for segment in segments})} speakers found of {len(set(truth))}"
    )


def whole_pipeline(voices: Voices, settings: Settings) -> None:
    print("transcribed from the file, the number of speakers not given")
    for path in sorted(GOLD.glob("multi_*.json")):
        gold = json.loads(path.read_text(encoding="utf-8"))
        report(
            gold["file"],
            AUDIO / gold["file"],
            [(t["speaker"], t["start"], t["end"]) for t in gold["turns"]],
            settings,
        )
    random, pause = np.random.default_rng(1), np.zeros(RATE // 4)
    with tempfile.TemporaryDirectory() as scratch:
        for count in (1, 2, 4):
            turns = assemble(voices, count, random)
            path = write_wav(
                Path(scratch) / "assembled.wav", [part for _, sound in turns for part in (sound, pause)]
            )
            edges = np.cumsum([0, *((len(sound) + len(pause)) / RATE for _, sound in turns)])
            report(
                f"{len(turns)} assembled turns",
                path,
                [(name, *edges[i : i + 2]) for i, (name, _) in enumerate(turns)],
                settings,
            )


def known_turns(name: str, voices: Voices, settings: Settings) -> None:
    encoder, random = WhisperStem(speaker_checkpoint(settings.asr.speaker_model)), np.random.default_rng(2)
    for count in (1, 2, 5):
        scores = []
        for _ in range(RECORDINGS):
            truth, sounds = zip(*assemble(voices, count, random), strict=True)
            embedded, seconds = embed_voices(sounds, encoder), np.array([len(s) / RATE for s in sounds])
            groupings = [
                group_voices(embedded, seconds, settings.asr.speaker_distance, n) for n in (None, count)
            ]
            scores.append([pairwise_f1(truth, found) for found in (*groupings, [1] * len(truth))])
        found, given, one = np.mean(scores, axis=0)
        print(f"  {name}, {count} speakers: F1 {found:.2f}, count given {given:.2f} (one label {one:.2f})")


def encoders() -> Iterator[tuple[str, Encoder]]:
    import torch
    from transformers import WhisperModel

    torch.set_grad_enabled(False)
    spectrogram = FeatureExtractor()
    yield "log-mel spectrum", lambda sound: spectrogram(sound).T[::2]
    yield "whisper-tiny, convolutions", WhisperStem(speaker_checkpoint("openai/whisper-tiny"))
    for size in ("base", "small"):
        stem = WhisperStem(speaker_checkpoint(f"openai/whisper-{size}"))
        whisper = WhisperModel.from_pretrained(f"openai/whisper-{size}").encoder.float()
        yield f"whisper-{size}, convolutions", stem

        def deeper(sound: np.ndarray, stem: Encoder = stem, whisper: torch.nn.Module = whisper) -> np.ndarray:
            frames = torch.from_numpy(stem(sound)).float()[None]
            frames = frames + whisper.embed_positions.weight[: frames.shape[1]]
            return whisper.layers[1](whisper.layers[0](frames, None), None)[0].numpy()

        yield f"whisper-{size}, layer 2", deeper


def separation(voices: Voices, encoder: Encoder) -> float:
    """The chance that two people's turns lie further apart than two turns of one person."""
    names, sounds = zip(*((name, turn) for name in voices for turn in voices[name][:12]), strict=True)
    pairs = list(combinations(names, 2))
    known = np.array([not may_be_one_person(*pair) for pair in pairs])
    different = np.array([a != b for a, b in pairs])[known]
    return roc_auc_score(different, pdist(embed_voices(sounds, encoder), "sqeuclidean")[known])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoders", action="store_true")
    short = load_voices(1.8)
    if parser.parse_args().encoders:
        short = {name: turns[:12] for name, turns in short.items()}
        hard = in_one_room(short, np.random.default_rng(0))
        for name, encoder in encoders():
            clean, room = separation(short, encoder), separation(hard, encoder)
            print(f"{name:28} as recorded {clean:.3f}, one room {room:.3f}")
        return
    voices, settings = load_voices(3.5), Settings()
    print(f"the turns' bounds known, mean of {RECORDINGS} assembled recordings (target 0.8)")
    known_turns("as recorded", voices, settings)
    known_turns("short turns", short, settings)
    known_turns("one room", in_one_room(voices, np.random.default_rng(0)), settings)
    whole_pipeline(voices, settings)


if __name__ == "__main__":
    main()
