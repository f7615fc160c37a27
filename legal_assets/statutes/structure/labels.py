"""The label that opens a provision or heading ("Art. 3º-A", "§ 2º", "IV -"), and the order of labels."""

import re
from dataclasses import dataclass, replace

from legal_assets.core.ids import number_of
from legal_assets.portuguese.folding import flatten, strip_accents
from legal_assets.portuguese.numbers import IN_WORDS, from_words

# From the outermost inwards, as Lei Complementar 95/1998, art. 10, orders them.
DIVISIONS = ("parte", "livro", "titulo", "subtitulo", "capitulo", "secao", "subsecao")
PROVISIONS = ("caput", "paragrafo", "inciso", "alinea", "item")

_ID_PREFIX = dict(
    zip(
        DIVISIONS + PROVISIONS,
        ("PARTE", "LIV", "TIT", "SUBTIT", "CAP", "SEC", "SUBSEC", "ART", "PAR", "INC", "ALI", "ITE"),
        strict=True,
    )
) | {"clausula": "CLA"}

_LEAD = re.compile(r"""["“”'‘’«`´\s]{0,6}(?:\.(?=Art))?""")
_DASH = "[-–—‑−]"
# Typewriters and OCR give "l" for 1, and some pages space the digits out: "Art. 5 7.".
_NUMBER = r"(?P<number>\d{1,2}\.\d{3}(?!\d)|\d{1,3} \d(?=\. )|\d{1,4}(?!\d)|[lI](?=[º°]))"
_ORDINAL = r"(?:\s?\.?\s?[º°ª˚]|\.?o(?![a-zà-ú])| o(?= ?[A-ZÀ-Ú(.-]))?"
# "Art. 3º-A" is an inserted article, while in "Art. 3º - A lei" the letter is a word.
_SUFFIX = (
    rf"(?:[.:]?\s?{_DASH}(?P<tight>[A-Z]{{1,2}}(?:-[A-Z])?)(?!\w)(?! [a-zà-ú])"
    rf"|\s?{_DASH}?\s?(?P<loose>[A-Z])(?=\.(?![A-Z]\.)|:| {_DASH} | ?\.\.| \(|$|(?<![AEO]) [A-ZÀ-Ú]))?"
)
_ARTICLE_WORD = r"(?:A[Rr][Tt](?:igo|IGO)?|art(?=\. ?\d{1,4}[º°o. ]{0,3}\.\.\.))"
_ARTICLE = re.compile(rf"{_ARTICLE_WORD}[\s.,]{{0,4}}{_NUMBER}{_ORDINAL}{_SUFFIX}")
_PARAGRAPH = re.compile(
    rf"(?:§|Par[áa]grafo|PAR[ÁA]GRAFO|Par(?:[áa]g)?\.)\s?\.?\s?{_NUMBER}{_ORDINAL}{_SUFFIX}"
)
# Treaties count their articles in Roman numerals, and some towns in words.
_SPELLED = re.compile(
    r"(?:(?P<article>Artigo|ARTIGO|A[Rr][Tt]\.)|Par[áa]grafo|PAR[ÁA]GRAFO|§) ?"
    r"(?:(?P<roman>[IVXL]{1,8})|(?P<words>[^\W\d]{2,14}(?:[ -][^\W\d]{1,14}){0,2}))(?!\w)"
)
_IN_WORDS = re.compile(IN_WORDS)
_WORDING_STARTS = re.compile(rf"$|\s?(?:{_DASH}|[.:(])| [A-ZÀ-Ú]")
# Several provisions that one line says are gone: "Arts. 3º a 5º (Revogados)", "II e III - Vetados".
_RANGED = {
    "caput": (r"(?:A|Dos? a)(?i:rt(?:igo)?s?)\.? ?", r"\d(?:[\d.]{0,3}\d)?"),
    "paragrafo": (r"(?:§ ?§?|P(?i:ar[áa]grafos?)) ?", r"\d\d?"),
    "inciso": (r"(?:Incisos? )?", r"[IVXL]{1,8}"),
    "alinea": (r"(?:Al[íi]neas? )?", r"[a-z](?=\))"),
}
_RANGES = {
    kind: re.compile(
        rf"{word}(?P<number>{number})[º°o)]?(?:-[A-Z])?\.?"
        rf"(?:(?:,| ao?| até| e| usque| ?[-–/]) ?(?:(?i:{word}))?"
        rf"(?P<through>{number})[º°o)]?(?:-[A-Z])?\.?)+?(?=[-–—.: ]{{0,5}}[(\[]?(?i:revog|vetad|suprimid))"
    )
    for kind, (word, number) in _RANGED.items()
}
_GONE = re.compile("revog|vetad|suprimid")
_SOLE = re.compile(r"(?:(?P<article>Art(?:igo|\.)|ARTIGO)|P(?i:ar[áa]grafo|ar\.)|§)\s?(?i:[úu]nico)")
_INCISO = re.compile(
    rf"(?:Inciso |INCISO )?(?P<number>[IVXLl][IVXLCl]{{0,8}})"
    rf"(?: ?{_DASH} ?(?P<tight>[A-Z])(?=\.[ .]| ?{_DASH} | ?\(| \.\.))?"
    rf"(?:\s?{_DASH}|[.):](?= |\.)| ?(?=\.\.\.)| (?=\(\s?(?i:vetad|revog))|(?<=-[A-Z]) )"
)
_ALINEA = re.compile(r"(?P<number>([a-z])\2?)(?:-(?P<tight>[A-Z]))?\s?\)")
_ITEM = re.compile(rf"(?P<number>\d{{1,2}})(?:\s?\)|\.(?= )|\s?{_DASH}(?= ))")
_PENALTY = re.compile(rf"(?:Penas?|PENAS?)(?:\s?(?:{_DASH}|:)|[.,]? (?=(?i:reclus|deten|multa|pris)))")
_DIVISION = re.compile(
    r"(?=[A-Z])(?P<kind>(?i:parte|livro|(?:sub)?t[íi]tulo|cap[íi]tulo|(?:sub-?)?sec?[çc][ãa]o))\s?"
    r"(?P<number>[IVXLCl]{1,8}|\d{1,2}|(?i:[úu]nic[oa]|geral|especial|complementar|preliminar"
    r"|(?:primeir|segund|terceir|quart|quint|sext|s[ée]tim|oitav|non|d[ée]cim)[oa]))"
    rf"[ªº°]?(?:\s?{_DASH}\s?(?P<tight>[A-Z])(?=$|[.,;:”\"]| [-–(a-z]| D[AOEaoe]))?(?![\wÀ-ú])"
)
# "P A R T E  G E R A L"
_SPACED_OUT = re.compile(r"(?:[A-ZÍÇÃ] ){5,30}[A-Z]\b")
# What follows a label that is only being cited: "§ 1º do art. 3º", "Art. 5º, II".
_CITED = re.compile(
    r"\s?[,;)]| (?:d[aoe]s?|d?est[ae]s?|dess[ae]|e|ou|ao?|que|c/c|anterior|acima|D[AO]S?(?= [A-Z]{2})) "
)
_CITED_DIVISION = re.compile(r"\s?[,;)]| [a-zà-ú]")


