"""The `[ranking]` table."""

from pydantic import Field

from legal_assets.settings.section import Section


class RankingSettings(Section):
    """How search orders its hits."""

    # With both off, search is BM25 alone and needs neither Milvus nor a model.
    dense: bool = True
    rerank: bool = True
    reranker: str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
    external_weight: float = Field(0.8, ge=0, le=1)
