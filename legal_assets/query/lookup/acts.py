"""Which held act a mention means."""

from dataclasses import dataclass

from legal_assets.core.document import plain_id
from legal_assets.core.held import Copy
from legal_assets.portuguese.dates import day
from legal_assets.query.lookup.outcome import LookupStatus
from legal_assets.references import ActMention, act_title, split_act_id
from legal_assets.references.ids import BY_NUMBER, KINDS, ActKey
from legal_assets.storage.library import Library

# The years in which each federal series began again from 1. Within a series, a number has one year.
_SERIES_BEGAN = {
    "LEI": (1892, 1935, 1946),
    "DEC": (1890, 1991),
    "DL": (1965,),
    "MP": (2001,),
    "EC": (1992,),
    "LC": (),
}


@dataclass(frozen=True, slots=True)
class ActMatch:
    """`act_id` is set whenever the act is known, and `copy` when it is also held."""

    status: LookupStatus
    act_id: str | None = None
    copy: Copy | None = None
    warning: str | None = None
    others: tuple[Copy, ...] = ()

    @staticmethod
    def of(copy: Copy) -> "ActMatch":
        return ActMatch("found", copy.document_id, copy)


def match_act(library: Library, mention: ActMention) -> ActMatch:
    if mention.act_id and (copy := library.document(mention.act_id)):
        key = split_act_id(mention.act_id)
        namesakes = (
            _one_of_each(library, library.ending_in(f"-{mention.act_id}")) if key and key.prefix else []
        )
        both = [copy, *(one for one in namesakes if plain_id(one.document_id) == mention.act_id)]
        dated = [one for one in both if one.date == mention.date] or both
        return (
            _dated(mention, dated[0]) if len(dated) == 1 else _several(dated, list(map(_told_apart, dated)))
        )
    if mention.number:
        return _by_number(library, mention)
    if mention.act_id is None and (held := _one_of_each(library, library.documents(mention.namesakes))):
        held.sort(key=lambda copy: mention.namesakes.index(copy.document_id))
        return _several(held, [act_title(act) for act in mention.namesakes])
    return ActMatch("not_covered", mention.act_id)


def _dated(mention: ActMention, copy: Copy) -> ActMatch:
    if mention.date and copy.date and len(copy.date) == len(mention.date) and mention.date != copy.date:
        warning = f"{copy.title} é de {day(copy.date)}, e não de {day(mention.date)}."
        return ActMatch("mismatch", copy.document_id, copy, warning)
    return ActMatch.of(copy)


def _by_number(library: Library, mention: ActMention) -> ActMatch:
    stem = (mention.number or "").partition("-")[0]
    keyed = [
        (key, copy)
        for copy in _one_of_each(library, library.acts_with(f"{mention.kind or ''}-{stem}-"))
        if (key := split_act_id(copy.document_id))
        and _same_number(mention, key)
        and _same_author(mention, key)
    ]
    fitting = [(key, copy) for key, copy in keyed if mention.year in (None, key.year)]
    known = None if mention.local or mention.prefix else BY_NUMBER.get(f"{mention.kind or 'LEI'}-{stem}")
    # With nothing else said, a number is that of a federal act, and a bare one that of a law.
    likeliest = [copy for key, copy in fitting if not key.prefix and key.kind == (mention.kind or "LEI")]
    candidates = likeliest or [copy for _, copy in fitting]
    if len(candidates) == 1 and not (known and not likeliest and not mention.year):
        return _dated(mention, candidates[0])
    if len(candidates) > 1:
        return _several(candidates, [copy.title for copy in candidates])
    for key, copy in keyed:
        if mention.year and _same_series(mention, key):
            warning = f"A norma federal com esse número é {copy.title}, e não de {mention.year}."
            return ActMatch("mismatch", copy.document_id, copy, warning)
    if known and mention.year and not known.endswith(str(mention.year)):
        return ActMatch("not_covered", mention.act_id, warning=f"Confira o ano: existe {act_title(known)}.")
    return ActMatch("not_covered", mention.act_id or known or _only_amended(library, mention))


def _only_amended(library: Library, mention: ActMention) -> str | None:
    """An act that is not held, cited with no year, which held acts amend or repeal."""
    if mention.local or mention.prefix:
        return None
    targets = library.changed_acts(f"{mention.kind or 'LEI'}-{mention.number}-")
    fitting = [one for one in targets if (key := split_act_id(one)) and mention.year in (None, key.year)]
    return fitting[0] if len(fitting) == 1 else None


def _told_apart(copy: Copy) -> str:
    return f"{copy.title}, de {day(copy.date)}" if copy.date else f"{copy.title} ({copy.file_name})"


def _one_of_each(library: Library, found: list[Copy]) -> list[Copy]:
    """Several projects may hold one act."""
    ids = dict.fromkeys(copy.document_id for copy in found)
    return [library.best([copy for copy in found if copy.document_id == one]) for one in ids]


def _several(held: list[Copy], titles: list[str]) -> ActMatch:
    warning = f"Pode ser mais de uma norma: {'; '.join(titles)}."
    return ActMatch("ambiguous", held[0].document_id, held[0], warning, tuple(held[1:]))


def _same_number(mention: ActMention, key: ActKey) -> bool:
    """A medida provisória is often cited without the count of its re-issues."""
    number = (
        key.number.partition("-")[0] if key.kind == "MP" and "-" not in (mention.number or "") else key.number
    )
    return mention.kind in (None, key.kind) and mention.number == number


def _same_author(mention: ActMention, key: ActKey) -> bool:
    if mention.prefix and key.prefix:
        return not set(mention.prefix.split("-")).isdisjoint(set(key.prefix.split("-")) - {"DE", "DO", "DA"})
    if KINDS[key.kind].by_issuer:
        return True
    return key.prefix is not None if mention.local else True


def _same_series(mention: ActMention, key: ActKey) -> bool:
    if key.prefix or mention.local or key.kind not in _SERIES_BEGAN:
        return False
    earlier, later = sorted((mention.year or key.year, key.year))
    return not any(earlier <= began <= later for began in _SERIES_BEGAN[key.kind])
