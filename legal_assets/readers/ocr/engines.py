"""EasyOCR and RapidOCR behind one interface: find the lines of a page, then read each one's crop."""

import ctypes.util
import importlib.util
import logging
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol, cast

import numpy as np

from legal_assets.core.errors import UnavailableError
from legal_assets.settings.ingesting import OcrSettings

logger = logging.getLogger(__name__)

_EASYOCR_WEIGHTS = ("craft_mlt_25k.pth", "latin_g2.pth")
_ALPHABET = frozenset("".join(map(chr, range(32, 127))) + "ÁÀÂÃÇÉÈÊÍÓÒÔÕÚÜÑáàâãçéèêíóòôõúüñºª°§“”‘’–—•²³€£½")


@dataclass(frozen=True, slots=True)
class Recognition:
    """`certainty` has one probability for each character of `text`."""

    text: str
    certainty: tuple[float, ...]

    @property
    def confidence(self) -> float:
        return sum(self.certainty) / len(self.certainty) if self.text.strip() else 0.0


class Engine(Protocol):
    name: str

    def detect(self, pixels: np.ndarray) -> np.ndarray:
        """The corners of each stretch of text in an RGB image: (n, 4, 2), clockwise from the top left."""

    def recognise(self, crop: np.ndarray) -> Recognition:
        """Reads one upright RGB line."""


class RapidOcr:
    name = "rapidocr"

    def __init__(self, threads: int) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from rapidocr import RapidOCR

        runtime = {
            "intra_op_num_threads": threads or -1,
            "enable_cpu_mem_arena": True,
            "use_cuda": "CUDAExecutionProvider" in onnxruntime.get_available_providers(),
        }
        self._ocr: Any = RapidOCR(
            params={"Global.log_level": "error"}
            | {f"EngineConfig.onnxruntime.{key}": value for key, value in runtime.items()}
        )
        # The first call loads the recogniser, whose probabilities are decoded here: RapidOCR gives only
        # their mean, and lets its 18,000 Chinese characters compete with the Portuguese ones.
        self._ocr.recognize_txt([np.zeros((48, 48, 3), np.uint8)])
        self._recogniser = cast(Any, self._ocr.text_rec)
        known = self._recogniser.postprocess_op.character
        self._classes = [0, *(index for index, character in enumerate(known) if character in _ALPHABET)]
        self._characters = [known[index] for index in self._classes]

    def detect(self, pixels: np.ndarray) -> np.ndarray:
        found = self._ocr(np.ascontiguousarray(pixels[..., ::-1]), use_det=True, use_cls=False, use_rec=False)
        boxes = getattr(found, "boxes", None)
        return np.asarray([] if boxes is None else boxes, np.float32).reshape(-1, 4, 2)

    def recognise(self, crop: np.ndarray) -> Recognition:
        height, width = crop.shape[:2]
        batch = self._recogniser.resize_norm_img(crop[..., ::-1], max(width / height + 0.2, 3))[np.newaxis]
        steps = self._recogniser.session(batch)[0][:, self._classes]
        best = steps.argmax(axis=1)
        # CTC: a run of equal steps is one character, and class 0 is none.
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        peaks = np.maximum.reduceat(steps.max(axis=1), starts)
        kept = best[starts] > 0
        return Recognition(
            "".join(self._characters[i] for i in best[starts][kept]), tuple(peaks[kept].tolist())
        )


class EasyOcr:
    name = "easyocr"

    def __init__(self, reader: Any) -> None:
        self._reader = reader

    def detect(self, pixels: np.ndarray) -> np.ndarray:
        (level,), (slanted,) = self._reader.detect(pixels, min_size=8)
        corners = [[(x0, y0), (x1, y0), (x1, y1), (x0, y1)] for x0, x1, y0, y1 in level]
        return np.asarray(corners + slanted, np.float32).reshape(-1, 4, 2)

    def recognise(self, crop: np.ndarray) -> Recognition:
        # Its alphabet has no § or º. They come out as "$" and "o", which `repair` knows.
        ((_, text, confidence),) = self._reader.recognize(crop)
        # Its score is the product of n probabilities to the power 2/√n. This gives their geometric mean,
        # which `min_confidence` can judge as it does RapidOCR's.
        mean = float(confidence) ** (0.5 / max(1, len(text)) ** 0.5)
        return Recognition(text, (mean,) * len(text))


@cache
def load_engine(settings: OcrSettings) -> Engine:
    if engine_name(settings) == EasyOcr.name:
        try:
            import easyocr

            return EasyOcr(easyocr.Reader(["pt"], gpu=True, verbose=False))
        except (ImportError, OSError, RuntimeError, AssertionError) as error:
            if settings.engine == EasyOcr.name:
                raise UnavailableError(
                    f"EasyOCR cannot start ({error}): install legal-assets[easyocr] and let it download its "
                    'weights, or set ocr.engine to "rapidocr"'
                ) from error
            logger.warning("EasyOCR cannot start (%s); using RapidOCR", error)
    return RapidOcr(settings.threads)


def engine_name(settings: OcrSettings) -> str:
    if settings.engine != "auto":
        return settings.engine
    usable = importlib.util.find_spec("easyocr") and (_has_easyocr_weights() or has_gpu())
    return EasyOcr.name if usable else RapidOcr.name


def _has_easyocr_weights() -> bool:
    # Where easyocr.config looks. Importing that would load torch.
    home = os.environ.get("EASYOCR_MODULE_PATH") or os.environ.get("MODULE_PATH") or "~/.EasyOCR"
    return all((Path(home).expanduser() / "model" / name).is_file() for name in _EASYOCR_WEIGHTS)


@cache
def has_gpu() -> bool:
    # With no driver there is no need to spend seconds importing torch.
    if not (ctypes.util.find_library("cuda") or ctypes.util.find_library("nvcuda")):
        return False
    import torch

    return bool(torch.cuda.is_available())
