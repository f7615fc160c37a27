"""The `[reading]` table."""

from legal_assets.settings.section import Section


class ReadingSettings(Section):
    """How files are opened, and the limits on them."""
