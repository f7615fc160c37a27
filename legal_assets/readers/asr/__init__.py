"""Recordings to timed segments, each with its speaker. See docs/recordings.md."""

from legal_assets.readers.asr.segments import Segment, transcript_document
from legal_assets.readers.asr.transcribing import transcribe

__all__ = ["Segment", "transcribe", "transcript_document"]
