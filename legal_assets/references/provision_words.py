"""Reads a run such as "arts. 5º, II, e 37, § 6º" into its words. provisions.py makes ids of them."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from legal_assets.core.ids import number_of
from legal_assets.portuguese.numbers import CARDINALS, ORDINALS, digits, from_roman, to_roman
from legal_assets.references.patterns import NUMBER, NUMBER_SIGN

# Outermost first, each named as in a span id.
Level = IntEnum("Level", "ANEXO LIV TIT CAP SEC SUBSEC ART PAR INC ALI ITE")
# What ties a word to the one before: "do", "e", a comma or a space, "a" (as in "89 a 108").
Link = Literal["of", "and", "comma", "to"]
CAPUT = "caput"

_LABELS = {
    Level.ANEXO: "anexos?",
    Level.LIV: "livros?",
    Level.TIT: "titulos?",
    Level.CAP: "capitulos?",
    Level.SEC: "sec(?:ao|oes)",
    Level.SUBSEC: "subsec(?:ao|oes)",
    Level.ART: "artigos?|arts?",
    Level.PAR: "paragrafos?|parag|pars?",
    Level.INC: "incisos?|incs?",
    Level.ALI: "alineas?|letras?|al",
    Level.ITE: r"itens|item|numeros?(?= +\d\d? +da +alinea)",
}
_LABEL = (
    r"(?:(?P<sole>(?:(?:§|\bparagrafo|\bparag|\bpar|\bp)[ .]{0,3}(?:unico|un)|\bp ?\. ?u|\bpu)\b"
    r"(?:(?<=[un])\.)?)"
    r"|(?P<caput>[\" ]{0,3}\b(?:caput|cabeca)\b(?: ?\"+)?)|(?P<sign>§(?: ?§|s\b)?)|\b(?:"
    + "|".join(f"(?P<{level.name}>{spelling})" for level, spelling in _LABELS.items())
    + r")(?![a-z]))"
)
LABEL = re.compile(rf"(?=[§acilpst]){_LABEL}")
_LABEL_HERE = re.compile(_LABEL)
_AFTER_LABEL = re.compile(rf"(?: ?\.)?º? *+(?:{NUMBER_SIGN} *+)?")
_OLD_INCISO = re.compile(rf"{NUMBER_SIGN} *+")

# "337-E", and "337 - E do", but not the dash in "Art. 5º - A lei ...".
_LETTERS = (
    r"(?P<letters>(?:-[a-z]\b){1,3}| -[a-z]\b(?! [a-z]{3})| ?- ?[a-z](?= ?[,;)]| +d[ao] | +e | *$)"
    r"|[a-np-z]\b(?<=\d.))?"
)
_ARABIC = re.compile(
    rf"(?:(?P<value>{NUMBER})(?: ?\.? ?º|\.?o\b| o(?= ?,| d[ao] ))?"
    rf"|(?P<word>{'|'.join(word for word in ORDINALS if word.endswith('o'))}|unico)\b){_LETTERS}"
)
# "I-V" is a range: no inciso has had so many put after it.
_ROMAN = re.compile(
    rf"(?P<quote>\"+ ?)?(?P<value>[ivxlc]{{1,9}})\b(?:(?=-[vx]\b)|{_LETTERS})(?(quote)(?: ?\"+)?)"
)
_LETTER = re.compile(r"(?P<quote>\"+ ?)?(?P<value>[a-z])\b(?(quote)(?: ?\"+)?)")

_COUNT = rf"(?:\d\d?(?: ?\([a-z ]+\))?|(?:{'|'.join(CARDINALS)}|diversas|varias|inumeras)(?: +e +[a-z]+)?)"
_AT_LEAST = r"(?:(?:ao|pelo) +menos|no +minimo|mais +de|cerca +de)"
_LABEL_WORD = r"(?:caput|incisos?|paragrafo|alineas?)\b"
_ASIDE = re.compile(
    r"[ ,]*+(?:e +(?:seguintes|segs?|ss)\b(?: ?\.)?|in +fine|(?:primeira|segunda|ultima|[12]ª) +parte"
    r"|parte +(?:final|inicial)|(?:primeira|segunda|terceira|quarta|ultima|\dª) +(?:figura|hipotese)"
    # An indictment says how often and in what form the offence was committed.
    rf"|(?:{_AT_LEAST} +)?(?:por +)?(?:{_AT_LEAST} +)?(?:{_COUNT} +vez(?:es)?|\d\d? ?x)\b(?: +cada)?"
    r"|em +(?:continuidade +delitiva|concurso +(?:material|formal)(?: +(?:im)?proprio)?)"
    r"|na +(?:forma|modalidade) +(?:tentada|consumada|continuada|culposa|dolosa)"
    r"|(?:e|com) +(?:(?:os|todos +os) +)?(?:seus? +|respectivos? +)?(?:paragrafos|incisos|alineas|§§)"
    rf"(?= *[,;.]| +d[aeo])|\((?!{_LABEL_WORD})(?:[a-z -]{{1,60}}|(?:por +)?\d\d? ?(?:x|vezes)"
    r"|fatos? [\d e,]{1,12}|\d\d?º fato)\)(?= ?,| d[ao] | e | c/c| n/f)| ?- ?(?=caput)"
    r"|(?<=[, ][a-z])\)(?=,? d[ao] (?:cf|const|lei|dec|cod|c[a-z]{1,2}\b))"
    r"|e +o +anexo(?= +d[ao] )|(?<=[º\d])\.(?=,| d[ao] (?:lei|dec|cod|const|c[a-z]{1,2}\b)))"
)
_LINK = re.compile(
    r"[ ,;]*+(?:(?P<and>e/ou|e|ou|c ?/ ?c(?: ?\.)?|c\. ?c\.?|cc\.?(?= +(?:os? +)?art)"
    r"|(?:combinad|cumulad|conjugad)[ao]s? +com|comb\. +com|(?:bem|assim) +como"
    r"|(?:est[ea] +)?(?:na +forma|n ?[/.] ?f\.?)"
    # Without "ambos", "o art. 5º, nos termos do art. 71 do CP" may be of two acts.
    r"|nos +(?:termos|moldes)(?=.{8,60}?\b(?:ambos|todos) +d[ao] ))"
    r"(?![a-z]) *+"
    r"|(?P<to>aos?|a|ate|usque)\b *+)?"
    r"(?:(?:ambos|todos) +)?(?:(?P<of>d[ao]s?) +|(?P<the>n?os?|n?as?|em|com +os?) +)?"
    r"(?:(?P<its>seus?|suas?|respectiv[ao]s?) +|(?:referido|citado|mencionado|mesmo) +)?"
)
_DASH = re.compile(r" ?- ?|/")
_DASHED_INCISO = re.compile(r"-[ivxl]{2,}\b")
_OPENS_PARTS = re.compile(r" ?\((?:(?:em +especial|especialmente|notadamente|sobretudo|n?os?|seus?) +){0,3}")
# What follows the letter or number of a list's item: "c) o regime", "2. a procedência", "II - a multa".
_ITEM_GOES_ON = re.compile(
    r"(?P<bracket>(?:\.\d\d?)* ?\))(?: *-)? *(?=[a-z\"])|(?:\.\d\d?)*(?:\.| ?-) +(?=[a-z\"])"
)
_OF = re.compile(r"d[ao]s? ")
_COMMAS = re.compile(r"[ ,;]*+")
# With no label, a value counts only when what follows could go on with a reference.
_MAY_FOLLOW = re.compile(
    r" *+(?:$|[;:()|\]§\"]|[,.](?!\d)|(?<! )-[ivxl\d]"
    r"|(?:e|ou|a|ao|ate|d[ao]s?|dest[ae]|dess[ae]|c/c|ambos|todos|caput|inc|incisos?"
    r"|respectivamente|n/f|por +\w+ +vezes|alineas?|paragrafo|lei|codigo"
    r"|cf|cp|cpc|cpp|cc|cdc|clt|ctn|item|[ivx]+|[a-z])\b)"
)
_OF_AN_ACT = re.compile(r" ?, ?(?:\d\d?, )?d[ao] |(?: d[ao])? *$")
_LONGEST_RUN = 400


@dataclass(slots=True)
class Word:
    """One value with its level: the "II" of "incisos I e II"."""

    level: Level
    value: str
    start: int
    end: int
    link: Link = "comma"
    labelled: bool = True
    plural: bool = False
    # "o § 1º": a phrase of its own, which may go with the article that follows.
    definite: bool = False
    # "e seus incisos I e II": it hangs from the word before, whatever follows.
    possessed: bool = False


def read_words(text: str, flat: str, position: int, articles_go_on: bool = False) -> tuple[list[Word], int]:
    """The words from `position` on and where they end. A list of articles that goes on needs no label."""
    first = _value(flat, position, Level.ART) if articles_go_on else _labelled(flat, position)
    if first is None:
        return [], position
    first.plural |= articles_go_on
    words = [first]
    end = first.end
    while True:
        end = _read_bracket(text, flat, end, words)
        while aside := _ASIDE.match(flat, end):
            end = aside.end()
        word = _next_word(text, flat, end, words) if len(words) < _LONGEST_RUN else None
        if word is None:
            return words, end
        words.append(word)
        end = word.end


def _read_bracket(text: str, flat: str, position: int, words: list[Word]) -> int:
    """Adds the parts in "art. 12 (caput e § 3º)", if it holds nothing else, and says where it ends."""
    opens = _OPENS_PARTS.match(flat, position)
    word = opens and _labelled(flat, opens.end())
    if not word or not Level.ART <= words[-1].level < word.level:
        return position
    inside: list[Word] = []
    while word and word.level > Level.ART and len(inside) < _LONGEST_RUN:
        inside.append(word)
        if flat.startswith(")", word.end):
            words += inside
            return word.end + 1
        word = _next_word(text, flat, word.end, [*words, *inside])
    return position


def _range_end(flat: str, position: int, last: Word) -> Word | None:
    """The "18" of "arts. 15-18". After a singular label, only a dash with no spaces makes a range."""
    dash = _DASH.match(flat, position)
    if (
        dash is None
        or last.link == "to"
        or last.value in (CAPUT, "UNICO")
        or not (last.plural or dash[0] == "-")
    ):
        return None
    word = _value(flat, dash.end(), last.level)
    if word is None or word.value == "UNICO" or not _MAY_FOLLOW.match(flat, word.end):
        return None
    low, high = (number_of(one.level.name, one.value.partition("-")[0]) for one in (last, word))
    word.link, word.labelled, word.plural = "to", False, last.plural
    return word if low < high else None


def _opens_an_item(text: str, flat: str, after: int, word: Word) -> bool:
    """Whether it is the label of a list's next item, and no part of the citation that closed the last."""
    goes_on = _ITEM_GOES_ON.match(flat, word.end)
    if goes_on is None:
        return False
    gap = text[after : word.start]
    is_apart = ";" in gap or gap == "\n"
    if goes_on["bracket"]:
        before = flat[max(0, word.start - 300) : word.start]
        closes_a_bracket = before.rfind("(") > before.rfind(")")
        return (is_apart and "\n" in gap) or not (
            closes_a_bracket or (_OF.match(flat, goes_on.end()) and not is_apart)
        )
    return (is_apart or "\n" in gap) and (
        text[goes_on.end()].islower() or (is_apart and ("\n" in gap or "-" in goes_on[0]))
    )


