"""The code location that workspace.yaml loads."""

from legal_assets.defs.build import build_definitions

defs = build_definitions()
