"""The `[storage]` table."""

from pydantic import Field, SecretStr

from legal_assets.settings.section import Section


class StorageSettings(Section):
    """Where the catalogue and the vectors live. By default, both are inside the home folder."""

    database_url: SecretStr | None = None
    milvus_uri: str | None = None
    milvus_token: SecretStr = SecretStr("")
    collection: str = Field("leis_v4", pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,200}$")
    # A larger delivery is split into several partitions.
    batch_files: int = Field(500, ge=1)
    batch_megabytes: int = Field(64, ge=1)
