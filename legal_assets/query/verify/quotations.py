"""Which quotation goes with which reference, and whether it is what the held text says."""

import re
from bisect import bisect_left
from difflib import SequenceMatcher
from typing import NamedTuple

from legal_assets.core.text import fold
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.references import Reference, provision_label
from legal_assets.statutes.effects.wording import bare_text
from legal_assets.storage.records import Held

_QUOTED = re.compile(r"“([^“”]{20,6000})”|(?<!\w)\"(?=\S)([^\"]{20,6000})\"(?!\w)|«([^«»]{20,6000})»")
# A law is often set off as a block of its own, with no marks.
_BLOCK = re.compile(r":\s*\n\s*((?:Art\.|§|Parágrafo único)[^\n]{20,3000})")
_INTRODUCES = re.compile(
    r":\s*$|\b(?:verbis|dispoe|disp\w+ que|preve|estabelece|determina|diz|reza|preceitua|prescreve|estatui|enuncia"
    r"|assegura|garante|segundo [ao] qual|teor|redacao)\b"
)
_SENTENCE_END = re.compile(r"[a-zà-ú)]{2}[.!?]\s+[A-ZÀ-Ú]")
_SOURCE_FOLLOWS = re.compile(
    r"[\s.,]*(?:\(|[-–—]|conforme|nos termos d[ao]|cf\.)\s*(?:[ao] )?(?:[A-Z]{3,5}, )?"
)
_OMISSION = re.compile(
    r"[(\[]\s*(?:\.\s?){2,}[)\]]|[(\[]?…[)\]]?|\.{3,}|\[[^\]]{0,80}\]|\((?i:grif|destaq|omissis)[^)]*\)"
)
_LABELS = re.compile(
    r"(?:^|(?<=[\n:;.]))\s*(?:e\s+|ou\s+)?(?:(?:Art\.?|§)\s*\d[\d.]*\s?[ºo°]?(?:-[A-Z]\b)?|Parágrafo único|[IVXLC]+(?:-[A-Z])?\s?[-–—]|[a-z]\))"
)
_WORD = re.compile(r"[^\W_ºª]+")
_REACH = 160
# The share of a quotation's words, in order, from which it is taken for an attempt at the held text.
_RESEMBLES = 0.6
_FEWEST_WORDS = 4


class Quotation(NamedTuple):
    text: str
    # The words round it say that it is the reference's text. Otherwise only resemblance tells.
    announced: bool


def quotations_of(text: str, references: list[Reference]) -> dict[int, Quotation]:
    """By the start of the reference that each is given as coming from."""
    starts = [reference.start for reference in references]
    found: dict[int, Quotation] = {}
    for quoted in [*_QUOTED.finditer(text), *_BLOCK.finditer(text)]:
        inside = quoted[quoted.lastindex or 0]
        after = bisect_left(starts, quoted.end())
        before = bisect_left(starts, quoted.start()) - 1
        gap = text[references[before].end : quoted.start() + 1].rstrip('“"«') if before >= 0 else None
        if after < len(starts) and _SOURCE_FOLLOWS.fullmatch(text, quoted.end(), starts[after]):
            found.setdefault(starts[after], Quotation(inside, announced=False))
        if gap is not None and len(gap) <= _REACH and not _SENTENCE_END.search(gap):
            found.setdefault(starts[before], Quotation(inside, bool(_INTRODUCES.search(fold(gap)))))
    return found


def check_quotation(quotation: Quotation, outcomes: list[Outcome]) -> str | None:
    """A warning, unless the words are the held text's, or there is no held text to compare."""
    cited = [one for outcome in outcomes for one in outcome.asked + outcome.parts]
    pieces = [words for piece in _OMISSION.split(quotation.text) if (words := _words(piece))]
    if not cited or sum(map(len, pieces)) < _FEWEST_WORDS:
        return None
    around = [one for outcome in outcomes for one in outcome.around]
    live = sorted(
        cited + [one for one in around if one.chunk.status != "superseded"], key=lambda one: one.ordinal
    )
    held_words = _held_words(live)
    wrong = [piece for piece in pieces if not _contains(held_words, piece)]
    if not wrong:
        return _misplaced(pieces, cited, around)
    former = _held_words([one for one in around if one.chunk.status == "superseded"])
    if all(_contains(former, piece) for piece in wrong):
        return "A citação reproduz uma redação anterior, que já não vale."
    share, written, held = _first_difference(wrong[0], held_words)
    if share >= _RESEMBLES:
        return f"A citação difere do texto do acervo: onde se lê “{written}”, o acervo traz “{held}”."
    # Of a decision, often only the ementa is held, and the words may be the vote's.
    if quotation.announced and not (cited[0].chunk.decision and cited[0].chunk.decision.relator):
        return "A citação difere do texto do acervo: não encontrei essas palavras no que foi citado."
    return None


def _misplaced(pieces: list[list[str]], cited: list[Held], around: list[Held]) -> str | None:
    """The words are in the article, but in another of its provisions."""
    longest = max(pieces, key=len)
    above = [one for one in around if cited[0].chunk.span_id.startswith(f"{one.chunk.span_id}#")]
    if any(_contains(_held_words(above + cited), piece) for piece in pieces):
        return None
    home = next((one for one in around if _contains(_held_words([one]), longest)), None)
    if home is None:
        return None
    label = provision_label(home.chunk.origin_provision or home.chunk.span_id)
    return f"A citação difere do dispositivo indicado: essas palavras são de {label}."


def _words(text: str) -> list[str]:
    return _WORD.findall(_LABELS.sub(" ", text))


def _held_words(held: list[Held]) -> list[str]:
    texts = (
        bare_text(one.chunk) or one.chunk.text if one.copy.kind == "act" else one.chunk.text for one in held
    )
    return _words("\n".join(texts))


def _plain(words: list[str]) -> list[str]:
    """Case, accents and the way an ordinal is printed are the typist's, not the law's."""
    return [re.sub(r"(?<=\d)o$|(?<=^n)o$", "", fold(word)) for word in words]


def _contains(held: list[str], piece: list[str]) -> bool:
    return f" {' '.join(_plain(piece))} " in f" {' '.join(_plain(held))} "


def _first_difference(piece: list[str], held: list[str]) -> tuple[float, str, str]:
    """How much of the piece the held text has, and both readings where they first part."""
    quoted, source = _plain(piece), _plain(held)
    anchor = SequenceMatcher(None, quoted, source, autojunk=False).find_longest_match()
    start = max(0, anchor.b - anchor.a - len(quoted) // 2)
    window = slice(start, anchor.b + 2 * (len(quoted) - anchor.a))
    blocks = SequenceMatcher(None, quoted, source[window], autojunk=False).get_matching_blocks()
    share = sum(block.size for block in blocks) / len(quoted)
    first, second = blocks[0], blocks[min(1, len(blocks) - 1)]
    if first.a > 0:
        at, held_at, until, held_until = 0, max(0, first.b - first.a), first.a, first.b
    else:
        at, held_at = first.size, first.b + first.size
        until, held_until = second.a, second.b if second.size else held_at + second.a - at
    margin = min(2, at)
    written = piece[at - margin : until + 2]
    return share, " ".join(written), " ".join(held[window][held_at - margin : held_until + 2])
