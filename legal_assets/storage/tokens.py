"""Bearer tokens. Only their hashes are kept."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from sqlalchemy import JSON, Column, ColumnElement, Engine, String, Table, Text, insert, select, update
from sqlalchemy.exc import IntegrityError

from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.core.text import digest
from legal_assets.storage.tables import metadata

# A revoked token keeps its row: the audit trail names it, so its name must not pass to someone else.
tokens = Table(
    "tokens",
    metadata,
    Column("name", String(64), primary_key=True),
    Column("sha256", String(64), nullable=False, unique=True),
    Column("roles", JSON, nullable=False),
    Column("projects", JSON),
    Column("setor", Text),
    Column("created_at", String(32), nullable=False),
    Column("revoked_at", String(32)),
)

_NAME = re.compile(r"\w[\w.@-]{0,63}")


@dataclass(frozen=True, slots=True)
class Token:
    name: str
    roles: tuple[str, ...]
    projects: tuple[str, ...] | None
    setor: str | None
    created_at: str
    revoked_at: str | None = None


class Tokens:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def create(
        self, name: str, roles: Sequence[str], projects: Sequence[str] = (), setor: str | None = None
    ) -> str:
        """Gives the secret, which cannot be had again."""
        if not _NAME.fullmatch(name):
            raise UsageError("name: use 1 to 64 letters, digits and the signs . @ _ -")
        secret = f"la_{secrets.token_urlsafe(32)}"
        token = Token(name, tuple(roles), tuple(projects) or None, setor, _now())
        try:
            with self._engine.begin() as connection:
                connection.execute(insert(tokens), {**asdict(token), "sha256": _hash(secret)})
        except IntegrityError as error:
            raise UsageError(f"name: there is or was a token named {name!r}; choose another") from error
        return secret

    def find(self, secret: str) -> Token | None:
        """None for a wrong or revoked one."""
        found = self._select(tokens.c.sha256 == _hash(secret), tokens.c.revoked_at.is_(None))
        return found[0] if found else None

    def all(self) -> list[Token]:
        return self._select()

    def revoke(self, name: str) -> None:
        live = update(tokens).where(tokens.c.name == name, tokens.c.revoked_at.is_(None))
        with self._engine.begin() as connection:
            if not connection.execute(live.values(revoked_at=_now())).rowcount:
                raise NotFoundError(f"no token in use is named {name!r}")

    def _select(self, *conditions: ColumnElement[bool]) -> list[Token]:
        with self._engine.connect() as connection:
            rows = connection.execute(select(tokens).where(*conditions).order_by(tokens.c.name)).all()
        return [
            Token(
                row.name,
                tuple(row.roles),
                row.projects and tuple(row.projects),
                row.setor,
                row.created_at,
                row.revoked_at,
            )
            for row in rows
        ]


def _hash(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow or salted hash would add nothing.
    return digest(secret, length=64)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
