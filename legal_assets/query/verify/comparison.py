"""Whether a quotation is what the held text says."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from legal_assets.core.text import fold
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.standing import newer_wordings, standing
from legal_assets.query.verify.quotations import Quotation
from legal_assets.references import provision_label
from legal_assets.references.spans import is_within
from legal_assets.statutes.effects import bare_text
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held

# What the writer left out or put in: "(...)", "[sic]", "(grifo nosso)", and editors' notes copied along.
_OMISSION = re.compile(
    r"[(\[]\s*(?:\.\s?){2,}[)\]]|[(\[]?…[)\]]?|\.{3,}|\[[^\]]{0,80}\]|\bomissis\b"
    r"|\((?i:grif|destaq|sic|nr|reda[çc][ãa]o|inclu[íi]d|vide|vig[êe]ncia|revogad)[^)]{0,200}\)"
)
_LABEL = re.compile(
    r"(?:^|(?<=[\n:;.]))\s{0,9}(?:(?:Art\.?|§)\s?\d[\d.]*+\s?[ºo°]?(?:-[A-Z]\b)?|Parágrafo único"
    r"|[IVXLC]{1,9}(?:-[A-Z])?\s?[-–—]|[a-z]\))|(?<=; e|;ou| ou) [IVXLC]{1,9}\s?[-–—]"
)
_WORD = re.compile(r"[^\W_ºª]+")
_ORDINAL_O = re.compile(r"(?:(?<=\d)|(?<=^n))o$")
# The share of a quotation's words, in order, from which it is taken for an attempt at the held text.
_RESEMBLES = 0.6
_FEWEST_WORDS = 4
_MARGIN = 2
_LONGEST_EXCERPT = 30


class _Words:
    """A text as words. Labels, case, accents and punctuation are the typist's, not the law's."""

    def __init__(self, text: str) -> None:
        self._text = _LABEL.sub(" ", text)
        self._found = list(_WORD.finditer(self._text))
        self.plain = [_ORDINAL_O.sub("", fold(word[0])) for word in self._found]
        self._joined = f" {' '.join(self.plain)} "

    @staticmethod
    def of(held: Sequence[Held]) -> "_Words":
        texts = (bare_text(one.chunk) if one.copy.kind == "act" else one.chunk.text for one in held)
        return _Words("\n".join(text or one.chunk.text for text, one in zip(texts, held, strict=True)))

    def __contains__(self, other: "_Words") -> bool:
        return other._joined in self._joined

    def excerpt(self, start: int, end: int) -> str:
        words = self._found[max(0, start) : min(end, start + _LONGEST_EXCERPT)]
        return " ".join(self._text[words[0].start() : words[-1].end()].split()) if words else ""


def check_quotation(library: Library, quotation: Quotation, outcomes: list[Outcome]) -> str | None:
    """A warning, unless the words are the held text's, or there is no held text to compare."""
    cited = standing(library, [one for outcome in outcomes for one in outcome.asked + outcome.parts])
    pieces = [words for piece in _OMISSION.split(quotation.text) if (words := _Words(piece)).plain]
    settled = all(outcome.status != "ambiguous" for outcome in outcomes)
    if not cited or not settled or sum(len(piece.plain) for piece in pieces) < _FEWEST_WORDS:
        return None
    around = [one for outcome in outcomes for one in outcome.around]
    former = [one for one in around + cited if one.chunk.status == "superseded"]
    others = [one for one in around if one.chunk.status != "superseded"]
    current = [newer for one in cited for newer in newer_wordings(library, [one]) or [one]]
    before = [one for one in others if one.ordinal < cited[0].ordinal]
    article = _Words.of(before + current + [one for one in others if one.ordinal >= cited[0].ordinal])
    wrong = [piece for piece in pieces if piece not in article]
    if not wrong:
        return _misplaced(pieces, current, others)
    if _is_former_wording(wrong, former):
        return "A citação difere do texto atual: reproduz uma redação anterior."
    share, written, held = _first_difference(wrong[0], article)
    if share >= _RESEMBLES:
        return f"A citação difere do texto do acervo: onde se lê “{written}”, o acervo traz “{held}”."
    # Of a decision, often only the ementa is held, and the words may be the vote's.
    decision = cited[0].chunk.decision
    if quotation.announced and not (decision and decision.relator):
        return "A citação difere do texto do acervo: não encontrei essas palavras no que foi citado."
    return None


def _is_former_wording(pieces: list[_Words], superseded: list[Held]) -> bool:
    former = _Words.of(superseded)
    return all(piece in former for piece in pieces)


def _misplaced(pieces: list[_Words], cited: list[Held], others: list[Held]) -> str | None:
    """The words are in the article, but in another of its provisions."""
    above = [one for one in others if is_within(cited[0].chunk.span_id, one.chunk.span_id)]
    own = _Words.of(above + cited)
    if any(piece in own for piece in pieces):
        return None
    longest = max(pieces, key=lambda piece: len(piece.plain))
    home = next((one.chunk for one in others if longest in _Words.of([one])), None)
    if home is None:
        return None
    label = provision_label(home.origin_provision or home.span_id)
    return f"A citação difere do dispositivo indicado: essas palavras são de {label}."


def _first_difference(piece: _Words, held: _Words) -> tuple[float, str, str]:
    """How much of the piece the held text has, and both readings where they first part."""
    quoted = piece.plain
    anchor = SequenceMatcher(None, quoted, held.plain, autojunk=False).find_longest_match()
    offset = max(0, anchor.b - anchor.a - len(quoted) // 2)
    window = held.plain[offset : anchor.b + 2 * (len(quoted) - anchor.a)]
    blocks = SequenceMatcher(None, quoted, window, autojunk=False).get_matching_blocks()
    share = sum(block.size for block in blocks) / len(quoted)
    first, second = blocks[0], blocks[min(1, len(blocks) - 1)]
    if first.a > 0:
        ours, theirs = (0, first.a + _MARGIN), (first.b - first.a, first.b + _MARGIN)
    else:
        ours = (first.size - _MARGIN, second.a + _MARGIN)
        resumes = second.b + _MARGIN if second.size else first.b + len(quoted)
        theirs = (first.b + first.size - _MARGIN, resumes)
    return share, piece.excerpt(*ours), held.excerpt(offset + theirs[0], offset + theirs[1])
