"""The catalogue's tables. A change here needs a revision under migrations/versions."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Row,
    String,
    Table,
    Text,
    false,
    select,
    true,
)

from legal_assets.core.chunk import Chunk
from legal_assets.core.held import Copy, Held
from legal_assets.core.labels import Labels

metadata = MetaData()


def owned_by_copy(primary_key: bool = True) -> Column[str]:
    """The `version` column of rows that go when their copy goes."""
    return Column("version", ForeignKey("copies.version", ondelete="CASCADE"), primary_key=primary_key)


# One file as it arrived: the same path with other content or labels is another row.
sources = Table(
    "sources",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("project", Text, nullable=False),
    Column("location", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("sha256", String(64), nullable=False, index=True),
    Column("size", BigInteger, nullable=False),
    Column("labels", JSON, nullable=False),
    Column("speakers", Integer),
    Column("vouched", Boolean, nullable=False, server_default=true()),
    Column("recipe", String(16), nullable=False),
    # The latest batch to take it, which is the one to resume while it is not done.
    Column("batch", Text, nullable=False, index=True),
    Column("done", Boolean, nullable=False),
    Column("read_at", String(32), nullable=False),
    Index("ix_sources_location", "project", "location"),
)

# Two ingestions at once can each have the same file in a batch.
batch_members = Table(
    "batch_members",
    metadata,
    Column("batch", Text, primary_key=True),
    Column("source_id", ForeignKey("sources.id", ondelete="CASCADE"), primary_key=True, index=True),
)

# What `remove` took away, so that no rerun brings it back. Hashes, since a name may be personal data.
removals = Table(
    "removals",
    metadata,
    Column("location_hash", String(16), primary_key=True),
    Column("project", Text, primary_key=True),
    # Empty when the whole file went.
    Column("document_hash", String(16), primary_key=True),
    Column("removed_at", String(32), nullable=False),
)

# The quarantine: why a file, or one record or document in it, did not go in.
problems = Table(
    "problems",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("source_id", ForeignKey("sources.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("stage", String(32), nullable=False),
    Column("document_id", Text),
    Column("cause", Text, nullable=False),
    Column("retry", Boolean, nullable=False),
)

# One document as one source gave it. Not `ready` until its batch is published.
copies = Table(
    "copies",
    metadata,
    Column("version", String(16), primary_key=True),
    Column("source_id", ForeignKey("sources.id"), nullable=False, index=True),
    Column("position", Integer, nullable=False),
    Column("project", Text, nullable=False),
    Column("document_id", Text, nullable=False, index=True),
    Column("ready", Boolean, nullable=False),
    Column("sensitivity", String(16), nullable=False),
    Column("setor", Text),
    Column("kind", String(16), nullable=False),
    Column("title", Text, nullable=False),
    Column("date", String(10)),
    Column("edition", String(16), nullable=False),
    Column("amended_through", String(10)),
    Column("case_number", Text, index=True),
    Column("scanned", Boolean, nullable=False),
    Column("paged", Boolean, nullable=False),
    Column("length", Integer, nullable=False),
    Column("chunk_count", Integer, nullable=False),
    Column("origin_stats", JSON, nullable=False),
    # Its turn among the copies that readers see. 0 is the active one; the next stands in for callers who
    # may not see that. Null for a copy that is only kept.
    Column("turn", Integer),
    Column("pinned", Boolean, nullable=False, server_default=false()),
    Column("unconfirmed", Boolean, nullable=False, server_default=false()),
)

# The ids that a copy's document had, under an earlier release or another jurisdiction.
former_ids = Table(
    "former_ids",
    metadata,
    owned_by_copy(),
    Column("document_id", Text, primary_key=True, index=True),
)

# Kept apart from `copies`, which every query joins.
copy_texts = Table(
    "copy_texts",
    metadata,
    owned_by_copy(),
    Column("info", Text, nullable=False),
    Column("text", Text, nullable=False),
)

chunks = Table(
    "chunks",
    metadata,
    owned_by_copy(),
    Column("ordinal", Integer, primary_key=True),
    Column("span_id", Text, nullable=False),
    Column("parent_id", Text),
    Column("origin_reference", Text),
    Column("origin_provision", Text),
    Column("text_hash", String(32), nullable=False, index=True),
    Column("record", Text, nullable=False),
    Index("ix_chunks_span", "version", "span_id", unique=True),
    Index("ix_chunks_origin", "origin_reference", "origin_provision"),
)

# Each act that a copy names.
cited_acts = Table("cited_acts", metadata, owned_by_copy(), Column("act", Text, primary_key=True))

effects = Table(
    "effects",
    metadata,
    owned_by_copy(),
    Column("position", Integer, primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("span_id", Text, nullable=False),
    Column("target_document", Text, nullable=False),
    Column("target_provision", Text),
    # The last provision of a range.
    Column("through", Text),
    Column("record", Text, nullable=False),
    # The one article that it concerns. Null when it may reach several.
    Column("target_article", Text),
    Index("ix_effects_target", "target_document", "target_provision"),
)

# What a copy of an act says of itself: the steps of each article, and under "" its calendar.
timelines = Table(
    "timelines",
    metadata,
    owned_by_copy(),
    Column("article", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("record", Text, nullable=False),
)

speaker_names = Table(
    "speaker_names",
    metadata,
    owned_by_copy(),
    Column("speaker_label", String(32), primary_key=True),
    Column("name", Text, nullable=False),
)

# Every text embedded so far, so that an unchanged chunk is never embedded again.
vectors = Table(
    "vectors",
    metadata,
    Column("text_hash", String(32), primary_key=True),
    Column("model", String(16), primary_key=True),
    Column("vector", LargeBinary, nullable=False),
)

# One build of the indexes. `reindex` makes the next; `revision` counts what was published since.
generations = Table(
    "generations",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("collection", Text, nullable=False),
    Column("embedding_model", Text, nullable=False),
    Column("max_tokens", Integer, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("query_prefix", Text),
    Column("document_prefix", Text),
)

# Noted before rows are written and kept until they are deleted, so a crash leaves none unaccounted for.
index_entries = Table(
    "index_entries",
    metadata,
    Column("generation", Integer, primary_key=True),
    Column("index_name", String(16), primary_key=True),
    Column("version", String(16), primary_key=True),
    Column("row_count", Integer, nullable=False),
    Column("complete", Boolean, nullable=False),
)

# What was last learnt from a public service of an act, a file or a list.
remote_items = Table(
    "remote_items",
    metadata,
    Column("project", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("checked_at", String(32), nullable=False),
    Column("facts", JSON, nullable=False),
)

# Each file in the inbox folder, as it was last seen.
inbox_files = Table(
    "inbox_files",
    metadata,
    # The bytes of its path inside the folder, which need not be UTF-8.
    Column("name", LargeBinary, primary_key=True),
    Column("size", BigInteger, nullable=False),
    Column("modified_ns", BigInteger, nullable=False),
    Column("since", Float, nullable=False),
    Column("taken", Boolean, nullable=False),
    Column("refusal", Text),
)


def labels_from_json(stored: dict[str, Any]) -> Labels:
    return Labels(**{**stored, "tags": tuple(stored["tags"])})


_FROM_SOURCE = ("labels", "location", "sha256", "read_at")
COPY_COLUMNS = [(sources if name in _FROM_SOURCE else copies).c[name] for name in Copy.__slots__]
COPIES = select(*COPY_COLUMNS).join_from(copies, sources)


def copy_from_row(row: Row[Any]) -> Copy:
    """For any row that begins with `COPY_COLUMNS`."""
    fields = dict(zip(Copy.__slots__, row, strict=False))
    fields["labels"] = labels_from_json(fields["labels"])
    return Copy(**fields)


def held_from(copy: Copy, ordinal: int, record: str) -> Held:
    chunk = Chunk.from_json(record)
    chunk.sensitivity = copy.labels.sensitivity
    return Held(chunk, copy, ordinal)