def _next_word(text: str, flat: str, position: int, words: list[Word]) -> Word | None:
    word = _range_end(flat, position, words[-1]) or _linked_word(text, flat, position, words)
    if word is None and words[-1].level is Level.ART and _DASHED_INCISO.match(flat, position):
        word = _unlabelled(text, flat, position + 1, words, "comma")
    return None if word and not word.labelled and _opens_an_item(text, flat, position, word) else word


def _linked_word(text: str, flat: str, position: int, words: list[Word]) -> Word | None:
    link = _LINK.match(flat, position)
    assert link is not None  # Every part of the pattern is optional.
    word = _labelled(flat, link.end())
    if word is None and not link["of"] and link.end() > position:
        word = _unlabelled(text, flat, link.end(), words, _link_kind(link))
    if word:
        word.link, word.definite = _link_kind(link), bool(link["the"] or link["to"])
        word.possessed = bool(link["its"])
    if word is None or ("," in link[0] and word.link == "to"):
        # The "a" or "e" that looked like a conjunction is an alínea: "art. 102, III, a, da Constituição".
        commas = _COMMAS.match(flat, position)
        if commas and commas[0] and word is None:
            return _unlabelled(text, flat, commas.end(), words, "comma")
        if word and not word.labelled:
            return None
    return word


