"""Format 2: who vouches for a copy, stand-ins for restricted copies, and removals that last."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("sources", sa.Column("vouched", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("copies", sa.Column("turn", sa.Integer()))
    for flag in ("pinned", "unconfirmed"):
        op.add_column("copies", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute("UPDATE copies SET turn = 0 WHERE version IN (SELECT active_version FROM documents)")
    op.execute(
        "UPDATE copies SET pinned = true WHERE version IN (SELECT active_version FROM documents WHERE pinned)"
    )
    op.drop_table("documents")
    op.create_table(
        "removals",
        sa.Column("location_hash", sa.String(length=16), primary_key=True),
        sa.Column("project", sa.Text(), primary_key=True),
        sa.Column("document_hash", sa.String(length=16), primary_key=True),
        sa.Column("removed_at", sa.String(length=32), nullable=False),
    )
    _mark_uploads_of_limited_tokens(op.get_bind())


def _mark_uploads_of_limited_tokens(connection: sa.Connection) -> None:
    """An upload's folder is a hash of its sender and content. That of an archive's member tells nothing."""
    table = sa.table("tokens", sa.column("name"), sa.column("projects", sa.JSON), sa.column("setor"))
    tokens = connection.execute(sa.select(table)).all()
    limited = [token for token in tokens if token.projects or token.setor]
    uploads = "SELECT id, project, location, sha256 FROM sources WHERE location LIKE '/uploads/%'"
    for upload in connection.execute(sa.text(uploads)).all():
        known = [token for token in tokens if upload.location.startswith(_folder(token.name, upload.sha256))]
        possible = [token for token in limited if upload.project in (token.projects or [upload.project])]
        if any(token in limited for token in known or possible):
            connection.execute(
                sa.text("UPDATE sources SET vouched = false WHERE id = :id"), {"id": upload.id}
            )
    # An id in lower case was made from a file's name: that document does not claim to be an act.
    op.execute(
        "UPDATE copies SET unconfirmed = true WHERE source_id IN (SELECT id FROM sources WHERE NOT vouched) "
        "AND NOT pinned AND (kind = 'decision' OR kind = 'act' AND document_id = upper(document_id))"
    )


def _folder(token_name: str, sha256: str) -> str:
    sent = f"token:{token_name}\x00{sha256}"
    return f"/uploads/{hashlib.sha256(sent.encode()).hexdigest()[:16]}/"
