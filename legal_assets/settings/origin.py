"""The `[origin]` table."""

import re

from pydantic import Field, field_validator

from legal_assets.core.chunk import Confidence
from legal_assets.settings.section import Section


class RuleSettings(Section):
    """One `[[origin.rules]]` entry. The lengths are those of the index's fields."""

    name: str = Field(min_length=1, max_length=120)
    pattern: str = Field(min_length=1)
    origin_reference: str = Field(min_length=1, max_length=128)
    origin_reference_name: str = Field(min_length=1, max_length=128)
    confidence: Confidence = "high"
    priority: int = 10

    @field_validator("pattern")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        try:
            re.compile(pattern)
        except re.error as error:
            raise ValueError(f"not a regular expression: {error}") from error
        return pattern


class OriginSettings(Section):
    """The keyword rules of the origin classifier."""

    mentions_are_external: bool = False
    # Added to the built-in rules. One with a built-in rule's name replaces it.
    rules: tuple[RuleSettings, ...] = ()
