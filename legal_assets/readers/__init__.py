"""Bytes to located lines: unpacking, telling formats apart, and one reader a format. See docs/reading.md."""

from legal_assets.readers.encoding import decode
from legal_assets.readers.formats import Format, read, sniff
from legal_assets.readers.inputs import Rejected, unpack
from legal_assets.readers.layout import reading_order

__all__ = ["Format", "Rejected", "decode", "read", "reading_order", "sniff", "unpack"]
