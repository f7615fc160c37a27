"""The `[origin]` table."""

from legal_assets.settings.section import Section


class OriginSettings(Section):
    """The keyword rules of the origin classifier."""
