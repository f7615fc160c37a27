"""What the corpus covers, in a sentence, for the answer that finds nothing."""

from sqlalchemy import func, select

from legal_assets.references import act_name
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library
from legal_assets.storage.tables import copies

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
    query = select(copies.c.kind, func.count()).where(library.visible).group_by(copies.c.kind)
    with library.engine.connect() as connection:
        counts = {kind: count for kind, count in connection.execute(query)}  # noqa: C416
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
    query = (
        select(copies.c.version)
        .where(library.visible, copies.c.kind.in_(_NAMED_KINDS))
        .order_by(copies.c.chunk_count.desc(), copies.c.document_id, copies.c.project)
        .limit(_MOST_NAMED)
    )
    with library.engine.connect() as connection:
        versions = connection.scalars(query).all()
    # Titles are read through the library, which masks them.
    found = sorted(library.copies(copies.c.version.in_(versions)), key=lambda copy: -copy.chunk_count)
    names = (act_name(copy.document_id) if copy.kind == "act" else copy.document_id for copy in found)
    return list(
        dict.fromkeys(
            copy.title if name == copy.document_id else name for name, copy in zip(names, found, strict=True)
        )
    )


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}".replace(",", ".")


def _listed(parts: list[str]) -> str:
    return " e ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
