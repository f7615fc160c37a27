"""The folder of converted models, which every home on a machine shares."""

import logging
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Literal

from filelock import FileLock

from legal_assets.core.errors import UnavailableError
from legal_assets.core.text import digest, slug

log = logging.getLogger(__name__)

ModelKind = Literal["embedder", "reranker"]


def exported_folder(kind: ModelKind, name: str, cache: Path) -> Path:
    return cache / f"{kind}-{slug(Path(name).name)}-{digest(name, length=8)}"


def ensure_exported(kind: ModelKind, name: str, cache: Path) -> Path:
    """Downloads and converts the model unless that was done. The folder appears whole or not at all."""
    folder = exported_folder(kind, name, cache)
    if folder.exists():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            log.info("Downloading %s and converting it to ONNX. This happens once.", name)
            _convert(kind, name, folder)
    return folder


def _convert(kind: ModelKind, name: str, folder: Path) -> None:
    partial = folder.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    command = [sys.executable, "-P", "-m", f"{__package__}.export", kind, name, str(partial)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        shutil.rmtree(partial)
        errors = [line for line in result.stderr.splitlines() if "Error" in line.split(":")[0]]
        cause = errors[-1] if errors else f"the converter exited with {result.returncode}"
        raise UnavailableError(f"cannot load the {kind} model {name!r}: {cause}")
    partial.rename(folder)
