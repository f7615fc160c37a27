"""The `[embedding]` table."""

from typing import Literal

from pydantic import Field

from legal_assets.settings.section import Section


class EmbeddingSettings(Section):
    """The sentence-transformers model. Changing `model` or `max_tokens` calls for `reindex`."""

    model: str = "ibm-granite/granite-embedding-107m-multilingual"
    max_tokens: int = Field(256, ge=16)
    # `auto` is torch on CUDA where there is a GPU, and ONNX int8 on the CPU otherwise.
    runtime: Literal["auto", "onnx", "torch"] = "auto"
