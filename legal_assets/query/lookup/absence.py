"""Whether a copy that lacks a provision shows that the act has none."""

import datetime

from legal_assets.core.text import day
from legal_assets.query.lookup.outcome import LookupStatus
from legal_assets.references import provision_label
from legal_assets.references.spans import article_of, base_span, position
from legal_assets.storage.library import Library
from legal_assets.storage.records import Copy, Held
from legal_assets.storage.tables import chunks

# How far past an old copy's last parágrafo, inciso or alínea later amendments are taken to reach.
_MAY_HAVE_BEEN_ADDED = 5
# A copy does not say when it was made. One whose last amendment is older than this may be out of date.
_YEARS_UNTIL_STALE = 5


def explain_absence(
    library: Library, copy: Copy, span_id: str, article: list[Held]
) -> tuple[LookupStatus, str]:
    """`article` is what the copy has of the article that would hold the provision."""
    label = provision_label(span_id)
    own = {base_span(one.chunk.span_id): one for one in article if one.copy.version == copy.version}
    if reason := _cannot_tell(library, copy, span_id, own):
        return "not_covered", f"A cópia de {copy.title} no acervo não traz {label}, mas {reason}."
    state = (
        f"com alterações anotadas até {day(copy.amended_through)}"
        if copy.amended_through
        else "sem alterações anotadas"
    )
    message = f"{copy.title} não tem {label} (cópia {state})."
    leaf = span_id.rpartition("#")[2]
    elsewhere = [provision_label(span) for span in own if span.endswith(f"#{leaf}") and "#CIT-" not in span]
    return "not_found", f"{message} Há {'; '.join(elsewhere[:3])}." if elsewhere else message


def _cannot_tell(library: Library, copy: Copy, span_id: str, own: dict[str, Held]) -> str | None:
    if copy.edition in ("fragment", "erratum"):
        return "é só um trecho da norma"
    if "ART-" not in span_id:
        return "as divisões de uma norma nem sempre são reconhecidas"
    parts = span_id.split("#")
    article_depth = article_of(span_id).count("#")
    depth = next(i for i in range(article_depth, len(parts)) if "#".join(parts[: i + 1]) not in own)
    parent, missing = "#".join(parts[:depth]), parts[depth]
    if parent in own and own[parent].chunk.status in ("revoked", "vetoed"):
        state = "revogado" if own[parent].chunk.status == "revoked" else "vetado"
        return f"{provision_label(parent)} foi {state}, e as cópias costumam omitir suas partes"
    siblings = _numbers_held(library, copy, parent, missing.partition("-")[0])
    number, letter = position(missing)
    if depth == article_depth and not siblings:
        return "essa parte da norma não foi lida"
    if siblings and number not in siblings and 0 < number < max(siblings):
        return "há uma lacuna na numeração da cópia"
    if copy.scanned and depth > article_depth:
        return "foi lida por OCR, que pode perder um rótulo"
    # Lei Complementar 95/1998, art. 12: a new article takes a letter; lesser units may be added at the end.
    last = max(siblings, default=0)
    addable = (
        number in siblings if letter else depth > article_depth and number <= last + _MAY_HAVE_BEEN_ADDED
    )
    recent = str(datetime.date.today().year - _YEARS_UNTIL_STALE)
    if addable and (copy.amended_through or "") < recent:
        age = "é a publicação original" if copy.edition == "original" else "não anota alterações recentes"
        return f"{age}, e o dispositivo pode ter sido incluído depois"
    return None


def _numbers_held(library: Library, copy: Copy, parent: str, level: str) -> set[int]:
    start = f"{parent}#{level}-".lstrip("#")
    siblings = library.chunks(
        chunks.c.version == copy.version,
        chunks.c.span_id.startswith(start, autoescape=True),
        chunks.c.span_id.not_like(f"{start}%#%"),
    )
    return {position(base_span(one.chunk.span_id).rpartition("#")[2])[0] for one in siblings}
