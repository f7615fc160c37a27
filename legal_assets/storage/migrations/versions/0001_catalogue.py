"""The catalogue."""

from alembic import op

from legal_assets.storage import tables

revision = "0001"
down_revision = None


def upgrade() -> None:
    own = [table for table in vars(tables).values() if isinstance(table, tables.Table)]
    tables.metadata.create_all(op.get_bind(), tables=own)
