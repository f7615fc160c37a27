"""The act being read, and which act a citation in it means: in a town's law, "Lei nº 900" is the town's."""

import re
from dataclasses import dataclass, replace
from functools import cache

from legal_assets.core.document import DocumentInfo, plain_id
from legal_assets.references import ActMention, act_id, act_name, split_act_id
from legal_assets.references.courts import court_in
from legal_assets.references.ids import KINDS, NICKNAMES, ActKey, act_year
from legal_assets.references.issuers import FEDERAL_ISSUERS
from legal_assets.references.patterns import UFS

_NOT_A_STATES, _NOT_A_TOWNS = (
    re.compile(rf"(?i)\b(?:fed(?:era(?:l|is)\b|\.)|{other})") for other in ("municip", "estadua|do estado")
)
# The years in which the federal numbering last began again. Since then it has only risen.
_SERIES_BEGAN = {"LEI": 1946, "LC": 1962, "DEC": 1991}
# How far the acts known here may lag behind the numbering.
_SLACK = 1.25


@dataclass(frozen=True, slots=True)
class Host:
    """The act being read, as far as it bears on which act a name means."""

    document_id: str
    year: int | None = None
    jurisdiction: str | None = None
    ementa: str = ""

    @staticmethod
    def of(info: DocumentInfo) -> "Host":
        if info.kind != "act":
            return Host(info.document_id)
        return Host(info.document_id, act_year(info.document_id), info.details.get("jurisdiction"))

    def changed(self, mention: ActMention, text: str) -> ActMention:
        """An act that it changes, or is changed by: one of its own, unless `text` says otherwise."""
        is_state = self.jurisdiction in UFS or (self.jurisdiction or "").startswith("ESTADO-")
        others = _NOT_A_STATES if is_state else _NOT_A_TOWNS
        if others.search(text, mention.start, mention.end):
            return mention
        if not (mention.kind and mention.number and mention.year):
            return replace(mention, act_id=None) if self.jurisdiction and not mention.prefix else mention
        prefix = self._prefix_for(mention.kind, mention.prefix)
        if prefix == mention.prefix:
            return mention
        identifier = act_id(mention.kind, mention.number, mention.year, prefix)
        return replace(mention, act_id=identifier, name=act_name(identifier))

    def cited(self, mention: ActMention, text: str) -> ActMention:
        """An act that it only refers to. Towns also cite federal law by its bare number."""
        if not (mention.kind and mention.number and mention.year):
            return mention
        if KINDS[mention.kind].by_issuer:
            # With no issuer, another kind of act is as likely to be another body's.
            own = split_act_id(plain_id(self.document_id))
            is_own = own and own.kind == mention.kind and not mention.prefix
        else:
            is_own = bool(self.jurisdiction) and not _may_be_federal(mention)
        return self.changed(mention, text) if is_own or mention.local else mention

    def _prefix_for(self, kind: str, stated: str | None) -> str | None:
        if not KINDS[kind].by_issuer:
            return stated or self.jurisdiction
        own = split_act_id(plain_id(self.document_id))
        if own and own.prefix and KINDS[own.kind].by_issuer and stated in (None, *own.prefix.split("-")):
            return own.prefix
        return issuer_within(self.jurisdiction, stated)


def issuer_within(place: str | None, issuer: str | None) -> str | None:
    """Every state has a SEFAZ. A court's acronym, or one with a UF in it, already says where it is."""
    if not (place and issuer):
        return place or issuer
    says_where = f"-{place}-" in f"-{issuer}-" or issuer in FEDERAL_ISSUERS or court_in(issuer) == issuer
    return issuer if says_where else f"{place}-{issuer}"


def _may_be_federal(mention: ActMention) -> bool:
    """By its number: the Union's Lei nº 900 is of 1949, so one of 2020 is someone else's."""
    kind, year = mention.kind or "", mention.year or 0
    if mention.act_id in NICKNAMES or kind not in _SERIES_BEGAN or year < _SERIES_BEGAN[kind]:
        return True
    number = int((mention.number or "0").partition("-")[0])
    known = [(key.year, int(key.number)) for key in _known_acts() if key.kind == kind]
    floor = max((one for when, one in known if _SERIES_BEGAN[kind] <= when < year), default=0)
    ceiling = min((one for when, one in known if when > year), default=_SLACK * max(floor, 1))
    return floor < number < ceiling


@cache
def _known_acts() -> list[ActKey]:
    return [key for key in map(split_act_id, NICKNAMES) if key and key.number.isdecimal() and not key.prefix]
