"""The acts that each copy names, the inbox's files, and the prefixes that an index was built with."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("generations", sa.Column("query_prefix", sa.Text()))
    op.add_column("generations", sa.Column("document_prefix", sa.Text()))
    op.create_table(
        "inbox_files",
        sa.Column("name", sa.LargeBinary(), primary_key=True),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("modified_ns", sa.BigInteger(), nullable=False),
        sa.Column("since", sa.Float(), nullable=False),
        sa.Column("taken", sa.Boolean(), nullable=False),
        sa.Column("refusal", sa.Text()),
    )
    owner = sa.ForeignKey("copies.version", ondelete="CASCADE")
    cited_acts = op.create_table(
        "cited_acts",
        sa.Column("version", sa.String(length=16), owner, primary_key=True),
        sa.Column("act", sa.Text(), primary_key=True),
    )
    query = sa.text("SELECT version, record FROM chunks").execution_options(yield_per=1000)
    cited = {
        (version, act)
        for version, record in op.get_bind().execute(query)
        for act in json.loads(record).get("mentions", ())
    }
    op.bulk_insert(cited_acts, [{"version": version, "act": act} for version, act in cited])
