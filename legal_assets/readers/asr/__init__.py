"""Recordings to timed segments, each with its speaker. See docs/recordings.md."""

from legal_assets.readers.asr.transcribing import transcribe
from legal_assets.readers.asr.transcript import Segment, transcript_document

__all__ = ["Segment", "transcribe", "transcript_document"]
