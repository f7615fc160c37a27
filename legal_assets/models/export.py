"""Converts a sentence-transformers model to ONNX int8.

It runs as a process of its own, so that the gigabytes which torch takes go back to the system.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import load_file
from sentence_transformers import CrossEncoder, SentenceTransformer

from legal_assets.core.text import digest
from legal_assets.models.onnx_model import ADAPTER, TUNED_MODEL
from legal_assets.models.reshaping import finish_first_token_only, tame_outliers

_EXAMPLES = [
    "Art. 5º Considera-se consumidor toda pessoa física ou jurídica que adquire produto ou serviço, nos "
    "termos da Lei nº 8.078, de 1990.",
    "Apelação cível. Recurso conhecido e não provido, por unanimidade; honorários majorados (10%).",
]


class _Output(torch.nn.Module):
    """Pooling and normalisation go into the graph, so the runtime needs to know nothing of the model."""

    def __init__(self, model: Any, inputs: list[str]) -> None:
        super().__init__()
        self.model, self.inputs = model, inputs

    def forward(self, *tensors: Any) -> Any:
        features = dict(zip(self.inputs, tensors, strict=True))
        if isinstance(self.model, SentenceTransformer):
            return torch.nn.functional.normalize(self.model(features)["sentence_embedding"], dim=-1)
        return self.model.model(**features).logits


def export(kind: str, name: str, folder: Path) -> None:
    options = {"dtype": torch.float32, "attn_implementation": "eager"}
    load = SentenceTransformer if kind == "embedder" else CrossEncoder
    model = load(name, device="cpu", model_kwargs=options).eval()
    if name == TUNED_MODEL:
        _merge_adapter(model.model)
    example = model.tokenizer(_EXAMPLES, padding=True, return_tensors="pt")
    # The reranker reads one pair at a time, so nothing is padded and a mask would only cost time.
    if kind == "reranker":
        example = model.tokenizer(*_EXAMPLES, return_attention_mask=False, return_tensors="pt")
    inputs = list(example)
    whole = _Output(model, inputs).eval()
    if kind != "stance":
        for tune in (tame_outliers, finish_first_token_only):
            tune(model, lambda: whole(*example.values()))
    with TemporaryDirectory() as scratch:
        full = Path(scratch) / "full.onnx"
        torch.onnx.export(
            whole,
            tuple(example.values()),
            # Weights over protobuf's 2 GB go into files beside it, which torch writes only for a `str`.
            str(full),
            input_names=inputs,
            output_names=["output"],
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in inputs} | {"output": {0: "batch"}},
            opset_version=17,
            dynamo=False,
        )
        # Without the reduced range, int8 products overflow on processors that lack VNNI.
        quantize_dynamic(
            full,
            folder / "model.onnx",
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            use_external_data_format=any(path != full for path in Path(scratch).iterdir()),
            nodes_to_exclude=_with_outliers(full) if kind == "stance" else [],
        )
    tokenizer = model.tokenizer.backend_tokenizer.to_str()
    (folder / "tokenizer.json").write_text(tokenizer, encoding="utf-8")
    facts = {
        "prompts": model.prompts,
        "labels": [] if kind == "embedder" else [label.lower() for label in model.config.id2label.values()],
        "pad_id": model.tokenizer.pad_token_id,
        "max_tokens": model.max_seq_length,
        "tokenizer": _fingerprint(json.loads(tokenizer)),
    }
    (folder / "facts.json").write_text(json.dumps(facts))


def _with_outliers(model: Path) -> list[str]:
    """DeBERTa's feed-forward outputs take a few huge activations, beside which int8 loses all the others."""
    names = (node.name for node in onnx.load(model, load_external_data=False).graph.node)
    return [name for name in names if "/output/dense" in name and "attention" not in name]


def _merge_adapter(model: Any) -> None:
    factors = load_file(ADAPTER)
    for name in {key.rpartition(".")[0] for key in factors}:
        model.get_submodule(name).weight.data += (
            factors[f"{name}.up"].float() @ factors[f"{name}.down"].float()
        )


def _fingerprint(tokenizer: dict[str, Any]) -> str:
    """Equal for tokenizers that split text alike."""
    steps = [tokenizer[step] for step in ("normalizer", "pre_tokenizer", "model", "post_processor")]
    return digest(json.dumps([steps, [token["content"] for token in tokenizer["added_tokens"]]]))


if __name__ == "__main__":
    export(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