@dataclass(frozen=True, slots=True)
class Label:
    """`end` is where the wording starts. "Arts. 5º a 9º (Revogados)" runs `through` 9."""

    kind: str
    number: str
    suffix: str = ""
    end: int = 0
    through: int | None = None

    @property
    def name(self) -> str:
        return f"{self.number}-{self.suffix}" if self.suffix else self.number

    @property
    def key(self) -> str:
        """Its part of a span id."""
        return "PENA" if self.kind == "pena" else f"{_ID_PREFIX[self.kind]}-{self.name}"

    @property
    def value(self) -> int:
        return number_of(_ID_PREFIX.get(self.kind, ""), self.number) or int(not self.number.isdigit())

    def follows(self, before: "Label | None") -> bool:
        """Whether it comes right after `before`, a label of the same kind; or first, after None."""
        if before is None:
            return self.value == 1
        if self.value == before.value:
            return (len(self.suffix), self.suffix) > (len(before.suffix), before.suffix)
        return self.value == (before.through or before.value) + 1 and not self.suffix


def read_label(text: str) -> Label | None:
    if spaced := _SPACED_OUT.match(text):
        heading = _division(spaced[0].replace(" ", ""), 0)
        return heading and replace(heading, end=spaced.end())
    lead = _LEAD.match(text)
    start = lead.end() if lead else 0
    if _GONE.search(text[:60].lower()) and (label := _ranged(text, start)):
        return label
    if label := _numbered(text, start):
        return None if is_only_cited(text, label.end) else label
    # A page that capitalises by style sheet holds "capítulo iv".
    styled = _division(text.upper(), start) if len(text) < 20 else None
    alone = styled if styled and styled.end == len(text) else None
    return _division(text, start) or alone or _listed(text, start)


def is_only_cited(text: str, label_end: int) -> bool:
    return bool(_CITED.match(text, label_end))


def _ranged(text: str, start: int) -> Label | None:
    for kind, pattern in _RANGES.items():
        if match := pattern.match(text, start):
            first, last = (
                Label(kind, match[end].replace(".", "").lstrip("0")) for end in ("number", "through")
            )
            return replace(first, end=match.end(), through=last.value) if last.value > first.value else None
    return None


def _spelled(text: str, start: int) -> Label | None:
    match = _SPELLED.match(text, start)
    if not match:
        return None
    number, end = match["roman"] if match["article"] else None, match.end()
    if words := _IN_WORDS.match(flatten(match["words"] or "")):
        number, end = str(from_words(words[0])), match.start("words") + words.end()
    kind = "caput" if match["article"] else "paragrafo"
    return Label(kind, number, "", end) if number and _WORDING_STARTS.match(text, end) else None


def _numbered(text: str, start: int) -> Label | None:
    for kind, pattern in (("caput", _ARTICLE), ("paragrafo", _PARAGRAPH)):
        if match := pattern.match(text, start):
            return Label(kind, _digits(match["number"]), match["tight"] or match["loose"] or "", match.end())
    if match := _SOLE.match(text, start):
        return Label("caput" if match["article"] else "paragrafo", "UNICO", "", match.end())
    return _spelled(text, start)


def _division(text: str, start: int) -> Label | None:
    match = _DIVISION.match(text, start)
    if not match or _CITED_DIVISION.match(text, match.end()):
        return None
    kind = strip_accents(match["kind"]).lower().replace("cc", "c").replace("-", "")
    number = match["number"]
    number = number.replace("l", "I") if set(number) <= set("IVXLCl") else strip_accents(number).upper()
    return Label(kind, number, match["tight"] or "", match.end()) if kind in DIVISIONS else None


def _listed(text: str, start: int) -> Label | None:
    if match := _ALINEA.match(text, start):
        return Label("alinea", match["number"], match["tight"] or "", match.end())
    if match := _INCISO.match(text, start):
        return Label("inciso", match["number"].replace("l", "I"), match["tight"] or "", match.end())
    if match := _ITEM.match(text, start):
        return Label("item", _digits(match["number"]), "", match.end())
    if match := _PENALTY.match(text, start):
        return Label("pena", "1", "", match.end())
    return None


def _digits(printed: str) -> str:
    return str(int(re.sub(r"\D", "", printed) or "1"))
