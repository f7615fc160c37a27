"""Where the Planalto keeps an act. The rules come from the links in its own pages."""

from itertools import product

from legal_assets.references import split_act_id

# For each kind, the years that a folder holds and the start of its files' names, the fullest folder first.
# Within a year no rule tells which folder an act is in.
_PLACES: dict[str, tuple[tuple[int, int, str], ...]] = {
    "LEI": (
        (0, 2000, "leis/l"),
        (1930, 1949, "leis/1930-1949/l"),
        (1950, 1969, "leis/1950-1969/l"),
        (1970, 1979, "leis/1970-1979/l"),
        (1980, 1988, "leis/1980-1988/l"),
        (1989, 1994, "leis/1989_1994/l"),
        (2001, 2001, "leis/leis_2001/l"),
        (2002, 2003, "leis/{year}/l"),
        (2004, 9999, "_ato{term}/{year}/lei/l"),
    ),
    "DL": (
        (0, 9999, "decreto-lei/del"),
        (1937, 1946, "decreto-lei/1937-1946/del"),
        (1965, 1988, "decreto-lei/1965-1988/del"),
    ),
    "DEC": (
        (2004, 9999, "_ato{term}/{year}/decreto/d"),
        (2001, 2003, "decreto/{year}/d"),
        (0, 2005, "decreto/d"),
        (1930, 1949, "decreto/1930-1949/d"),
        (1950, 1969, "decreto/1950-1969/d"),
        (1970, 1979, "decreto/1970-1979/d"),
        (1980, 1989, "decreto/1980-1989/d"),
        (1985, 1987, "decreto/1980-1989/1985-1987/d"),
        (1990, 1994, "decreto/1990-1994/d"),
        (1995, 2000, "decreto/{year}/d"),
        (0, 1991, "decreto/antigos/d"),
    ),
    "MP": (
        (2013, 9999, "_ato{term}/{year}/mpv/mpv"),
        (2004, 2012, "_ato{term}/{year}/mpv/"),
        (2001, 2001, "mpv/"),
        (2001, 2003, "mpv/antigas_{year}/"),
        (1990, 2001, "mpv/antigas/"),
        (1988, 1989, "mpv/1988-1989/"),
        (1990, 1995, "mpv/1990-1995/"),
        (1996, 2000, "mpv/1996-2000/"),
    ),
    "LC": ((0, 9999, "leis/lcp/lcp"),),
    "LDL": ((0, 9999, "leis/ldl/ldl"),),
    "EC": ((1989, 9999, "constituicao/emendas/emc/emc"),),
    "ECR": ((0, 9999, "constituicao/emendas/ecr/ecr"),),
}
# The lengths to which zeros pad a number.
_WIDTHS = {"LEI": (4, 3), "DL": (4, 3), "DEC": (4,), "MP": (1, 3), "LC": (2,), "LDL": (2,), "EC": (2,)}
# Where a much amended act has pages under these endings, its plain name may hold the first text only.
_CONSOLIDATED = ("cons", "consol")


def paths_of(identifier: str) -> list[str]:
    """In lower case, which the site does not mind. Consolidated pages come first."""
    key = split_act_id(identifier)
    if key is None or key.prefix or not key.number.replace("-", "").isdecimal():
        return []
    starts = [
        start.format(year=key.year, term=_term_of_office(key.year))
        for first, last, start in _PLACES.get(key.kind, ())
        if first <= key.year <= last
    ]
    numbers = _spellings(key.kind, key.number, key.year)
    names = [start + number for start, number in product(starts, numbers)]
    if names and key.kind in ("LEI", "DL", "DEC") and key.year < 2004:
        main = names[0]
        # The year tells apart two acts of one number, from before and after the count began again.
        rare = [f"{main}consolidado", f"{main}orig", *(f"{at}{numbers[0]}-{key.year % 100}" for at in starts)]
        names = [main + ending for ending in ("compilado", *_CONSOLIDATED)] + names + rare
    return [f"{name}.htm" for name in names]


def _spellings(kind: str, number: str, year: int) -> list[str]:
    """An MP's number may end in that of its reissue: "2164-41"."""
    plain = list(dict.fromkeys(number.zfill(width) for width in _WIDTHS.get(kind, (1,))))
    if kind == "LEI" and year in (2003, 2004) and number.isdecimal():
        dotted = [f"{number[:-3]}.{number[-3:]}"]
        return dotted + plain if int(number) < 11_000 else plain + dotted
    return plain


def _term_of_office(year: int) -> str:
    first = 2007 + (year - 2007) // 4 * 4
    return f"{max(first, 2004)}-{first + 3}"
