"""The case-law graph's tables. Every row of a decision goes when its copy goes.

Passages are kept as offsets in the copy's text. Statutes have no rows here: a provision's node is its chunk,
and its amendments are in `effects`.
"""

from sqlalchemy import JSON, Boolean, Column, Float, Integer, String, Table, Text

from legal_assets.storage.tables import metadata, owned_by_copy

graph_decisions = Table(
    "graph_decisions",
    metadata,
    owned_by_copy(),
    Column("case_key", Text, nullable=False, index=True),
    Column("processo", Text, nullable=False),
    Column("form", String(16), nullable=False),
    Column("tribunal", Text, nullable=False),
    Column("judge", Text),
    Column("judge_key", Text, index=True),
    Column("panel", Text),
    Column("panel_key", Text, index=True),
    Column("outcome", String(32)),
    Column("merits", Boolean),
    Column("winner", String(16)),
    Column("second_hand", Boolean, nullable=False),
    # The ementa; failing one, the ruling or the opening.
    Column("summary_start", Integer, nullable=False),
    Column("summary_end", Integer, nullable=False),
    Column("has_ementa", Boolean, nullable=False),
    Column("warnings", JSON, nullable=False),
    # Set by `refresh_graph`.
    Column("authority", Float, nullable=False),
    Column("community", String(16), index=True),
    # The stems that say what it is about, space-separated. Last, so that other reads skip it.
    Column("terms", Text, nullable=False),
)

graph_criteria = Table(
    "graph_criteria",
    metadata,
    owned_by_copy(),
    Column("position", Integer, primary_key=True),
    # Shared by a ground's paraphrases: the digest of `key`, or of the key it was merged into.
    Column("concept", String(16), nullable=False, index=True),
    Column("denied", Boolean, nullable=False),
    # The stems of what the proving sentence rules out, whatever the header says.
    Column("refused", Text, nullable=False),
    Column("kind", String(16), nullable=False),
    Column("proof_start", Integer, nullable=False),
    Column("proof_end", Integer, nullable=False),
    Column("key", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("terms", Text, nullable=False),
)

# A decision's edges to provisions, precedents, facts and outvoted judges.
graph_links = Table(
    "graph_links",
    metadata,
    owned_by_copy(),
    Column("position", Integer, primary_key=True),
    Column("relation", String(16), nullable=False),
    Column("target", Text, nullable=False, index=True),
    Column("label", Text, nullable=False),
    Column("proof_start", Integer, nullable=False),
    Column("proof_end", Integer, nullable=False),
)

# In how many active decisions each stem occurs. The empty stem holds their number.
graph_terms = Table(
    "graph_terms",
    metadata,
    Column("term", Text, primary_key=True),
    Column("decisions", Integer, nullable=False),
)

# Which active decisions the last refresh saw.
graph_state = Table("graph_state", metadata, Column("fingerprint", String(16), primary_key=True))
