"""The `[cluster]` table."""

from pydantic import Field, SecretStr

from legal_assets.settings.section import Section


class ClusterSettings(Section):
    """With a broker, each step runs on a Celery worker."""

    broker_url: SecretStr | None = None
    # How long a worker may be silent before its step goes to another.
    worker_timeout_s: int = Field(60, ge=2)
