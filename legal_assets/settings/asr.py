"""The `[asr]` table."""

from legal_assets.settings.section import Section


class AsrSettings(Section):
    """Transcribing recordings and telling speakers apart."""
