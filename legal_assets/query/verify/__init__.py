"""Checking every reference in a brief against what is held."""

from legal_assets.query.verify.check import verify

__all__ = ["verify"]