def _link_kind(link: re.Match[str]) -> Link:
    if link["and"] or ";" in link[0]:
        return "and"
    return "to" if link["to"] else "of" if link["of"] else "comma"


def _labelled(flat: str, position: int) -> Word | None:
    label = _LABEL_HERE.match(flat, position)
    if label is None:
        return None
    if label["sole"] or label["caput"]:
        return Word(Level.PAR, "UNICO" if label["sole"] else CAPUT, position, label.end())
    level = Level.PAR if label["sign"] else Level[str(label.lastgroup)]
    gap = _AFTER_LABEL.match(flat, label.end())
    assert gap is not None  # Every part of the pattern is optional.
    word = _value(flat, gap.end(), level)
    if word is None and level is Level.ITE:
        word = _value(flat, gap.end(), Level.INC)  # Older acts call an inciso an "item".
    if word:
        word.start, word.plural = position, label[0].endswith("s") or label[0].count("§") > 1
    return word


def _value(flat: str, position: int, level: Level) -> Word | None:
    if level is Level.ALI:
        letter = _LETTER.match(flat, position)
        return Word(level, letter["value"], position, letter.end()) if letter else None
    numbered_in_roman = level < Level.ART or level is Level.INC
    if found := _ARABIC.match(flat, position):
        if found["word"] == "unico":
            return Word(level, "UNICO", position, found.end())
        number = ORDINALS[found["word"]] if found["word"] else int(digits(found["value"]))
        if not 0 < number < (400 if numbered_in_roman else 10_000):
            return None
        value = to_roman(number) if numbered_in_roman else str(number)
    elif numbered_in_roman and (found := _ROMAN.match(flat, position)):
        value = found["value"].upper()
        if value != to_roman(from_roman(value)):
            return None
    else:
        return None
    letters = "".join(f"-{letter.upper()}" for letter in found["letters"] or "" if letter.isalpha())
    return Word(level, value + letters, position, found.end())


