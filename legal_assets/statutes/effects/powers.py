"""Which act may change which: only an enacted one, of the same jurisdiction and of sufficient rank."""

from dataclasses import replace
from typing import Literal

from legal_assets.core.chunk import Chunk
from legal_assets.core.effect import Effect
from legal_assets.references.ids import ActKey, act_year, is_bill, split_act_id
from legal_assets.references.patterns import UFS

Power = Literal["full", "doubtful", "none"]

# Constituição, art. 59. What a ministry, an agency or a court issues is below all of these.
_RANKS = {
    **dict.fromkeys(("CF", "EC", "ECR", "ELO"), 4),
    **dict.fromkeys(("LC", "LEI", "LDL", "DL", "MP"), 3),
    "DLG": 2,
    "DEC": 1,
}
_DOUBT = "confira se tem hierarquia e competência para tanto"


def is_enacted(document_id: str) -> bool:
    """Not a bill, nor a paper in articles that has no epigraph, such as a bylaw, a contract or a draft."""
    return act_year(document_id) is not None and not is_bill(document_id)


def power_over(actor_id: str, target_id: str) -> Power:
    if not is_enacted(actor_id):
        return "none"
    actor, target = _key(actor_id), _key(target_id)
    if _RANKS.get(actor.kind, 0) < _RANKS.get(target.kind, 0):
        return "none"
    if target.kind in _RANKS:
        if actor.prefix != target.prefix:
            return "none"
        # An ordinary law can change only what did not need a lei complementar, which its text cannot tell.
        return "doubtful" if target.kind == "LC" and actor.kind in ("LEI", "LDL", "MP") else "full"
    if actor.kind in _RANKS:
        if actor.prefix:
            return "full" if _words(actor) <= _words(target) else "none"
        return "full" if _words(target).isdisjoint(UFS) else "doubtful"
    # One body does repeal the acts of another that it succeeded, so another name is a doubt and no more.
    return "full" if actor.prefix == target.prefix or _words(actor) & _words(target) else "doubtful"


def within_powers(actor_id: str, effect: Effect) -> Effect | None:
    if effect.kind == "updates" and is_enacted(actor_id):
        # The law itself leaves this to the head of its own executive.
        actor, target = _key(actor_id), _key(effect.target_document)
        return effect if actor.kind in _RANKS and actor.prefix == target.prefix else None
    power = power_over(actor_id, effect.target_document)
    if power == "doubtful" and effect.certain:
        return replace(effect, certain=False, condition="; ".join(filter(None, (effect.condition, _DOUBT))))
    return None if power == "none" else effect


def _key(act_id: str) -> ActKey:
    return split_act_id(act_id) or ActKey("CF", "", 0, None)


def _words(key: ActKey) -> set[str]:
    return set(key.prefix.split("-")) if key.prefix else set()


def only_quotes(chunk: Chunk) -> bool:
    """Whether it prints text for an act that it has no power to change. A bill says so by its name."""
    if not chunk.structure.quoted or is_bill(chunk.document_id):
        return False
    if chunk.origin_reference is None:
        return not is_enacted(chunk.document_id)
    return power_over(chunk.document_id, chunk.origin_reference) == "none"
