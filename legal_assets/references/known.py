"""The well-known federal acts of known_acts.tsv, indexed by name, abbreviation and number."""

import re
from importlib.resources import files

from legal_assets.core.text import fold

# People swap and drop these: "Lei de Execução Penal", "Lei da Execução Penal".
CONNECTIVES = frozenset({"de", "da", "do", "das", "dos", "e", "a", "ao", "as", "aos", "o", "os", "sobre"})

NICKNAMES: dict[str, str] = {}
# A name's significant words, or an abbreviation, to the acts that have gone by it, the latest first.
BY_NAME: dict[tuple[str, ...], list[str]] = {}
BY_ABBREVIATION: dict[str, list[str]] = {}
# "LEI-8666" to its whole id.
BY_NUMBER: dict[str, str] = {}


def _load() -> None:
    lines = files(__package__).joinpath("known_acts.tsv").read_text(encoding="utf-8").splitlines()
    rows = [(line + "\t").split("\t")[:3] for line in lines if not line.startswith("#")]
    for identifier, names, abbreviations in sorted(rows, key=lambda row: row[0][-4:], reverse=True):
        NICKNAMES[identifier] = names.partition("|")[0]
        BY_NUMBER[identifier[:-5]] = identifier
        for name in names.split("|"):
            words = tuple(word for word in re.findall(r"\w+", fold(name)) if word not in CONNECTIVES)
            if "(" not in name and not words[-1].isdecimal():
                BY_NAME.setdefault(words, []).append(identifier)
        for abbreviation in abbreviations.split():
            BY_ABBREVIATION.setdefault(abbreviation.lower(), []).append(identifier)


_load()
