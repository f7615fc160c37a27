"""The `[answers]` table."""

from legal_assets.settings.section import Section


class AnswerSettings(Section):
    """How answers are composed."""
