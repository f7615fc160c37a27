"""The `[server]` table."""

from legal_assets.settings.section import Section


class ServerSettings(Section):
    """The HTTP API and its limits."""
