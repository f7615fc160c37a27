"""Of the addresses of acts that the corpus's own pages link to, how many our rules produce.

The rules were derived from two thirds of the acts. The figure is that of the other third.
"""

import argparse
import posixpath
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser

from benchmarks import SHARED
from benchmarks.history_sets import is_held_out, located
from legal_assets.readers.encoding import decode
from legal_assets.references import act_id, find_acts, split_act_id
from legal_assets.sources.planalto import paths_of

ARCHIVES = ("corpus/history/compiled.tar.gz", "corpus/history/amending.tar.gz")
FOLDERS = ("corpus/laws/html", "corpus/services")
FROM_THE_ROOT = re.compile(r"(?:\.\./)+((?:leis|decreto|decreto-lei|mpv|constituicao|_ato[\d-]+)/.*)")
# The page of an act is named by its number. Veto messages, annexes and errata are other documents.
ACT_PAGE = re.compile(r"(?:l|lcp|ldl|d|del|mpv|emc|ecr)?(\d[\d.]*)(?:-(\d+))?[a-z]*\.html?")
NAMED_FILE = re.compile(r"(lei|lc|dl|dec|mp|ec)_(\d+)_(\d{4})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true", help="list the misses among the other acts")
    development = parser.parse_args().development
    with TemporaryDirectory() as scratch:
        folders = [located(Path(scratch), f"{name}!.") for name in ARCHIVES] + [SHARED / f for f in FOLDERS]
        linked = linked_acts(sorted(page for folder in folders for page in folder.rglob("*.html")))
    cases = {address: act for address, act in linked.items() if is_held_out(act) != development}
    print(f"{len(cases)} addresses of {len(set(cases.values()))} acts")
    rule_sets: dict[str, Callable[[str], list[str]]] = {"former rules": former_paths, "these rules": paths_of}
    for name, rules in rule_sets.items():
        tries = [rules(act).index(address) + 1 for address, act in cases.items() if address in rules(act)]
        offered = statistics.mean(len(rules(act)) for act in cases.values())
        print(
            f"{name}: {len(tries) / len(cases):.1%} ({len(tries)}), at try {statistics.mean(tries):.1f} "
            f"of {offered:.1f} on average"
        )
    for address, act in sorted(cases.items()) if development else ():
        if address not in paths_of(act):
            print(act, address)


def linked_acts(pages: list[Path]) -> dict[str, str]:
    """Each address, in lower case, with the act that the links' words name most often.

    A link to a neighbouring file counts only on a page whose own address another link gives.
    """
    links = {page: list(links_in(page)) for page in pages}
    own = {act: address for address, act in sorted(_named(links, {}).items(), reverse=True)}
    return _named(links, own)


def _named(links: dict[Path, list[tuple[str, str]]], own: dict[str, str]) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for page, found in links.items():
        named = NAMED_FILE.match(page.name)
        base = own.get(act_id(named[1].upper(), named[2], named[3])) if named else None
        for link, act in found:
            if address := _address(link, base):
                votes[address][act] += 1
    return {address: acts.most_common(1)[0][0] for address, acts in votes.items()}


def links_in(page: Path) -> Iterator[tuple[str, str]]:
    """Those whose words name a federal act, with its year, that has the number of the file linked to."""
    for anchor in LexborHTMLParser(decode(page.read_bytes())).css("a[href]"):
        link = unquote((anchor.attributes["href"] or "").partition("#")[0].strip()).lower()
        if not (file := ACT_PAGE.fullmatch(link.rpartition("/")[2])):
            continue
        for act in find_acts(" ".join(anchor.text().split())):
            key = split_act_id(act.act_id or "")
            if (
                key
                and not key.prefix
                and key.number.partition("-")[0] == file[1].replace(".", "").lstrip("0")
            ):
                yield link, act.act_id or ""


def _address(link: str, base: str | None) -> str | None:
    """None for another site, and for a link that points into some clerk's disk or above the site's root."""
    address = None if "file:" in link else _resolved(link, base)
    return None if address and address.startswith("..") else address


def _resolved(link: str, base: str | None) -> str | None:
    url = urlsplit(link)
    if url.netloc:
        return url.path.partition("/ccivil_03/")[2] if "planalto" in url.netloc else None
    if base:
        return posixpath.normpath(posixpath.join(posixpath.dirname(base), link))
    rooted = FROM_THE_ROOT.fullmatch(link)
    return rooted[1] if rooted else None


def former_paths(identifier: str) -> list[str]:
    """The baseline: the former rules, written from a description of the site."""
    key = split_act_id(identifier)
    if key is None or not key.number.isdecimal():
        return []
    number, year = int(key.number), key.year
    if key.kind in ("LC", "EC"):
        return [f"{'leis/lcp/lcp' if key.kind == 'LC' else 'constituicao/emendas/emc/emc'}{number:02}.htm"]
    recent = {"LEI": "lei/l", "DEC": "decreto/d", "MP": "mpv/mpv"}
    if year >= 2004 and key.kind in recent:
        first = 2007 + (year - 2007) // 4 * 4
        return [f"_ato{max(first, 2004)}-{first + 3}/{year}/{recent[key.kind]}{number}.htm"]
    laws = {2001: "leis/leis_2001", 2002: "leis/2002", 2003: "leis/2003"}.get(year, "leis")
    stem = {"LEI": f"{laws}/l", "DL": "decreto-lei/del", "DEC": "decreto/d"}.get(key.kind)
    return [f"{stem}{number:04}{suffix}.htm" for suffix in ("compilado", "")] if stem else []


if __name__ == "__main__":
    main()
