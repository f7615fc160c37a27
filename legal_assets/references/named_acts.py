"""Acts cited by name or abbreviation: "Código Penal", "CPC/73", "Regimento Interno do STJ"."""

import re
from collections import defaultdict
from collections.abc import Iterator

from legal_assets.portuguese.dates import YEAR, full_year
from legal_assets.references.ids import BY_ABBREVIATION, BY_NAME, CONNECTIVES, act_name
from legal_assets.references.model import ActMention
from legal_assets.references.patterns import STATE_NAME, beginning_like

_BEGINNINGS = {words[:length] for words in BY_NAME for length in range(1, len(words) + 1)}
# These begin the names of acts that have no id here: a court's rules, a state's code, a treaty.
_UNLISTED_HEADS = (
    "codigo estatuto regimento regulamento lei convencao pacto declaracao convenio protocolo emenda norma nr"
).split()
_ADCT = r"adct|atos? +das +disposicoes +(?:constitucionais +)?transitorias"
_RULES = r"ri ?[/-]? ?(?:st[fjm]|ts[te]|tcu|tj[a-z]{2,3}|trf\d?|cd|sf)|lodf|ricms|ripi|rir(?= ?/ ?\d)"
_FIRST_WORDS = sorted({words[0] for words in BY_NAME} | set(_UNLISTED_HEADS))
_SHORT_HEADS = {
    "cod": "codigo",
    "c": "codigo",
    "const": "constituicao",
    "est": "estatuto",
    "consol": "consolidacao",
}
_START = re.compile(
    rf"\b{beginning_like([*_FIRST_WORDS, *BY_ABBREVIATION, 'ad', 'at', 'ri', 'lo', 'c.'])}"
    rf"(?:(?P<word>{'|'.join(_FIRST_WORDS)}|cod|(?:{'|'.join(_SHORT_HEADS)})(?=\.))|(?P<adct>{_ADCT})"
    rf"|(?P<abbreviation>{'|'.join(BY_ABBREVIATION)})|(?P<rules>{_RULES}))(?![a-z])"
)
_NEXT_WORD = re.compile(r"[ -]{1,8}([a-z]+)")
_WORD_AFTER_STOP = re.compile(r"\.?[ -]{0,8}([a-z]+)")
_SPELLED_OUT: dict[tuple[str, ...], set[str]] = defaultdict(set)
for _words in _BEGINNINGS:
    _SPELLED_OUT[_words[:-1]].add(_words[-1])
