"""The case-law graph."""

from alembic import op

from legal_assets.storage.graph import tables

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    own = [table for table in vars(tables).values() if isinstance(table, tables.Table)]
    tables.metadata.create_all(op.get_bind(), tables=own)
