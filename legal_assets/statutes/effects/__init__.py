"""What an act inserts in, rewrites in and repeals of other acts, read from its classified chunks."""

from dataclasses import replace

from legal_assets.core.document import Document
from legal_assets.core.effect import Effect
from legal_assets.references import split_act_id
from legal_assets.references.ids import ActKey
from legal_assets.statutes.effects.amendments import amendments
from legal_assets.statutes.effects.powers import is_enacted, power_over
from legal_assets.statutes.effects.repeals import repeals
from legal_assets.statutes.effects.timing import entry_into_force
from legal_assets.statutes.effects.wording import bare_text, quoted_place, wording_digest

__all__ = ["bare_text", "find_effects", "quoted_place", "wording_digest"]

_PROVISIONAL = "medida provisória, que perde a eficácia se não for convertida em lei"
# Those in force before Emenda Constitucional 32/2001 have no term (its art. 2º).
_LAST_YEAR_WITHOUT_TERM = 2001


def find_effects(document: Document) -> list[Effect]:
    """A bill, a draft, a bylaw or a contract has none, whatever it says."""
    info = document.info
    if info.kind != "act" or not is_enacted(info.document_id):
        return []
    host = split_act_id(info.document_id)
    in_force = entry_into_force(document)
    found = [*amendments(document, in_force), *repeals(document, in_force)]
    placed = [_as_made_by(effect, host) for effect in found] if host else found
    return [
        effect
        for effect in dict.fromkeys(placed)
        if effect.target_document != info.document_id
        and power_over(info.document_id, effect.target_document) != "none"
    ]


def _as_made_by(effect: Effect, host: ActKey) -> Effect:
    target = split_act_id(effect.target_document)
    if host.prefix and not (target and target.prefix):
        # A state, a town or an agency cannot change a federal law: a bare number is one of its own acts.
        return replace(effect, target_document=f"{host.prefix}-{effect.target_document}")
    if host.kind == "MP" and host.year > _LAST_YEAR_WITHOUT_TERM:
        condition = "; ".join(filter(None, (effect.condition, _PROVISIONAL)))
        return replace(effect, condition=condition, certain=False)
    return effect
