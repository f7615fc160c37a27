"""The tables of format 1. Released revisions are never edited: a change is a new revision."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "generations",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("collection", sa.Text(), nullable=False),
        sa.Column("embedding_model", sa.Text(), nullable=False),
        sa.Column("max_tokens", sa.Integer(), nullable=False),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_table(
        "graph_state",
        sa.Column("fingerprint", sa.String(length=16), nullable=False),
        sa.PrimaryKeyConstraint("fingerprint"),
    )
    op.create_table(
        "graph_terms",
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("decisions", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("term"),
    )
    op.create_table(
        "index_entries",
        sa.Column("generation", sa.Integer(), nullable=False),
        sa.Column("index_name", sa.String(length=16), nullable=False),
        sa.Column("version", sa.String(length=16), nullable=False),
        sa.Column("row_count", sa.Integer(), nullable=False),
        sa.Column("complete", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("generation", "index_name", "version"),
    )
    op.create_table(
        "queries",
        sa.Column("query_id", sa.String(length=32), nullable=False),
        sa.Column("asked_at", sa.String(length=32), nullable=False),
        sa.Column("kind", sa.String(length=16), nullable=False),
        sa.Column("caller", sa.Text(), nullable=False),
        sa.Column("access", sa.JSON(), nullable=False),
        sa.Column("index_version", sa.String(length=32), nullable=True),
        sa.Column("request", sa.JSON(), nullable=False),
        sa.Column("response", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("documents", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("query_id"),
    )
    op.create_index(op.f("ix_queries_asked_at"), "queries", ["asked_at"])
    op.create_table(
        "remote_items",
        sa.Column("project", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("checked_at", sa.String(length=32), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("project", "key"),
    )
    op.create_table(
        "sources",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("project", sa.Text(), nullable=False),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("sha256", sa.String(length=64), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("labels", sa.JSON(), nullable=False),
        sa.Column("speakers", sa.Integer(), nullable=True),
        sa.Column("recipe", sa.String(length=16), nullable=False),
        sa.Column("batch", sa.Text(), nullable=False),
        sa.Column("done", sa.Boolean(), nullable=False),
        sa.Column("read_at", sa.String(length=32), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_sources_batch"), "sources", ["batch"])
    op.create_index("ix_sources_location", "sources", ["project", "location"])
    op.create_index(op.f("ix_sources_sha256"), "sources", ["sha256"])
    op.create_table(
        "tokens",
        sa.Column("name", sa.String(length=64), nullable=False),
        sa.Column("sha256", sa.String(length=64), nullable=False),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("projects", sa.JSON(), nullable=True),
        sa.Column("setor", sa.Text(), nullable=True),
        sa.Column("created_at", sa.String(length=32), nullable=False),
        sa.Column("revoked_at", sa.String(length=32), nullable=True),
        sa.PrimaryKeyConstraint("name"),
        sa.UniqueConstraint("sha256"),
    )
    op.create_table(
        "vectors",
        sa.Column("text_hash", sa.String(length=32), nullable=False),
        sa.Column("model", sa.String(length=16), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("text_hash", "model"),
    )
    op.create_table(
        "batch_members",
        sa.Column("batch", sa.Text(), nullable=False),
        sa.Column("source_id", sa.String(length=16), nullable=False),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("batch", "source_id"),
    )
    op.create_index(op.f("ix_batch_members_source_id"), "batch_members", ["source_id"])
    op.create_table(
        "copies",
        sa.Column("version", sa.String(length=16), nullable=False),
        sa.Column("source_id", sa.String(length=16), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("project", sa.Text(), nullable=False),
        sa.Column("document_id", sa.Text(), nullable=False),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.Column("sensitivity", sa.String(length=16), nullable=False),
        sa.Column("setor", sa.Text(), nullable=True),
        sa.Column("kind", sa.String(length=16), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("date", sa.String(length=10), nullable=True),
        sa.Column("edition", sa.String(length=16), nullable=False),
        sa.Column("amended_through", sa.String(length=10), nullable=True),
        sa.Column("case_number", sa.Text(), nullable=True),
        sa.Column("scanned", sa.Boolean(), nullable=False),
        sa.Column("paged", sa.Boolean(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("chunk_count", sa.Integer(), nullable=False),
        sa.Column("origin_stats", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["source_id"],
            ["sources.id"],
        ),
        sa.PrimaryKeyConstraint("version"),
    )
    op.create_index(op.f("ix_copies_case_number"), "copies", ["case_number"])
    op.create_index(op.f("ix_copies_document_id"), "copies", ["document_id"])
    op.create_index(op.f("ix_copies_source_id"), "copies", ["source_id"])
    op.create_table(
        "problems",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.String(length=16), nullable=False),
        sa.Column("stage", sa.String(length=32), nullable=False),
        sa.Column("document_id", sa.Text(), nullable=True),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("retry", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_problems_source_id"), "problems", ["source_id"])
    op.create_table(
        "query_documents",
        sa.Column("document_id", sa.Text(), nullable=False),
        sa.Column("project", sa.Text(), nullable=False),
        sa.Column("query_id", sa.String(length=32), nullable=False),
        sa.ForeignKeyConstraint(["query_id"], ["queries.query_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("document_id", "project", "query_id"),
    )
    op.create_index(op.f("ix_query_documents_query_id"), "query_documents", ["query_id"])
    op.create_table(
        "chunks",
        sa.Column("version", sa.String(length=16), nullable=False),
        sa.Column("ordinal", sa.Integer(), nullable=False),
        sa.Column("span_id", sa.Text(), nullable=False),
        sa.Column("parent_id", sa.Text(), nullable=True),
        sa.Column("origin_reference", sa.Text(), nullable=True),
        sa.Column("origin_provision", sa.Text(), nullable=True),
        sa.Column("text_hash", sa.String(length=32), nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["version"], ["copies.version"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("version", "ordinal"),
    )
    op.create_index("ix_chunks_origin", "chunks", ["origin_reference", "origin_provision"])
    op.create_index("ix_chunks_span", "chunks", ["version", "span_id"], unique=True)
    op.create_index(op.f("ix_chunks_text_hash"), "chunks", ["text_hash"])
    op.create_table(
        "copy_texts",
        sa.Column("version", sa.String(length=16), nullable=False),
        sa.Column("info", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["version"], ["copies.version"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("version"),
    )
    op.create_table(
        "documents",
        sa.Column("project", sa.Text(), nullable=False),
        sa.Column("document_id", sa.Text(), nullable=False),
        sa.Column("active_version", sa.String(length=16), nullable=False),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["active_version"], ["copies.version"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("project", "document_id"),
        sa.UniqueConstraint("active_version"),
    )
    op.create_table(
        "effects",
        sa.Column("version", sa.String(length=16), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(length=16), nullable=False),
        sa.Column("span_id", sa.Text(), nullable=False),
        sa.Column("target_document", sa.Text(), nullable=False),
        sa.Column("target_provision", sa.Text(), nullable=True),
        sa.Column("through", sa.Text(), nullable=True),
        sa.Column("record", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["version"], ["copies.version"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("version", "position"),
    )
    op.create_index("ix_effects_target", "effects", ["target_document", "target_provision"])
    op.create_table(
        "graph_criteria",
        sa.Column("version", sa.String(length=16), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("concept", sa.String(length=16), nullable=False),
        sa.Column("denied", sa.Boolean(), nullable=False),
        sa.Column("refused", sa.Text(), nullable=False),
        sa.Column("kind", sa.String(length=16), nullable=False),
        sa.Column("proof_start", sa.Integer(), nullable=False),
        sa.Column("proof_end", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["version"], ["copies.version"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("version", "position"),
    )
    op.create_index(op.f("ix_graph_criteria_concept"), "graph_criteria", ["concept"])
    op.create_table(
        "graph_decisions",
        sa.Column("version", sa.String(length=16), nullable=False),
        sa.Column("case_key", sa.Text(), nullable=False),
        sa.Column("processo", sa.Text(), nullable=False),
        sa.Column("form", sa.String(length=16), nullable=False),
        sa.Column("tribunal", sa.Text(), nullable=False),
        sa.Column("judge", sa.Text(), nullable=True),
        sa.Column("judge_key", sa.Text(), nullable=True),
        sa.Column("panel", sa.Text(), nullable=True),
        sa.Column("panel_key", sa.Text(), nullable=True),
        sa.Column("outcome", sa.String(length=32), nullable=True),
        sa.Column("merits", sa.Boolean(), nullable=True),
        sa.Column("winner", sa.String(length=16), nullable=True),
        sa.Column("second_hand", sa.Boolean(), nullable=False),
        sa.Column("summary_start", sa.Integer(), nullable=False),
        sa.Column("summary_end", sa.Integer(), nullable=False),
        sa.Column("has_ementa", sa.Boolean(), nullable=False),
        sa.Column("warnings", sa.JSON(), nullable=False),
        sa.Column("authority", sa.Float(), nullable=False),
        sa.Column("community", sa.String(length=16), nullable=True),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["version"], ["copies.version"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("version"),
    )
    op.create_index(op.f("ix_graph_decisions_case_key"), "graph_decisions", ["case_key"])
    op.create_index(op.f("ix_graph_decisions_community"), "graph_decisions", ["community"])
    op.create_index(op.f("ix_graph_decisions_judge_key"), "graph_decisions", ["judge_key"])
    op.create_index(op.f("ix_graph_decisions_panel_key"), "graph_decisions", ["panel_key"])
    op.create_table(
        "graph_links",
        sa.Column("version", sa.String(length=16), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("relation", sa.String(length=16), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("proof_start", sa.Integer(), nullable=False),
        sa.Column("proof_end", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["version"], ["copies.version"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("version", "position"),
    )
    op.create_index(op.f("ix_graph_links_target"), "graph_links", ["target"])
    op.create_table(
        "speaker_names",
        sa.Column("version", sa.String(length=16), nullable=False),
        sa.Column("speaker_label", sa.String(length=32), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["version"], ["copies.version"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("version", "speaker_label"),
    )
