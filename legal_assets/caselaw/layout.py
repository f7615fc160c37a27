"""Which sentence of a decision is what, and above all which are the court's own words."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal

from legal_assets.caselaw.record import Record
from legal_assets.core.located import CharRange
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.sentences import is_shouted, sentences, without_item_number

Role = Literal["caption", "header", "report", "reasoning", "thesis", "quoted", "ruling", "references"]
Section = Literal["ementa", "acordao", "tese", "inteiro_teor", "legislacao", "precedentes"]

# The headings of the CNJ's standard ementa (Recomendação 154/2024).
_EMENTA_HEADINGS: tuple[tuple[re.Pattern[str], Role], ...] = (
    (re.compile(r"(?:casos?|hipotese) em exame|quest(?:ao|oes) em discussao"), "report"),
    (re.compile(r"razo(?:es)? de decidir|dispositivo(?: e teses?)?\b(?!s)"), "reasoning"),
    (re.compile(r"teses? (?:de julgamento|juridicas?|firmadas?|fixadas?)(?: firmadas?)?:"), "thesis"),
    (
        re.compile(r"[_ ]*(?:(?:dispositivos?|legislacao)(?: \w+){0,2}|jurisprudencias?(?: \w+)?) citad"),
        "references",
    ),
)
_FIRST_ITEM = re.compile(r"(?:0?1|I)(?:\.| ?[-–)]) ?\D|[-–] ")
_OWN_EMENTA = re.compile(r"(?<![:\"“] )(?:\bE ?M ?E ?N ?T ?A\b|(?<=\n)Ementa(?=[:\n])):?\s*")
_AFTER_EMENTA = re.compile(
    r"(?:(?<=[.\n] )|(?<=\n))(?:DECISÃO(?= [A-ZÀ-Ý\d][a-zà-ÿ. ]|\n)"
    r"|A ?C ?[ÓO] ?R ?D ?[ÃA] ?O:?\s+(?:V|A[Cc]|Decide)"
    r"|Acórdão\n|RELATÓRIO\b)"
)
_ACORDAO = re.compile(r"(?m)^A ?C ?Ó ?R ?D ?Ã ?O$")
_NARRATION = re.compile(r"\b(?:trata|cuida)m?-se\b|\bvistos\b|\bem analise\b")
_CAPTION_LIMIT = 2500
_REPORT_END = re.compile(
    r"\b(?:e o (?:\w+ ){0,2}relat(?:orio|o)\b|(?:fundamento e |passo a )?decid(?:o|ir)[.:]"
    r"|relatorio dispensado"
    r"|dispensado o relatorio|brevemente relatado|e a sintese)"
)
_RULING_START = re.compile(
    r"(?:[a-z\d]{1,4} ?[-.)] )?(?:(?:ante|diante|em face|em vista|a vista|em razao|por|face|pel|d|isso|isto)"
    r" ?(?:de |a)?(?:tod[oa] |tudo )?(?:d?o )?(?:quanto |acima )?(?:exposto|posto)|posto is[st]o|ex positis)"
)
_PANEL_RULING = re.compile(
    r"\bacordam\b|\bacorda,? (?:em turma|[ao] )|\bdecide a \w+ turma|\bdecidiu,? por\b"
)
_SINGLE_RULING = re.compile(
    r"\b(?:julgo|julgam? ?-se|homologo|nego|dou(?:-lhes?)? (?:\w+ )?provimento|conheco|denego"
    r"|concedo a (?:ordem|seguranca)"
    r"|(?:rejeito|acolho)[^.]{0,30} (?:embargos|recurso|pedidos?)\b|extingo|declaro extint)"
)
_ORDERS = re.compile(r"\b(?:(?:in)?defiro|determino|(?:in)?admito|reconsidero|declaro|torno)\b")
_RULING_SENTENCES = 4

_CITATION_END = re.compile(
    r"\b(?:relatora?\b|rel\.)[^\n]{0,260}?\b(?:dje?n?|julgad[oa]|julgamento|j\.|publicad[oa])[^()\n]{0,90}\)"
)
_INTRODUCES_QUOTE = re.compile(
    r"ementad|ementa\b|verbis|seguintes?\b|confira|veja|vejamos|a proposito|sentido|a saber|precedente"
    r"|transcrev|consignou|assentou|trecho|excerto|fls?\.|decidiu|ilustra|jurisprudencia|ensina|leciona"
)
# A transcript with no quotation marks ends where the judge speaks of it, or of the appeal, again.
_OWN_VOICE = re.compile(
    r"(?:tribunal|corte|colegiado) (?:de origem|a quo|local|estadual|regional)"
    r"|acordao (?:recorrido|impugnado)"
    r"|^como se (?:ve|observa|verifica)|^(?:no|na) (?:caso|hipotese|especie)\b|^n[ao]s? (?:suas )?razoes"
    r"|(?:desta|nesta|esta) corte"
)
_THE_COURT_BELOW = re.compile(
    r"de origem|a quo|(?:corte|tribunal) (?:local|estadual|regional)|acordao recorrido"
)
_QUOTATION = re.compile(r'“[^“”]{120,6000}”|(?<![\w.,])"(?=\S)[^"]{120,6000}"(?!\w)')
_LONGEST_QUOTED_EMENTA = 45


@dataclass(slots=True)
class Sentence:
    start: int
    end: int
    # Folded, and without its item number.
    plain: str
    role: Role
    section: Section

    @property
    def span(self) -> CharRange:
        return self.start, self.end


class Layout:
    """A decision's canonical text, cut into sentences that tile it."""

    def __init__(self, record: Record) -> None:
        sections = _sections(record)
        self.text = "\n\n".join(text for _, text in sections)
        self.plain = flatten(self.text)
        self.sentences: list[Sentence] = []
        self.sections: dict[Section, CharRange] = {}
        start = 0
        for section, text in sections:
            self.sections[section] = start, start + len(text)
            self._add(section, start, start + len(text))
            start += len(text) + 2
        self._starts = [sentence.start for sentence in self.sentences]

    def at(self, offset: int) -> Sentence:
        return self.sentences[max(0, bisect_right(self._starts, offset) - 1)]

    def having(self, *roles: Role) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.role in roles]

    @property
    def ementa(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.section == "ementa"]

    def quote(self, sentence: Sentence) -> CharRange:
        return without_item_number(self.text, sentence.span)

    def _add(self, section: Section, start: int, end: int) -> None:
        roles: dict[Section, Role] = {"acordao": "ruling", "tese": "thesis"}
        if section == "ementa":
            self._add_ementa(start, end)
        elif section == "inteiro_teor":
            self._add_full_text(start, end)
        else:
            self._cut(start, end, roles.get(section, "references"), section)

    def _cut(self, start: int, end: int, role: Role, section: Section) -> list[Sentence]:
        cut = [
            Sentence(*span, self.plain[slice(*without_item_number(self.text, span))], role, section)
            for span in sentences(self.text, start, end)
        ]
        self.sentences += cut
        return cut

    def _add_ementa(self, start: int, end: int) -> None:
        cut = self._cut(start, end, "header", "ementa")
        shouted = is_shouted(self.text[start : start + 60])
        role: Role = "header"
        for position, sentence in enumerate(cut):
            written = self.text[sentence.start : sentence.end]
            # Some courts write the whole ementa as a header: phrases, in lower case, and no items.
            is_prose = (
                not is_shouted(written) if shouted else len(written) > 160 and " - " not in sentence.plain
            )
            if role == "header" and position and (_FIRST_ITEM.match(written) or is_prose):
                role = "reasoning"
            role = next((named for heading, named in _EMENTA_HEADINGS if heading.match(sentence.plain)), role)
            sentence.role = role
        self._mark_quotations(cut, introduced_by=_THE_COURT_BELOW)

    def _add_full_text(self, start: int, end: int) -> None:
        narration = _NARRATION.search(self.plain, start, start + _CAPTION_LIMIT)
        opening = narration.start() if narration else min(end, start + _CAPTION_LIMIT)
        heading = None if "ementa" in self.sections else _OWN_EMENTA.search(self.text, start, opening)
        if heading:
            after = _AFTER_EMENTA.search(self.text, heading.end(), end)
            self._cut(start, heading.end(), "caption", "inteiro_teor")
            start = after.start() if after else end
            self._add_ementa(heading.end(), start)
        elif narration:
            self._cut(start, opening, "caption", "inteiro_teor")
            start = opening
        body = self._cut(start, end, "reasoning", "inteiro_teor")
        report_end = next(
            (n for n, s in enumerate(body) if _REPORT_END.search(s.plain)), min(2, len(body) - 2)
        )
        for sentence in body[: report_end + 1]:
            sentence.role = "report"
        self._mark_quoted(body, start, end)
        _mark_ruling(body, has_ementa=bool(heading), is_acordao=bool(_ACORDAO.search(self.text, 0, opening)))

    def _mark_quoted(self, body: list[Sentence], start: int, end: int) -> None:
        """Other courts' words: inside quotation marks, after "assim ementado:", or before a citation."""
        starts = [sentence.start for sentence in body]
        self._mark_quotations(body)
        transcript = False
        for sentence in body:
            # Only an ementa strings phrases together with dashes.
            if sentence.plain.count(" - ") > 3 and not _SINGLE_RULING.search(sentence.plain):
                sentence.role = "quoted"
            if transcript and (_OWN_VOICE.search(sentence.plain) or _speaks_for_itself(sentence)):
                transcript = False
            if transcript:
                closed = sentence.role == "quoted" or self.text.startswith("\n", sentence.end)
                sentence.role, transcript = "quoted", not closed and not _CITATION_END.search(sentence.plain)
            elif sentence.plain.endswith(":") and _INTRODUCES_QUOTE.search(sentence.plain):
                transcript = True
        citations = _CITATION_END.finditer(self.plain, start, end)
        for last in sorted({bisect_right(starts, citation.end() - 1) for citation in citations}):
            self._mark_ementa_ending_at(body[max(0, last - _LONGEST_QUOTED_EMENTA) : last])

    def _mark_quotations(self, cut: list[Sentence], introduced_by: re.Pattern[str] | None = None) -> None:
        starts = [sentence.start for sentence in cut]
        for quotation in _QUOTATION.finditer(self.text, starts[0], cut[-1].end) if cut else ():
            if introduced_by and not introduced_by.search(
                self.plain, max(0, quotation.start() - 90), quotation.start()
            ):
                continue
            # A sentence that merely takes a quotation in ("entende que '...'") adopts it.
            first = bisect_right(starts, quotation.start() - 6)
            for sentence in cut[first : bisect_right(starts, quotation.end() - 1)]:
                sentence.role = "quoted"

    def _mark_ementa_ending_at(self, before: list[Sentence]) -> None:
        """An ementa runs from its header, in capitals, to its citation."""
        for position in range(len(before) - 2, -1, -1):
            sentence = before[position]
            if _speaks_for_itself(sentence):
                return
            if len(sentence.plain) > 12 and is_shouted(self.text[sentence.start : sentence.end]):
                while position and is_shouted(self.text[slice(*before[position - 1].span)]):
                    position -= 1
                for quoted in before[position:]:
                    quoted.role = "quoted"
                return


