"""Whether a quotation is what the held text says."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal

from legal_assets.core.held import Held
from legal_assets.portuguese.dates import day
from legal_assets.query.lookup.outcome import Outcome, above, reading_turn
from legal_assets.query.standing import act_on_day, amending_text, with_standing
from legal_assets.query.verify.words import HeldWords, Piece
from legal_assets.references import provision_label
from legal_assets.storage.library import Library
from legal_assets.timeline.facts import provision_of

QuotationStatus = Literal["confirmed", "different", "not_checked"]

# The share of a quotation's words, in order, from which it is taken for an attempt at the held text.
_RESEMBLES = 0.6
_DIFFERS = "A citação difere do texto do acervo"


@dataclass(frozen=True, slots=True)
class Verdict:
    status: QuotationStatus
    reason: str
    # The words are the held text's, or nearly: then it matters little how the sentence brings them in.
    resembles: bool = False
    # The chunk in which they begin, and their offsets in a decision's text.
    found: tuple[Held, int, int] | None = None


def unchecked(why: str, found: tuple[Held, int, int] | None = None) -> Verdict:
    return Verdict("not_checked", f"Citação não conferida: {why}.", found is not None, found)


class Source:
    """What one reference leads to, read once however many quotations are given to it."""

    def __init__(self, library: Library, outcomes: list[Outcome], whole: bool) -> None:
        """`whole` is for a reference to a document, as against some of its provisions."""
        self._library, self._outcomes, self._whole = library, outcomes, whole

    def compare(self, pieces: list[Piece], denied: bool = False) -> Verdict:
        if any(outcome.status == "ambiguous" for outcome in self._outcomes):
            return unchecked("a referência é ambígua")
        if not any(outcome.asked for outcome in self._outcomes):
            return unchecked("o acervo não tem o texto citado")
        if not pieces:
            return unchecked("não há palavras a comparar")
        for text in self._texts:
            if len(places := text.find(pieces, denied)) == len(pieces):
                return self._found(text, places)
        article = self._article
        if len(places := article.find(pieces, denied)) == len(pieces):
            return self._in_article(places)
        for which, text in self._other_wordings:
            if len(text.find(pieces, denied)) == len(pieces) and not any(
                map(self._is_unsettled, self._current)
            ):
                return Verdict(
                    "different", f"A citação difere do texto {self._when}: reproduz uma {which}.", True
                )
        return self._missing(pieces[len(places)], len(pieces) == 1)

    def _found(self, text: HeldWords, places: list[range]) -> Verdict:
        held, start, _ = text.place(places[0].start)
        found = held, start, text.place(places[-1][-1])[2]
        if self._outcomes[0].substitute:
            return unchecked("as palavras são de outra decisão do mesmo processo", found)
        if held.chunk.decision and held.chunk.decision.second_hand:
            return unchecked("as palavras constam apenas de uma transcrição de segunda mão", found)
        if held.copy.kind == "act" and held.chunk.status == "not_yet":
            reason = f"A citação difere do texto {self._when}: essas palavras ainda não estavam em vigor."
            return (
                Verdict("different", reason, True, found)
                if self._library.view.is_past
                else unchecked("o texto ainda não está em vigor", found)
            )
        if self._is_unsettled(held):
            return unchecked("as palavras são do acervo, mas ele não diz se valiam nessa data", found)
        cuts = ", fora os cortes e acréscimos assinalados" if len(places) > 1 else ""
        return Verdict("confirmed", f"As palavras são as do texto do acervo{cuts}.", True, found)

    def _is_unsettled(self, held: Held) -> bool:
        return held.validity.place is not None and held.chunk.status == "unknown" and bool(held.warnings)

    @property
    def _when(self) -> str:
        view = self._library.view
        return "atual" if view.day == date.today() else f"vigente em {day(view.day.isoformat())}"

    def _in_article(self, places: list[range]) -> Verdict:
        """A quotation may run on into the neighbouring provisions, but not lie wholly in them."""
        homes = [self._article.place(word)[0] for place in places for word in place]
        cited = {one.key for one in self._current}
        if any(one.key in cited for one in homes):
            return self._found(self._article, places)
        label = provision_label(homes[-1].place)
        return Verdict(
            "different", f"A citação difere do dispositivo indicado: essas palavras são de {label}."
        )

    def _missing(self, piece: Piece, alone: bool) -> Verdict:
        words = piece.unlabelled
        share, written, held = self._article.difference(words)
        # Of two words, one is all that can agree.
        resembles = share >= _RESEMBLES or (alone and len(words.plain) == 2 and share > 0)
        readings = f"onde se lê “{written}”, o acervo traz “{held}”"
        if self._outcomes[0].substitute:
            return unchecked("o acervo só tem outra decisão do mesmo processo")
        if any(map(self._is_unsettled, self._current)):
            return unchecked("as palavras não batem, mas o acervo não diz qual redação valia nessa data")
        if any(one.masked or one.copy.scanned for one in self._current):
            detail = f"; {readings}" if resembles else ""
            return unchecked(f"as palavras não batem, mas a cópia foi mascarada ou lida por OCR{detail}")
        if self._article.find([piece], denied=False):
            return Verdict("different", f"{_DIFFERS}: os trechos estão em outra ordem.", True)
        if resembles:
            return Verdict("different", f"{_DIFFERS}: {readings}.", True)
        if gap := self._gap():
            return unchecked(f"não encontrei essas palavras, mas {gap}")
        return Verdict("different", f"{_DIFFERS}: não encontrei essas palavras no que foi citado.")

    def _gap(self) -> str | None:
        """Why words that are not held may still be in what was cited."""
        first = self._current[0]
        sections = {one.chunk.device_type for one in self._current}
        if first.chunk.decision and sections != {"tese"} and "inteiro_teor" not in sections:
            return "o acervo só tem a ementa, e elas podem ser do voto"
        if first.chunk.decision and first.chunk.status == "unknown":
            return "o acervo não tem a tese firmada"
        lacks_act = first.chunk.structure.quoted and not self._library.documents(
            [first.chunk.origin_reference or ""]
        )
        partial = lacks_act or (self._whole and first.copy.edition in ("fragment", "erratum"))
        if partial or not all(outcome.asked for outcome in self._outcomes):
            return "o acervo só tem parte do que foi citado"
        return None

    @cached_property
    def _cited(self) -> list[Held]:
        if self._whole:
            return act_on_day(self._library, self._outcomes[0].asked[0].copy)
        held = [one for outcome in self._outcomes for one in outcome.asked + outcome.parts]
        return with_standing(self._library, held)

    @cached_property
    def _current(self) -> list[Held]:
        """Each provision as it read on the day. A repealed one counts only when cited by itself."""
        asked = {one.key for outcome in self._outcomes for one in outcome.asked}
        first = self._cited[0]
        ordered = (
            self._cited if self._whole else sorted(self._cited, key=lambda one: reading_turn(one, first))
        )
        dead = {"superseded", "revoked", "not_yet"} - {first.chunk.status}
        return [
            one
            for one in ordered
            if one.chunk.status not in dead or one.key in asked or self._is_its_quotation(one)
        ]

    def _is_its_quotation(self, held: Held) -> bool:
        """An amending act goes on saying what it said, whatever became of the text in the other act."""
        first = self._cited[0]
        return held.chunk.structure.quoted and not first.chunk.structure.quoted and held.copy == first.copy

    @cached_property
    def _around(self) -> list[Held]:
        cited = {one.key for one in self._cited}
        around = {one.key: one for outcome in self._outcomes for one in outcome.around}
        return [one for key, one in around.items() if key not in cited]

    @cached_property
    def _texts(self) -> list[HeldWords]:
        """The cited text under its lead-ins, and any other decision that the citation fits as well."""
        alike = [HeldWords(act_on_day(self._library, one.copy)) for one in self._outcomes[0].alike]
        return [HeldWords(above(self._cited[0], self._others) + self._current), *alike]

    @cached_property
    def _others(self) -> list[Held]:
        """The rest of the article. Where it has a history, what is not judged is some other wording."""
        is_dated = self._cited[0].validity.place is not None
        others = (one for one in self._around if one.judged or not is_dated or one.chunk.structure.quoted)
        return [one for one in others if one.chunk.status not in ("superseded", "not_yet")]

    @cached_property
    def _article(self) -> HeldWords:
        if not self._others:
            return self._texts[0]
        return HeldWords(
            sorted(self._others + self._current, key=lambda one: reading_turn(one, self._cited[0]))
        )

    @cached_property
    def _other_wordings(self) -> list[tuple[str, HeldWords]]:
        first = self._cited[0]
        every = self._around + self._cited + (self._library.text_of(first.copy) if self._whole else [])
        if first.validity.place and not self._whole:
            every += amending_text(self._library, (provision_of(first) or ("",))[0], first.place.article)
        judged = with_standing(self._library, {one.key: one for one in reversed(every)}.values())
        judged.sort(key=lambda one: (one.copy.version, one.ordinal))
        former = [one for one in judged if one.chunk.status in ("superseded", "revoked")]
        later = [one for one in judged if one.chunk.status == "not_yet"]
        up_to_the_day = [one for one in judged if one.chunk.status != "not_yet"]
        texts = [
            ("anterior", former),
            ("posterior", later),
            ("anterior", former and up_to_the_day),
            ("posterior", later and judged),
        ]
        return [(f"redação {which}", HeldWords(text)) for which, text in texts if text]
