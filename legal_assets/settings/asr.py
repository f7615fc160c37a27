"""The `[asr]` table."""

from typing import Literal

from pydantic import Field

from legal_assets.settings.section import Section


class AsrSettings(Section):
    """Transcribing recordings and telling speakers apart."""

    # A Whisper size, the hub id of a faster-whisper model, or a folder that holds one.
    model: str = "small"
    device: Literal["auto", "cpu", "cuda"] = "auto"
    # `auto` is int8 on the CPU and float16 on CUDA.
    compute_type: Literal["auto", "int8", "int8_float16", "float16", "float32"] = "auto"
    language: str = "pt"
    beam_size: int = Field(5, ge=1)
    min_confidence: float = Field(0.6, ge=0, le=1)
    # The Whisper checkpoint, by hub id or folder, whose first layers describe a voice.
    speaker_model: str = "openai/whisper-tiny"
    # Voices further apart than this are two people. Raise it if one person gets several labels.
    speaker_distance: float = Field(0.02, gt=0)
    # 0 uses every core.
    threads: int = Field(0, ge=0)