_EDITION = re.compile(
    rf"(?: +(?:brasileir[oa]|patri[oa]|vigente))?(?:(?: ?[/-] ?| +de +| ?)(?P<year>{YEAR})(?![./]\d)"
    r"|(?: ?/ ?|-| +de +| ?(?=88|73))(?P<short>\d\d)(?![\dº]|[./]\d| +de )"
    r"| +(?P<former>revogad[oa]|anterior))?"
)
_FORMER = re.compile(r"(?:antig|revogad|velh)[oa] +$")
_SOMEONE_ELSES = re.compile(
    rf" +(?:(?P<local>estadual|municipal|distrital|paulista|mineira|d[oe] +(?:estado|municipio)\b"
    rf"(?: +d[aoe] +{STATE_NAME})?|d[aoe] +{STATE_NAME})"
    r"|(?:portugues|frances|italian|alema|espanhol|argentin|suic|chilen|(?:norte-)?american)[ao]?)\b"
)
_AFTER_ARTICLE = re.compile(r"\b(?:[dn]?(?:est)?a|pela|nossa|propria|atual|vigente) +$")
_OF_SOMETHING = re.compile(r" +(?:d[aoe]s? +(?!\d)|em +mora|definitiva|e +justica|valida|regular)")
_OF_ITS_YEAR = re.compile(r"(?: +de +| ?/ ?)(?:19)?88\b")
_AFTER_PROVISION = re.compile(r"[\dºivxl\"][ ,]+(?:d[ao] +)?$")
_CAPITALISED_WORDS = (
    r"(?:\s(?:(?i:d[aoe]s?|dest[ae]|sobre)\s)?(?!(?i:art(?:igo)?s?\b|art\d|lei\b|d[aoe]s?\b))[A-ZÀ-Ú]\w+)"
)
_UNLISTED = re.compile(
    r"(?i:c[óo]digo|estatuto|conven[çc][ãa]o|pacto(?= de s| inter)|regimento|lei org[âa]nica"
    r"|lei de diretrizes|regulamento|declara[çc][ãa]o(?= universal| americana))"
    rf"{_CAPITALISED_WORDS}{{1,7}}|(?i:emenda) (?:[àa] Lei Orgânica )?n[.º° ]+\d{{1,3}}/\d\d+"
    r"|(?i:convenção) (?:n[.º° ]+)?\d{1,3},? (?i:da) (?:OIT|Organização Internacional do Trabalho)"
    r"|(?i:conv[êe]nio|protocolo) ICMS? (?:n[.º° ]+)?\d{1,3} ?/ ?\d\d+"
    r"|(?i:norma regulamentadora) (?:n[.º° ]+)?\d\d?\b|NR ?-? ?\d\d?\b"
)
_NOT_AN_ACT = re.compile(
    r"codigo (?:de )?(?:verifica|valida|autentica|identifica|barras|rastre|acesso|seguranca|controle|reserva"
    r"|postal)"
    r"|estatuto (?:social|proprio)|convencao (?:coletiva|d[eo] condominio|partidaria)"
)
# In lower case these describe the Constitution, or any other, rather than cite it.
_EPITHETS = ("texto", "lei maior", "lei fundamental", "carta")
_CHARTER_OF = re.compile(r"carta(?= +de +(?:1988|1967|1969|1946|1937|1934|1891|1824))")
# Short enough to mean other things: "CC" a conflito de competência, "CP" a post box, "CR" a currency.
_EQUIVOCAL = frozenset({"cc", "cr", "cp", "lcp", "ccb", "lia", "lai", "cba"})
_THE = re.compile(r"(?:\b(?:[dn]|a|pel)?[ao] |\(| - ) *$")
_ARTICLE_FOLLOWS = re.compile(r"[ ,:]*art")
_NUMBER_FOLLOWS = re.compile(r" ?(?:\$|n[º.]|\d)")
# Both laws are cited daily under this name, so it settles nothing without a date.
_STILL_SHARED = frozenset({"LEI-8666-1993"})
_CONSTITUTIONS = (1824, 1891, 1934, 1937, 1946, 1967, 1969)


def named_acts(text: str, flat: str, year: int | None) -> Iterator[ActMention]:
    position = 0
    while first := _START.search(flat, position):
        mention = _read(text, flat, first, year)
        position = mention.end if mention else first.end()
        if mention:
            yield mention


def _read(text: str, flat: str, first: re.Match[str], year: int | None) -> ActMention | None:
    start, end = first.span()
    if first["adct"]:
        return ActMention(start, end, "CF-1988", act_name("CF-1988"), part="ADCT")
    if first["rules"]:
        return ActMention(start, end, None, text[start:end]) if text[start:end].isupper() else None
    if first["abbreviation"]:
        mention = _edition(text, flat, start, end, BY_ABBREVIATION[first[0]], year)
        return mention if _is_abbreviation(text, flat, first, mention) else None
    if first[0] in _SHORT_HEADS and not text[start].isupper():
        return None
    acts, end = _longest_name(flat, first)
    if acts and _is_a_name(text, flat, start, end):
        return _edition(text, flat, start, end, acts, year)
    if dated := _CHARTER_OF.match(flat, start):
        return _edition(text, flat, start, dated.end(), BY_NAME["constituicao",], year)
    unlisted = _UNLISTED.match(text, start) if text[start].isupper() else None
    if unlisted and not _NOT_AN_ACT.match(flat, start):
        return ActMention(start, unlisted.end(), None, unlisted[0])
    return None


