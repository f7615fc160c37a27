"""Editors' notes, such as "(Redação dada pela ...)", and what they and struck wording say of a provision."""

import re
from collections.abc import Iterator
from datetime import date

from legal_assets.core.chunk import Note, NoteKind, Status
from legal_assets.core.history import UNDATED, Noted, When
from legal_assets.core.located import CharRange
from legal_assets.portuguese.dates import YEAR, date_in, full_year
from legal_assets.references import find_acts
from legal_assets.references.ids import act_year
from legal_assets.statutes.identity.host import Host
from legal_assets.statutes.structure.labels import read_label

CHANGES = ("wording", "included", "revoked")

_BRACKETED = re.compile(r"\((?:[^()\n]|\([^()\n]{0,80}\)){2,400}\)|\[[^\[\]\n]{2,400}\]")
# The Câmara's notes name the unit first: "(Inciso acrescido pela ...)".
_UNIT = (
    r"""(?:(?:[oa]s? |est[ea] )?["“]?(?:(?:caput|art(?:igo)?|par[áa]grafo|inciso|al[íi]nea|ite[mn]|pena"""
    r"|cap[íi]tulo|se[çc][ãa]o|t[íi]tulo|dispositivo)s?\b|§)[^()\n]{0,30}?)?"
)
_KINDS: dict[NoteKind, str] = {
    "wording": rf"{_UNIT}(?:(?:nova )?reda[çc][ãa]o (?:dada|pel|d[ao] )|alterad[oa]s? pel)",
    "included": rf"{_UNIT}(?:inclu[íi]d|acrescid|acrescentad|inserid)[oa]s?,? (?:pel|dada|em|n[ao]|lei )",
    "revoked": rf"{_UNIT}(?:revogad[oa]s?|suprimid[oa]s?|revogação dada)\b(?!(?:\(a\))? "
    rf"(?:parcialmente|em parte))",
    "vetoed": r"v ?e ?t ?a ?d ?[oa] ?s?\b(?! e mantid)",
    "see": r"vide\b|ver (?:lei|decreto|art)",
    "other": (
        rf"{_UNIT}(?:renumerad|restabelecid|revigorad|vetad|revogad|declarad[oa] inconst)|"
        r"vig[êe]ncia\s?(?:\)|encerr)|"
        r"regulament(?:o|a[çc][ãa]o)\s?\)|regulamentad[oa] pel|produ[çc][ãa]o de efeito|promulga[çc][ãa]o|"
        r"partes? (?:mantid|promulgad|vetad)|convertid[oa] n|execu[çc][ãa]o suspensa|mensagem de veto|"
        r"rejeitad[oa]\s?\)|sem efic[áa]cia"
    ),
}
_ANY_KIND = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items())
_KIND = re.compile(rf"[(\[]\s?(?:{_ANY_KIND})", re.IGNORECASE)
# Assemblies and towns use no brackets. Their note has a line of its own, or follows the last full stop.
_MARK = r"(?:[^\w\s\"“”'‘’«(\[§.|]{1,3} ?|\(\*\) ?|(?i:nota|obs)\w{0,7}\.?(?: \d)? ?[-–:] ?){1,2}"
_BY_ACT = re.compile(
    r"(?i) (?:pel[ao](?:\(a\))?|por força d[ao]|através d[ao]|conforme(?: [ao])?) "
    r"(?:art|inciso|§|lei|decreto|resolu|portaria|emenda|instru|provimento|delibera|lc |ec |rdc |in )"
)
_LINE_NOTE = re.compile(rf"(?:(?P<mark>{_MARK})|(?=[A-Z§]))(?i:{_ANY_KIND})(?=.*\d).{{0,250}}(?<![:,])$")
_TRAILING_NOTE = re.compile(
    rf"(?<=[.;:] )(?:{_MARK})?(?:R|(?:Artigo|Parágrafo|Inciso|Alínea) r)evogad[oa].{{10,150}}\d\.?$"
)
# The line above an editor's quotation of what a provision used to say.
FORMER_CAPTION = re.compile(
    r"(?i)\W*(?:reda[çc](?:[ãa]o|[õo]es)|texto|dispositivos?) (?:anterior|origin|revogad[oa]s?(?=:))\w*\W*"
)
# Planalto prints these links after a provision with no brackets.
_LINKS = r"(?:Vigência(?: encerrada)?|Produção de efeitos?|Regulamento|Mensagem de veto)"
# Alone, "Vigência" may be a rubric; after a word, it is part of the sentence.
_BARE_NOTE = re.compile(
    rf"(?:(?<=  )|(?<=[.;:] )|(?<=[.;:])|^(?=Vigência e|Produção)){_LINKS}(?: {_LINKS}){{0,5}}(?=  |\s?$)"
)
LAPSED = re.compile(r"(?i)vig[êe]ncia encerrada|\(rejeitad[oa]\)|\(sem efic[áa]cia\)")
_DEFERRED = re.compile(r"(?i)[\s.()]*(?:vig[êe]ncia(?! encerrada)|produ[çc][ãa]o de efeito)")
ONLY_A_VERDICT = re.compile(r"(?i)\W*(?:(?P<revoked>revogad)|vetad)[oa]s?(?:\W*$|(?:\(a\))? pel[ao]\b)")
_FILLER = re.compile(r"[\W_]+|\b(?:e|ou|NR|AC)\b")
_MOSTLY = 0.8
_NO_HOST = Host("")


def _located(text: str) -> list[tuple[NoteKind, int, int]]:
    found = list(_unbracketed(text)) if _may_hold_note(text) else []
    if text.endswith(":") and (last := text.rfind("\n") + 1) and FORMER_CAPTION.fullmatch(text, last):
        found.append(("other", last, len(text)))
    for bracket in _BRACKETED.finditer(text) if "(" in text or "[" in text else ():
        match = _KIND.match(bracket[0])
        if match and not any(start <= bracket.start() < end for _, start, end in found):
            found.append((_kind_of(match), *bracket.span()))
    return sorted(found, key=lambda note: note[1]) if found else found


