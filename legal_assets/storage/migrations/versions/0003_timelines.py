"""Format 3: the dated facts of each copy. `Home` fills them in from the stored chunks."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("effects", sa.Column("target_article", sa.Text()))
    op.create_table(
        "timelines",
        sa.Column(
            "version",
            sa.String(length=16),
            sa.ForeignKey("copies.version", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("article", sa.Text(), primary_key=True),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
    )
