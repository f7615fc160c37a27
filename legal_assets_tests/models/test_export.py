import numpy as np
import pytest

from legal_assets.models.embedder import Embedder
from legal_assets.settings.serving import EmbeddingSettings

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "prazo", "pena"]
# Two tables of this many rows of 1,024 floats pass 2 GB, and are quick to quantize.
ROWS = 270_000


@pytest.fixture
def large_model(tmp_path_factory):
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("large")
    shape = {"hidden_size": 1024, "num_hidden_layers": 1, "num_attention_heads": 4, "intermediate_size": 8}
    BertModel(BertConfig(vocab_size=ROWS, max_position_embeddings=ROWS, **shape)).save_pretrained(folder)
    BertTokenizer({word: number for number, word in enumerate(WORDS)}).save_pretrained(folder)
    yield folder
    for path in folder.rglob("*.*"):
        path.unlink()


def test_a_model_of_over_2_gb_is_exported_and_runs(large_model):
    assert sum(path.stat().st_size for path in large_model.iterdir()) > 2**31
    embedder = Embedder(EmbeddingSettings(model=str(large_model), runtime="onnx"), large_model / "cache")
    vectors = embedder.documents(["prazo", "pena"])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-3)
    assert vectors[0] @ vectors[1] < 0.99