def _may_hold_note(text: str) -> bool:
    """Most paragraphs are turned away here."""
    return "evogad" in text or ((" pel" in text or " PEL" in text) and bool(_BY_ACT.search(text)))


def _kind_of(match: re.Match[str]) -> NoteKind:
    return next(kind for kind in _KINDS if match[kind])


def _unbracketed(text: str) -> Iterator[tuple[NoteKind, int, int]]:
    start = 0
    for line in text.split("\n"):
        if note := _line_note(line):
            yield _kind_of(note), start, start + len(line)
        elif "evogad" in line and (note := _TRAILING_NOTE.search(line)) and _BY_ACT.search(note[0]):
            label = read_label(line)
            if note.start() > (label.end + 3 if label else 0):
                yield "revoked", start + note.start(), start + len(line)
        start += len(line) + 1


def _line_note(line: str) -> re.Match[str] | None:
    """With no mark before it, "Artigo 2º - Revogado pela Lei ..." is the article itself."""
    note = _LINE_NOTE.match(line)
    if note is None or _kind_of(note) not in CHANGES or not _BY_ACT.search(line, 0, 120):
        return None
    return note if note["mark"] or not (read_label(line) or "(" in line[:40].replace("(a)", "")) else None


def is_note_line(line: str) -> bool:
    return _may_hold_note(line) and _line_note(line) is not None


def is_aside(note: str, text: str) -> bool:
    """In lower case and in mid-sentence, it is the legislator's own: "a Lei X (revogada pela Lei Y)"."""
    before = text[: text.rfind(note)].rstrip(" ")
    is_after_sentence = before.endswith((".", ";", ":", "\n")) and " pel" in note
    return note[0] == "(" and note[1].islower() and not is_after_sentence


def read_notes(text: str, struck: list[CharRange], host: Host = _NO_HOST) -> list[Note]:
    notes = []
    for kind, start, end in _located(text):
        words, place = text[start:end], host.cited if kind == "see" else host.changed
        acts = (place(mention, words).act_id for mention in find_acts(words))
        middle = (start + end) // 2
        notes.append(Note(kind, words, next(acts, None), any(a <= middle < b for a, b in struck)))
    return notes


def noted(text: str, start: int, end: int, host: Host = _NO_HOST) -> Noted:
    """The act that the note between these offsets names."""
    words = text[start:end]
    mention = next((host.changed(one, words) for one in find_acts(words)), None)
    years = [full_year(year) for year in re.findall(rf"(?<![\d.]){YEAR}", text[start:end])]
    year = (mention and (mention.year or act_year(mention.act_id or ""))) or max(years, default=None)
    day = date_in(text[start:end]) if mention and mention.date else None
    dated = When.on(date.fromisoformat(day)) if day else When.in_year(year) if year else UNDATED
    return Noted(mention.act_id if mention else None, dated, bool(_DEFERRED.match(text, end)))


def without_notes(text: str) -> str:
    """The text with its notes blanked out, so that offsets still hold."""
    for _, start, end in _located(text):
        text = text[:start] + " " * (end - start) + text[end:]
    if "  " in text or not text.endswith((".", ";", ":")):
        text = _BARE_NOTE.sub(_blank, text)
    # The full stop after a rubric's note is the note's.
    return text[:-1].rstrip() if text.endswith("  .") else text.rstrip()


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def is_struck(wording: str, struck: list[CharRange], label_end: int = 0) -> bool:
    """Editors often leave the label or the last full stop unstruck, so most of the wording is enough."""
    if not struck:
        return False
    start = label_end if _letters(wording[label_end:]) else 0
    total = _letters(wording[start:])
    if not total:
        return struck[0][0] == 0
    return sum(_letters(wording[max(a, start) : b]) for a, b in struck) >= _MOSTLY * total


def read_status(text: str, struck: list[CharRange], notes: list[Note], label_end: int) -> Status:
    """What a provision's own text shows. Its parent and its other wordings are weighed elsewhere."""
    wording = without_notes(text)
    live = [note.kind for note in notes if not note.struck]
    changes = [kind for kind in live if kind in CHANGES]
    # When a medida provisória lapses, what it did is undone: its repeals and its new wording alike.
    lapsed = bool(changes) and bool(LAPSED.search(text, text.rfind(_last_change(notes))))
    repealed = "revoked" in changes and not lapsed
    if is_struck(wording, struck, label_end):
        return "revoked" if repealed else "superseded"
    if verdict := ONLY_A_VERDICT.match(wording, label_end):
        return "revoked" if verdict["revoked"] else "vetoed"
    if notes and not _FILLER.sub("", wording[label_end:]):
        if "revoked" in changes:
            return "superseded" if lapsed else "revoked"
        if "vetoed" in live:
            return "vetoed"
    if lapsed:
        return "in_force" if changes[-1] == "revoked" else "superseded"
    return "revoked" if repealed and _ends_repealed(wording, text, notes) else "in_force"


def _last_change(notes: list[Note]) -> str:
    return [note.text for note in notes if note.kind in CHANGES][-1]


def _ends_repealed(wording: str, text: str, notes: list[Note]) -> bool:
    """A note in mid-sentence speaks of something else: "a Lei X (revogada pela Lei Y) ..."."""
    repeal = [note.text for note in notes if note.kind == "revoked"][-1]
    at = text.rfind(repeal)
    closes = not _FILLER.sub("", wording[at:])
    return closes and repeal == _last_change(notes) and not is_aside(repeal, text)


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))
