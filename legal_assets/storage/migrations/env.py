"""Alembic's entry point. `open_database` supplies the connection."""

from alembic import context

from legal_assets.storage.database import VERSION_TABLE

connection = context.config.attributes["connection"]
if connection.dialect.name == "sqlite":
    # Its driver begins no transaction for DDL, so a crash would leave a migration half done.
    connection.exec_driver_sql("BEGIN")
context.configure(connection=connection, version_table=VERSION_TABLE, transactional_ddl=True)
with context.begin_transaction():
    context.run_migrations()
