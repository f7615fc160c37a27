import re
import sys
import tomllib
from importlib.metadata import files
from pathlib import Path

import ctranslate2
import pytest

from legal_assets.core.errors import UnavailableError
from legal_assets.readers.asr.models import CUBLAS, load_whisper
from legal_assets.settings import Settings
from legal_assets.settings.ingesting import AsrSettings


@pytest.mark.skipif(ctranslate2.get_cuda_device_count() > 0, reason="needs a machine with no GPU")
def test_cuda_that_was_asked_for_and_is_not_there_is_an_error():
    with pytest.raises(UnavailableError, match=r'asr\.device is "cuda".*`gpu` extra'):
        load_whisper(AsrSettings(device="cuda"), Settings().model_cache)


@pytest.mark.skipif(sys.platform != "linux", reason="the extra is for Linux")
def test_the_gpu_extra_has_the_cublas_that_ctranslate2_loads():
    [library] = (file for file in files("ctranslate2") if file.name.startswith("libctranslate2"))
    wanted = set(re.findall(rb"libcublas\.so\.\d+", library.read_binary()))
    if not wanted:
        pytest.skip("this build of CTranslate2 has no CUDA")
    assert wanted == {CUBLAS.encode()}
    lock = tomllib.loads((Path(__file__).parents[3] / "uv.lock").read_text(encoding="utf-8"))
    [project] = (package for package in lock["package"] if package["name"] == "legal-assets")
    assert f"nvidia-cublas-cu{CUBLAS.rpartition('.')[2]}" in [
        one["name"] for one in project["optional-dependencies"]["gpu"]
    ]
