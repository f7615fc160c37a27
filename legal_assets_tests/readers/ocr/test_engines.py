"""EasyOCR's weights are not at hand, so its adapter drives the library with stand-ins for the networks."""

import numpy as np
import pytest

from legal_assets.core.errors import UnavailableError
from legal_assets.readers.ocr import engines
from legal_assets.settings.ingesting import OcrSettings


@pytest.fixture
def weights(tmp_path, monkeypatch):
    monkeypatch.setenv("EASYOCR_MODULE_PATH", str(tmp_path))
    (tmp_path / "model").mkdir()
    return tmp_path / "model"


def test_auto_takes_easyocr_once_its_weights_are_there(weights):
    pytest.importorskip("easyocr")
    if engines.has_gpu():
        pytest.skip("with a GPU, auto is always EasyOCR")
    assert engines.engine_name(OcrSettings()) == "rapidocr"
    for name in ("craft_mlt_25k.pth", "latin_g2.pth"):
        (weights / name).touch()
    assert engines.engine_name(OcrSettings()) == "easyocr"
    assert engines.engine_name(OcrSettings(engine="rapidocr")) == "rapidocr"


def test_when_easyocr_cannot_start_only_auto_falls_back(weights, monkeypatch, caplog):
    def offline(*_, **__):
        raise OSError("no network")

    monkeypatch.setattr(pytest.importorskip("easyocr"), "Reader", offline)
    for name in ("craft_mlt_25k.pth", "latin_g2.pth"):
        (weights / name).touch()
    with pytest.raises(UnavailableError, match="no network"):
        engines.load_engine.__wrapped__(OcrSettings(engine="easyocr"))
    assert engines.load_engine.__wrapped__(OcrSettings()).name == "rapidocr"
    assert "using RapidOCR" in caplog.text


@pytest.fixture
def reader(tmp_path):
    folders = {"model_storage_directory": str(tmp_path), "user_network_directory": str(tmp_path)}
    return pytest.importorskip("easyocr").Reader(
        ["pt"], gpu=False, detector=False, recognizer=False, download_enabled=False, verbose=False, **folders
    )


def test_easyocr_level_and_slanted_boxes_both_become_corners(reader):
    level, slanted = [10, 10, 210, 10, 210, 30, 10, 30], [10, 100, 210, 160, 204, 180, 4, 120]
    reader.detector, reader.get_textbox = None, lambda *_, **__: [np.array([level, slanted])]
    quads = engines.EasyOcr(reader).detect(np.zeros((300, 300, 3), np.uint8))
    assert quads.reshape(2, 8) == pytest.approx(np.array([level, slanted]), abs=5)


@pytest.mark.filterwarnings("ignore:.*pin_memory")
def test_easyocr_reads_portuguese_and_its_score_becomes_a_mean(reader):
    import torch
    from easyocr.utils import CTCLabelConverter

    text = "$ 1o A sanção"
    reader.converter = CTCLabelConverter(reader.character)

    class Recogniser(torch.nn.Module):
        def forward(self, *_):
            steps = torch.full((1, len(text), len(reader.character) + 1), 1e-9)
            steps[0, :, 0] = 0.1
            steps[0, range(len(text)), [reader.converter.dict[character] for character in text]] = 0.9
            return steps.log()

    reader.recognizer = Recogniser()
    found = engines.EasyOcr(reader).recognise(np.full((48, 300, 3), 255, np.uint8))
    assert (found.text, found.confidence) == (text, pytest.approx(0.9, abs=0.001))
