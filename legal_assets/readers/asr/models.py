"""Finding, converting and loading the speech models."""

import ctypes
import logging
import tempfile
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import PackageNotFoundError, files
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel, available_models, download_model
from filelock import FileLock
from httpx import HTTPError
from huggingface_hub import hf_hub_download

from legal_assets.core.errors import UnavailableError, UsageError
from legal_assets.core.work import usable_cores
from legal_assets.settings.ingesting import AsrSettings

logger = logging.getLogger(__name__)

_ALIASES = {"large": "large-v3", "turbo": "large-v3-turbo", "large-v1": "large"}
_CHECKPOINT = "model.safetensors"
CUBLAS = "libcublas.so.12"


@lru_cache(maxsize=1)
def load_whisper(settings: AsrSettings, model_cache: Path) -> WhisperModel:
    folder = whisper_folder(settings.model, model_cache)
    try:
        model = _on_cuda(folder, settings) or _load(folder, "cpu", settings)
    except (RuntimeError, ValueError) as error:
        raise UnavailableError(f"the speech model in {folder} cannot be loaded: {error}") from error
    if settings.language not in model.supported_languages:
        raise UsageError(f"asr.language: {settings.model} does not know {settings.language!r}; try 'pt'")
    return model


def whisper_folder(model: str, model_cache: Path) -> Path:
    """The ready-made model if it can be had, or else OpenAI's checkpoint, converted once."""
    if (folder := Path(model).expanduser()).joinpath("model.bin").is_file():
        return folder
    is_size = model in available_models()
    converted = model_cache / f"whisper-{model}-int8"
    if is_size and converted.is_dir():
        return converted
    for offline in (True, False):
        try:
            folder = Path(download_model(model, local_files_only=offline))
        except (OSError, HTTPError):
            continue
        except ValueError as error:
            raise UsageError(f"asr.model: {model!r} is no Whisper size, hub id or model folder") from error
        if (folder / "model.bin").is_file():
            return folder
    if not is_size:
        raise UnavailableError(f"asr.model: {model} cannot be downloaded, or is not a faster-whisper model")
    _convert(f"openai/whisper-{_ALIASES.get(model, model)}", converted)
    return converted


def speaker_checkpoint(model: str) -> Path:
    if (path := Path(model).expanduser() / _CHECKPOINT).is_file():
        return path
    for offline in (True, False):
        try:
            return Path(hf_hub_download(model, _CHECKPOINT, local_files_only=offline))
        except (OSError, HTTPError, ValueError):
            continue
    raise UnavailableError(
        f"asr.speaker_model: {model} cannot be downloaded; check the network, "
        f"or name a folder with its {_CHECKPOINT}"
    )


def _convert(source: str, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"), tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        if target.is_dir():
            return
        logger.warning(
            "No ready-made speech model could be downloaded; converting %s once, into %s", source, target
        )
        draft = Path(scratch) / "model"
        converter = ctranslate2.converters.TransformersConverter(
            source, copy_files=["tokenizer.json", "preprocessor_config.json"]
        )
        try:
            converter.convert(str(draft), quantization="int8")
        except (OSError, HTTPError, ValueError) as error:
            raise UnavailableError(
                f"the speech model {source} cannot be downloaded: check the network, or set asr.model to the "
                "folder of a faster-whisper model"
            ) from error
        draft.rename(target)


def _on_cuda(folder: Path, settings: AsrSettings) -> WhisperModel | None:
    if settings.device == "cpu" or (settings.device == "auto" and not ctranslate2.get_cuda_device_count()):
        return None
    try:
        load_cublas()
        model = _load(folder, "cuda", settings)
        # cuBLAS is only looked for on first use.
        model.encode(np.zeros((model.model.n_mels, 3000), np.float32))
    except (RuntimeError, ValueError, OSError) as error:
        if settings.device == "cuda":
            raise UnavailableError(
                f'asr.device is "cuda", but CUDA cannot run the speech model ({error}): it needs a GPU, its '
                'driver and the `gpu` extra. Or set asr.device to "auto"'
            ) from error
        logger.warning("CUDA cannot run the speech model (%s); using the CPU", error)
        return None
    return model


def load_cublas() -> None:
    """The `gpu` extra puts it where the system's loader does not look. Once loaded, it is found by name."""
    with suppress(PackageNotFoundError):
        for file in files("nvidia-cublas-cu12") or ():
            if file.name == CUBLAS:
                ctypes.CDLL(str(file.locate()))


def _load(folder: Path, device: str, settings: AsrSettings) -> WhisperModel:
    compute_type: str = settings.compute_type
    if compute_type not in ctranslate2.get_supported_compute_types(device):
        compute_type = "float16" if device == "cuda" else "int8"
    # CTranslate2's own default is four threads, however few the cores.
    threads = settings.threads or min(usable_cores(), 8)
    return WhisperModel(str(folder), device, compute_type=compute_type, cpu_threads=threads)
