import pytest
import torch
from transformers import BertConfig, BertModel

from legal_assets.models.reshaping import finish_first_token_only, tame_outliers

TOKENS = torch.tensor([[1, 5, 9, 3, 2], [1, 7, 4, 8, 2]])


@pytest.fixture
def model():
    torch.manual_seed(0)
    shape = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    return BertModel(BertConfig(vocab_size=10, **shape)).eval().requires_grad_(False)


@pytest.mark.parametrize(
    ("pool", "tokens_left"), [(lambda states: states[:, 0], 1), (lambda states: states.mean(1), 5)]
)
def test_the_last_layer_drops_only_the_tokens_that_nothing_reads(model, pool, tokens_left):
    def run():
        return pool(model(TOKENS).last_hidden_state)

    before = run()
    finish_first_token_only(model, run)
    assert torch.allclose(run(), before, atol=1e-4)
    assert model(TOKENS).last_hidden_state.shape[1] == tokens_left


def test_an_outlying_channel_is_shrunk_and_the_result_stays(model):
    layer, peaks = model.encoder.layer[0], []
    layer.attention.output.LayerNorm.weight[3] = 100
    layer.intermediate.dense.register_forward_hook(lambda _, inputs, __: peaks.append(inputs[0].abs().max()))

    def run():
        return model(TOKENS).last_hidden_state

    before = run()
    tame_outliers(model, run)
    assert torch.allclose(run(), before, atol=1e-4)
    assert peaks[-1] < peaks[0] / 5
