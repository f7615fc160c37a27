"""Hiding personal data from callers who may read a document but not those details."""

from legal_assets.query.masking.library import MaskedLibrary
from legal_assets.query.masking.personal_data import mask

__all__ = ["MaskedLibrary", "mask"]
