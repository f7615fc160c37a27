"""Span ids, such as `ART-75#PAR-1#INC-II`, and the chunk ids that put a document's id before them."""

import re
from itertools import accumulate
from typing import Any, NamedTuple

from pydantic_core import core_schema

from legal_assets.portuguese.numbers import from_roman

_DOWN_TO_ARTICLE = re.compile(r"(?:[^#]*#)*?ART-[^#]*")
_WORDING_SUFFIX = re.compile(r"~\d+")
_QUOTATION = "#CIT-"
_RANKS = {
    **{"PARTE": -7, "LIV": -6, "TIT": -5, "CAP": -4, "SEC": -3, "SUBSEC": -2, "RUB": -1},
    **{"INC": 2, "ALI": 3, "ITE": 4, "PENA": 5, "PAR": 6},
}


class Part(NamedTuple):
    """One step of a span id: `INC-IV-A` is ("INC", "IV", "A")."""

    level: str
    value: str
    letter: str

    @property
    def position(self) -> tuple[int, str]:
        """Among its siblings."""
        return number_of(self.level, self.value), self.letter


class SpanId(str):
    """A place in a document, outermost part first. The empty one is the whole document."""

    __slots__ = ()

    @classmethod
    def of(cls, *keys: str | None) -> "SpanId":
        return cls("#".join(filter(None, keys)))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema())

    @property
    def keys(self) -> list[str]:
        return self.split("#")

    @property
    def root(self) -> "SpanId":
        return SpanId(self.keys[0])

    @property
    def parent(self) -> "SpanId":
        return SpanId(self.rpartition("#")[0])

    @property
    def lineage(self) -> list["SpanId"]:
        """From the root down to itself."""
        return [SpanId(one) for one in accumulate(self.keys, "{}#{}".format)]

    @property
    def leaf(self) -> Part:
        level, _, name = self.keys[-1].partition("-")
        return Part(level, *name.partition("-")[::2])

    @property
    def has_article(self) -> bool:
        return "ART-" in self

    @property
    def article(self) -> "SpanId":
        """`ADCT#ART-10` of `ADCT#ART-10#INC-II`. With no article, all of it."""
        found = _DOWN_TO_ARTICLE.match(self)
        return SpanId(found[0]) if found else self

    @property
    def base(self) -> "SpanId":
        """The provision that a superseded or repeated wording (`ART-5~2`) is a wording of."""
        return SpanId(_WORDING_SUFFIX.sub("", self)) if "~" in self else self

    @property
    def quotation_depth(self) -> int:
        return self.count(_QUOTATION)

    @property
    def host(self) -> "SpanId":
        """For quoted text, the provision that quotes it."""
        return SpanId(self.partition(_QUOTATION)[0])

    @property
    def block(self) -> "SpanId":
        """The innermost quoted block that holds it. Empty for the document's own text."""
        return next((one for one in reversed(self.lineage) if one.leaf.level == "CIT"), SpanId())

    @property
    def as_quoted(self) -> "SpanId":
        """Its place inside that block."""
        return SpanId(self[len(self.block) :].lstrip("#"))

    @property
    def order(self) -> tuple[tuple[int, int, int, str], ...]:
        """Sorts the provisions of an act as they are printed: a rubric, its caput, the list, the §§."""
        parts = [one.leaf for one in self.lineage]
        ranked = [(_RANKS.get(one.level, 1), one.position[0], len(one.letter), one.letter) for one in parts]
        return (*ranked, (0, 0, 0, ""))

    def moved(self, old: str, new: str) -> "SpanId":
        """Its id once `old`, which it is within, has become `new`."""
        return SpanId(new + self[len(old) :])

    def is_within(self, ancestor: str) -> bool:
        """Whether it is that provision or hangs from it."""
        return self == ancestor or self.startswith(ancestor + "#")

    def in_range(self, first: str, last: str) -> bool:
        """Whether it lies in "arts. 89 a 108", which takes in art. 90-A and every inciso on the way."""
        low, high = SpanId(first), SpanId(last)
        own = next((one.leaf for one in self.lineage if one.parent == low.parent), None)
        if own is None or own.level != low.leaf.level:
            return False
        return low.leaf.position <= own.position <= high.leaf.position


def number_of(level: str, value: str) -> int:
    """What a label counts to: 4 for "IV" and for alínea "d". 0 for one that is no number."""
    if value.isdecimal():
        return int(value)
    if level == "ALI" and value:
        return 26 * (len(value) - 1) + ord(value[0]) - ord("a") + 1
    return from_roman(value)


def split_chunk_id(chunk_id: str) -> tuple[str, SpanId]:
    document_id, _, span_id = chunk_id.partition("#")
    return document_id, SpanId(span_id)
