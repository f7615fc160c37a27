"""Bearer tokens and the audit trail."""

from alembic import op

from legal_assets.storage.query_log import queries, query_documents
from legal_assets.storage.tables import metadata
from legal_assets.storage.tokens import tokens

revision = "0003"
down_revision = "0001"


def upgrade() -> None:
    metadata.create_all(op.get_bind(), tables=[tokens, queries, query_documents])