def _unlabelled(text: str, flat: str, position: int, words: list[Word], link: Link) -> Word | None:
    last = words[-1]
    if last.level < Level.ART:
        word = _value(flat, position, last.level)
    elif flat[position : position + 1].isdecimal():
        word = _bare_number(flat, position, words, link)
    elif sign := _OLD_INCISO.match(flat, position):
        word = _value(flat, sign.end(), Level.ITE if last.level is Level.ALI else Level.INC)
    else:
        word = _bare_letters(text, flat, position, last, link)
    if word is None or not _MAY_FOLLOW.match(flat, word.end):
        return None
    word.labelled, word.plural = False, word.level is last.level and last.plural
    return word


def _bare_number(flat: str, position: int, words: list[Word], link: Link) -> Word | None:
    word = _value(flat, position, Level.ART)
    if word is None:
        return None
    last, number = words[-1], _number(word.value)
    if last.level is Level.ITE and number < 30:
        word.level = Level.ITE
    elif last.level is Level.ALI and number < 20 and link == "comma" and flat[word.end - 1].isdecimal():
        word.level = Level.ART if _lists_articles(words) else Level.ITE
    elif last.level is Level.INC and flat[last.end - 1].isdecimal():
        return _value(flat, position, Level.INC)
    elif _is_another_paragraph(flat, words, word, link) or _is_paragraph_of_next(flat, words, word):
        word.level = Level.PAR
    elif link == "comma" and not _lists_articles(words) and not _MAY_END_A_LIST.match(flat, word.end):
        return None
    return word


_MAY_END_A_LIST = re.compile(r"[ ,]*+(?:e|d[ao]s?|§|inc|[ivx]+\b|caput|\d)")


def _is_another_paragraph(flat: str, words: list[Word], word: Word, link: Link) -> bool:
    """ "§§ 3º e 4º" goes on with paragraphs; "arts. 20, § 3º, e 21" and "§§ 3º e 4º, e 21" do not."""
    paragraphs = [one for one in words if one.level <= Level.PAR]
    if not paragraphs or paragraphs[-1].level is not Level.PAR or not paragraphs[-1].value[0].isdecimal():
        return False
    last = paragraphs[-1]
    step = _number(word.value) - _number(last.value)
    after_comma = "," in flat[words[-1].end : word.start]
    if step < 0 or (last.link == "and" and not last.labelled and after_comma and step > 3):
        return False
    if last.plural or link == "to":
        return step < 25
    return step < 10 and not (_lists_articles(words) and after_comma)


def _is_paragraph_of_next(flat: str, words: list[Word], word: Word) -> bool:
    """The "2º" of "§§ 1º do art. 5º e 2º do art. 6º"."""
    return words[-1].link == "of" and flat.startswith(" do art", word.end)


def _lists_articles(words: list[Word]) -> bool:
    return any(word.level is Level.ART and word.plural for word in words)


def _number(value: str) -> int:
    return int(value.partition("-")[0])


def _bare_letters(text: str, flat: str, position: int, last: Word, link: Link) -> Word | None:
    letter = _LETTER.match(flat, position)
    roman = _value(flat, position, Level.INC) if _ROMAN.match(flat, position) else None
    if letter is None:
        # No article has a hundred incisos: "CC" is the Código Civil.
        return None if flat.startswith("c", position) else roman
    written = text[letter.start("value")]
    in_lower_case = written.islower() and not text[last.start : last.end].islower()
    if (
        roman
        and written in "IVXLivxl"
        and not (last.level >= Level.INC and (in_lower_case or (written == "l" and link == "comma")))
    ):
        goes_on_with_alineas = last.level is Level.ALI and (written.islower() or letter["quote"])
        narrows_inciso = last.level is Level.INC and letter["quote"] and link == "comma"
        if not (goes_on_with_alineas or narrows_inciso):
            return roman
    if letter["quote"]:
        is_alinea = True
    elif last.level is Level.ALI:
        is_alinea = written not in "oO" and (written not in "eE" or link != "comma")
    elif written in "eEoO":
        is_alinea = last.level is Level.INC and bool(_OF_AN_ACT.match(flat, letter.end()))
    else:
        is_alinea = link == "comma" and flat[letter.end() : letter.end() + 1] not in (".", "/")
    return _value(flat, position, Level.ALI) if is_alinea else None
