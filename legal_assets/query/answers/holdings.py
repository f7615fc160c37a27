"""What the corpus holds for this caller, and which act it lacks for a question."""

from collections import Counter
from collections.abc import Mapping

from legal_assets.core.held import Held
from legal_assets.portuguese.numbers import dotted
from legal_assets.references import act_name, act_title, find_acts
from legal_assets.references.ids import act_urn
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library

_SURE_OF_THE_SUBJECT = 0.6
_LEAST_DECISIONS = 2


def missing_act(library: Library, subject: Mapping[str, float], decisions: list[Held]) -> str | None:
    """By what such questions are usually about, or else by what the nearest decisions cite."""
    usual = next((act for act, chance in subject.items() if chance >= _SURE_OF_THE_SUBJECT), None)
    act = usual or _most_cited(decisions)
    if act is None or library.document(act):
        return None
    name = act_title(act) if act_name(act) == act_title(act) else f"{act_name(act)} ({act_title(act)})"
    opening = "A pergunta parece depender de" if usual else "As decisões mais próximas citam"
    return " ".join([f"{opening} norma que não consta do acervo: {name}.", *how_to_bring(act)])


def _most_cited(decisions: list[Held]) -> str | None:
    cited = Counter(
        act for held in decisions for act in sorted({one.act_id or "" for one in find_acts(held.chunk.text)})
    )
    return next((act for act, count in cited.most_common() if act and count >= _LEAST_DECISIONS), None)


def how_to_bring(act: str) -> list[str]:
    """Only federal acts can be fetched."""
    return [f"Para trazê-la: legal-assets sync --law {act}"] if act_urn(act) else []


_KINDS = {
    "act": ("norma", "normas"),
    "decision": ("decisão ou enunciado", "decisões e enunciados"),
    "text": ("documento", "documentos"),
    "passage": ("passagem", "passagens"),
    "recording": ("gravação", "gravações"),
}
_NAMED_KINDS = ("act", "text", "recording")
_MOST_NAMED = 6


def describe_holdings(library: Library, filters: Filters) -> str:
    """Of what this caller may see alone."""
    counts = library.count_by_kind()
    where = f"O projeto “{filters.project}”" if filters.project else "O acervo"
    if not counts:
        return f"{where} não tem documentos que você possa consultar."
    held = _listed([_counted(counts[kind], *names) for kind, names in _KINDS.items() if kind in counts])
    names = _largest(library)
    examples = f"{':' if len(names) == sum(counts.values()) else ', como'} {_listed(names)}" if names else ""
    narrowed = filters.tags or filters.setor or filters.tema or filters.lang
    return f"{where} cobre {held}{examples}." + (
        " Os filtros usados restringiram a busca." if narrowed else ""
    )


def _largest(library: Library) -> list[str]:
    found = library.largest(_NAMED_KINDS, _MOST_NAMED)
    names = (act_name(copy.document_id) if copy.kind == "act" else copy.document_id for copy in found)
    return list(
        dict.fromkeys(
            copy.title if name == copy.document_id else name for name, copy in zip(names, found, strict=True)
        )
    )


def _counted(count: int, one: str, many: str) -> str:
    return f"{dotted(count)} {one if count == 1 else many}"


def _listed(parts: list[str]) -> str:
    return " e ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
