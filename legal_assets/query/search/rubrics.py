"""A rubric is the name of a provision that may never say it: "Homicídio simples" is "Matar alguém"."""

from legal_assets.storage.library import Library
from legal_assets.storage.records import Held


def introduced(library: Library, held: list[Held]) -> list[Held]:
    """The provisions that the rubrics among these name."""
    return list(library.parents(one for one in held if _is_rubric(one)).values())


def with_rubrics(held: list[Held], matches: list[float]) -> list[float]:
    """Each provision matches at least as well as its rubric."""
    pairs = list(zip(held, matches, strict=True))
    by_name = {(one.copy.version, one.chunk.parent_id): match for one, match in pairs if _is_rubric(one)}
    return [max(match, by_name.get((one.copy.version, one.chunk.chunk_id), 0)) for one, match in pairs]


def _is_rubric(held: Held) -> bool:
    return held.chunk.device_type == "rubrica"
