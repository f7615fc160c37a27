"""The `[caselaw]` table."""

from typing import Literal

from pydantic import Field

from legal_assets.settings.section import Section

RecordField = Literal[
    "tribunal", "classe", "numero", "registro", "uf", "orgao", "relator", "relator_acordao", "date",
    "published", "form", "ementa", "decisao", "full_text", "tese", "legislation", "precedents",
    "second_hand", "quoted_in", "abridged",
]  # fmt: skip


class CaselawSettings(Section):
    """Reading decisions and reasoning from them."""

    # A column or key of your files, and the field it holds: `{ texto_ementa = "ementa" }`.
    fields: dict[str, RecordField] = Field(default_factory=dict)
    # For records that do not tell their court. Without it they are refused.
    default_tribunal: str | None = Field(None, pattern=r"^[A-Z][A-Z0-9]{1,9}$")
    max_steps: int = Field(5, ge=1, le=20)
