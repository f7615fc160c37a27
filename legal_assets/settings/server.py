"""The `[server]` table."""

from pydantic import Field, PositiveInt

from legal_assets.settings.section import Section


class ServerSettings(Section):
    """The HTTP API and its limits."""

    # Host names to answer to, besides the loopback ones: a proxy's or a tunnel's.
    allowed_hosts: tuple[str, ...] = ()
    max_question_chars: int = Field(5_000, ge=1, le=50_000)
    max_body_mb: PositiveInt = 2
    max_upload_mb: PositiveInt = 200
    # Counted for each token, and for each address that sends none.
    requests_per_minute: PositiveInt = 1_200
    local_requests_per_minute: PositiveInt = 60_000
