"""Legal references in prose, turned into ids. A pure library: what cannot be resolved stays unresolved."""

from legal_assets.references.find import find_acts, find_references
from legal_assets.references.ids import act_id, act_name, act_title, act_urn, is_bill, split_act_id
from legal_assets.references.model import ActMention, CaseCitation, Provision, Reference
from legal_assets.references.spans import provision_label
from legal_assets.references.typed import read_typed

__all__ = [
    "ActMention",
    "CaseCitation",
    "Provision",
    "Reference",
    "act_id",
    "act_name",
    "act_title",
    "act_urn",
    "find_acts",
    "find_references",
    "is_bill",
    "provision_label",
    "read_typed",
    "split_act_id",
]
