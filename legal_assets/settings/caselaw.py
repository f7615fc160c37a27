"""The `[caselaw]` table."""

from legal_assets.settings.section import Section


class CaselawSettings(Section):
    """Reading decisions and reasoning from them."""
