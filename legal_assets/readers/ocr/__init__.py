"""Scanned pages to located lines. See docs/scans.md."""

from legal_assets.readers.ocr.scanning import scan
from legal_assets.readers.ocr.triage import pages_to_scan

__all__ = ["pages_to_scan", "scan"]
