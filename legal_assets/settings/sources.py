"""The `[sources]` table."""

from legal_assets.settings.section import Section


class SourceSettings(Section):
    """The public services that publish laws and decisions."""
