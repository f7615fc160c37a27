"""Legal references in prose, turned into ids. A pure library: what cannot be resolved stays unresolved."""

from legal_assets.references.acts import find_acts
from legal_assets.references.find import find_references
from legal_assets.references.ids import act_id, act_name, act_title, act_urn, split_act_id
from legal_assets.references.model import ActMention, CaseCitation, Provision, Reference
from legal_assets.references.spans import provision_label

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
    "provision_label",
    "split_act_id",
]
