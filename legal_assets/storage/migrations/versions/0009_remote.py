from alembic import op

from legal_assets.storage import tables

revision = "0009"
down_revision = "0001"


def upgrade() -> None:
    tables.remote_items.create(op.get_bind(), checkfirst=True)
