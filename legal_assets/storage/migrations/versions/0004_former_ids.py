"""The ids that a file's documents had before it was read again."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "former_ids",
        sa.Column(
            "version",
            sa.String(length=16),
            sa.ForeignKey("copies.version", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("document_id", sa.Text(), primary_key=True),
    )
    op.create_index("ix_former_ids_document_id", "former_ids", ["document_id"])