def _sections(record: Record) -> list[tuple[Section, str]]:
    """A full text that prints its own ementa stands alone."""
    full_text = record.full_text
    repeated = bool(full_text) and flatten(record.ementa[:80]) in flatten(full_text[: 2 * _CAPTION_LIMIT])
    sections: list[tuple[Section, str]] = [
        ("ementa", "" if repeated else record.ementa),
        ("tese", record.tese),
        ("acordao", "" if full_text and record.form != "acordao" else record.decisao),
        ("inteiro_teor", full_text),
        ("legislacao", record.legislation),
        ("precedentes", record.precedents),
    ]
    return [(section, text) for section, text in sections if text]


def _speaks_for_itself(sentence: Sentence) -> bool:
    return bool(_RULING_START.match(sentence.plain) or _REPORT_END.match(sentence.plain))


def _mark_ruling(body: list[Sentence], *, has_ementa: bool, is_acordao: bool) -> None:
    """A panel's ruling follows its ementa. A single judge's comes last, after any that it quotes."""
    own = [n for n, sentence in enumerate(body) if sentence.role != "quoted"]
    panel = [n for n in own[:4] if has_ementa and _PANEL_RULING.search(body[n].plain)]
    # The TST prints the panel's ruling last, and the TJSP above the ementa.
    panel = panel or [n for n in own if is_acordao and re.match(r"(?:isto posto )?acordam\b", body[n].plain)]
    if panel:
        for sentence in body[panel[0] : panel[0] + 2]:
            sentence.role = "ruling"
        return
    ruled = [n for n, sentence in enumerate(body) if _SINGLE_RULING.search(sentence.plain)]
    announced = [n for n, sentence in enumerate(body) if _RULING_START.match(sentence.plain)]
    candidates = (
        [n for n in announced if n == announced[-1] > max(ruled, default=0) and _ORDERS.search(body[n].plain)]
        or [n for n in announced if any(n <= verb < n + _RULING_SENTENCES for verb in ruled)]
        or [n for n in ruled if n in own]
        or [n for n in announced if n in own]
    )
    if candidates:
        first = candidates[-1]
        # "JULGO PROCEDENTE o pedido. JULGO EXTINTO o processo" is one ruling.
        while first not in announced and first - 1 in candidates:
            first -= 1
        for sentence in body[first : first + _RULING_SENTENCES]:
            sentence.role = "ruling"
        for sentence in body[first + _RULING_SENTENCES :]:
            sentence.role = "caption"