def _longest_name(flat: str, first: re.Match[str]) -> tuple[list[str] | None, int]:
    """Any of its words may be cut short, with a full stop: "Cód. de Proc. Civil"."""
    is_cut = first[0] in _SHORT_HEADS
    words: tuple[str, ...] = (_SHORT_HEADS.get(first[0], first[0]),)
    acts, end = None if is_cut else BY_NAME.get(words), first.end()
    position, skipped = end, 0
    while skipped <= 2 and (word := (_WORD_AFTER_STOP if is_cut else _NEXT_WORD).match(flat, position)):
        position, is_cut = word.end(), False
        if word[1] in CONNECTIVES:
            skipped += 1
            continue
        following = _SPELLED_OUT.get(words, ())
        if word[1] in following:
            whole = word[1]
        elif (
            len(word[1]) > 2
            and flat.startswith(".", position)
            and (fitting := [one for one in following if one.startswith(word[1])])
        ):
            whole, is_cut = min(fitting, key=lambda one: (len(one), one)), True
            # "Cód. Con." could be several codes.
            if len({one[:5] for one in fitting}) > 1:
                break
        else:
            break
        words, skipped = (*words, whole), 0
        if words in BY_NAME:
            acts, end = BY_NAME[words], position
    return acts, end


def _is_a_name(text: str, flat: str, start: int, end: int) -> bool:
    if flat[start:end] == "constituicao":
        return _is_the_constitution(text, flat, start, end)
    if flat.startswith(_EPITHETS, start) and text[start].islower():
        return bool(_AFTER_PROVISION.search(flat[max(0, start - 12) : start]))
    return True


def _is_the_constitution(text: str, flat: str, start: int, end: int) -> bool:
    """The word alone also means the forming of a company, a debt or a lien."""
    before = flat[max(0, start - 12) : start]
    if _SOMEONE_ELSES.match(flat, end):
        return text[start].isupper()
    if _OF_ITS_YEAR.match(flat, end):
        return True
    if _OF_SOMETHING.match(flat, end):
        return False
    if _AFTER_PROVISION.search(before):
        return True
    if text[start:end].isupper():
        return False
    return text[start].isupper() and bool(_AFTER_ARTICLE.search(before) or flat[end : end + 1] in ",")


def _is_abbreviation(text: str, flat: str, word: re.Match[str], mention: ActMention) -> bool:
    start, end = word.span()
    if mention.year and mention.act_id:
        return True
    if word[0] in _EQUIVOCAL and (mention.year or _NUMBER_FOLLOWS.match(flat, end)):
        return False
    after_provision = _AFTER_PROVISION.search(flat[max(0, start - 8) : start])
    if word[0] == "cf" and not text[start:end].isupper():
        return bool(after_provision and "d" in after_provision[0])  # "cf." is "confira".
    if after_provision or word[0] not in _EQUIVOCAL:
        return True
    in_a_citation = _THE.search(flat[max(0, start - 6) : start]) or _ARTICLE_FOLLOWS.match(flat, end)
    return text[start:end].isupper() and bool(in_a_citation)


def _edition(text: str, flat: str, start: int, end: int, acts: list[str], year: int | None) -> ActMention:
    """Which of the acts that have borne this name is meant, going by the words round it."""
    if other := _SOMEONE_ELSES.match(flat, end):
        return ActMention(start, other.end(), None, text[start : other.end()], local=bool(other["local"]))
    edition = _EDITION.match(flat, end)
    assert edition is not None  # Every part of the pattern is optional.
    written = edition["year"] or edition["short"]
    stated = _stated_year(written, acts) if written else None
    namesakes: list[str] = []
    if stated:
        # A code is also known by the year in which it took effect: "Código Civil de 2003".
        fitting = [act for act in acts if 0 <= stated - int(act[-4:]) <= 1]
        if acts == ["CF-1988"] and stated in _CONSTITUTIONS:
            fitting = [f"CF-{stated}"]
    elif edition["former"] or _FORMER.search(flat[max(0, start - 12) : start]):
        fitting = acts[1:2]
    elif year:
        fitting = [act for act in acts if int(act[-4:]) <= year][:1]
    elif _STILL_SHARED.intersection(acts):
        fitting, namesakes = [], acts
    else:
        fitting, namesakes = acts[:1], acts[1:]
    identifier = fitting[0] if fitting else None
    name = act_name(identifier) if identifier else text[start : edition.end()]
    return ActMention(start, edition.end(), identifier, name, year=stated, namesakes=tuple(namesakes))


def _stated_year(written: str, acts: list[str]) -> int:
    """ "CC/16" is the code of 1916."""
    return next((int(act[-4:]) for act in acts if act.endswith(written)), None) or full_year(written)
