"""Alembic's entry point. `open_database` supplies the connection."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"],
    transactional_ddl=True,
    # Dagster has an alembic_version table of its own, and may share the database.
    version_table="alembic_version",
)
with context.begin_transaction():
    context.run_migrations()
