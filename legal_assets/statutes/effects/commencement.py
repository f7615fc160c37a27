"""An act's calendar: when it was published, and when each of its provisions began to hold."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.core.history import ALWAYS, Calendar, Noted, Rule, Timing, When
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.dates import date_in, period_in
from legal_assets.portuguese.folding import flatten, flatten_lines
from legal_assets.references import Reference, find_references, split_act_id
from legal_assets.references.ids import act_year
from legal_assets.statutes.effects.timing import WHEN, timing_of
from legal_assets.statutes.effects.wording import bare_text, quoted_place
from legal_assets.statutes.identity.host import Host
from legal_assets.statutes.notes.editors import noted
from legal_assets.statutes.notes.repeals import WHOLE_ACT
from legal_assets.statutes.notes.status import PROMULGATED

Scope = tuple[tuple[SpanId, SpanId | None], ...]

_FORCE = (
    r"entra(?:m|ra|rao)? +(?:\w\w +)?vig(?:or|encia)|(?:comeca|passa)\w* +a +vigorar(?! +(?:com|acresc))"
    r"|vigorar(?:a|ao)(?= +(?:a +partir|na +data|apos|em +\d))"
)
_EFFECTS = r"(?:produz|surt)\w+ +(?:[ao]s +|seus +)*efeitos?|com +(?:efeitos?|eficacia)"
_VERB = re.compile(rf"(?P<force>{_FORCE})|(?P<effects>{_EFFECTS})")
_KINDS = "lei|medida|emenda|codigo|decreto|resolucao|portaria|instrucao|consolidacao|ato|provimento"
_THIS_ACT = rf"(?:\b(?:(?:o +disposto +n)?es[ts][ae]|[ao] +presente) +(?:{_KINDS})|^lei)\b"
_CLAUSE = re.compile(rf"{_THIS_ACT}(?:[a-z -]{{1,30}}?|[^.;]{{1,120}}? e) ?(?:{_FORCE}|{_EFFECTS})")
# Its changes to that act hold when the act does, and that is seen to where they are applied.
_WITH_ANOTHER_ACT = re.compile(r"(?:vigencia|entrada +em +vigor|mesma +data)[a-z ]{0,25} d[ao] +#")
_OF_THE_EVENT = re.compile(r"(?:referid[ao]|previst[ao]|de +que +trata|se +refere|termos) +[dn]?[ao]s? +$")
_NEXT_STATEMENT = re.compile(
    rf"[,;.]? +(?:e +)?(?={_EFFECTS}|exce[tp]|salvo|ressalvad|(?:com|a) +excecao)"
    r"|(?<=[\ds]), +e +(?=[^,;]{0,80}(?:publicacao|partir)[^;]{0,60}(?:quanto|em +relacao|para) +[ao])"
    r"|(?P<aside>[,;]? +(?:e +)?(?:revog|ficando|ficam|observad|aplicand|devend|devera|podend"
    r"|assegurand|retroag)|\n)"
)
_SINGLES_OUT = re.compile(
    r"\b(?:quanto +a|em +relacao|relativamente|no +que +|exce[tp]|salvo|ressalvad|para +[ao])"
)
_THE_REST = re.compile(r"\b(?:demais|restantes|outros +(?:artigos|dispositivos))\b")
_GAZETTE = re.compile(r"(?:publicad[ao] +n[ao] +(?:d\.?o\.?[uf]?|diario +oficial)\b)[^\d|]{0,30}(.{0,30})")
# A later date there is that of a republication.
_LONGEST_WAIT = timedelta(days=60)
# Lei de Introdução às Normas do Direito Brasileiro, art. 1º, which dates from 1942.
_LINDB_DAYS, _LINDB_YEAR = 45, 1942
_LINDB = "45 dias após a publicação, pelo art. 1º da LINDB, pois a cópia não traz cláusula de vigência"
_FATE = re.compile(
    rf"(?:^|\n|\()\W*(?:(?P<repealed>revogad[ao] pel|{WHOLE_ACT})"
    r"|(?P<converted>convertid[ao],? .{0,20}n[ao] lei)"
    r"|(?P<lapsed>vigencia encerrada|sem eficacia|rejeitada|perda de eficacia))[^\n)]*",
    re.IGNORECASE,
)


def read_calendar(document: Document) -> Calendar:
    year = act_year(document.info.document_id)
    signed = document.info.date if len(document.info.date or "") == len("AAAA-MM-DD") else None
    gazetted = signed and _gazetted(document, date.fromisoformat(signed))
    published = gazetted or (signed and date.fromisoformat(signed))
    reader = _RuleReader(document, published.isoformat() if published else None)
    rules = list(reader.rules())
    if not any(rule.of == "force" for rule in rules) and published and _has_vacatio_by_default(document):
        rules.append(Rule(Timing(_LINDB, (published + timedelta(days=_LINDB_DAYS)).isoformat())))
    deferred = [one for one in rules if not one.timing.certain or one.timing.effective_on != reader.published]
    fate = _fate(document)
    repealing = [chunk.span_id.article for chunk in reader.own if _defers_a_repeal(chunk, reader.own)]
    return Calendar(
        When.on(published) if published else When.in_year(year) if year else ALWAYS,
        bool(gazetted),
        tuple(rules) if deferred else (),
        _promulgated(document),
        tuple(dict.fromkeys([*(reader.articles if deferred else ()), *repealing])),
        fate.get("repealed") if any(one.status == "revoked" for one in document.chunks[:3]) else None,
        fate.get("converted"),
        "lapsed" in fate,
        max((one.span_id.article.leaf.position[0] for one in reader.own), default=0),
    )


def after_promulgation(document: Document) -> set[SpanId]:
    """What is printed after the first signatures, in a copy that goes on to the overridden vetoes."""
    chunks = document.chunks
    closings = [at for at, chunk in enumerate(chunks) if chunk.device_type == "fecho"]
    if not (closings and any(chunk.structure.rule == PROMULGATED for chunk in chunks)):
        return set()
    return {chunk.span_id for chunk in chunks[closings[0] + 1 :]}


def _promulgated(document: Document) -> date | None:
    late = after_promulgation(document)
    closings = (chunk for chunk in document.chunks if chunk.device_type == "fecho" and chunk.span_id in late)
    days = [day for chunk in closings if (day := date_in(chunk.text)) and day > (document.info.date or "")]
    return date.fromisoformat(days[0]) if days else None


def _defers_a_repeal(caput: Chunk, own: list[Chunk]) -> bool:
    if caput.device_type != "caput" or "evoga" not in caput.text:
        return False
    return any(WHEN.search(flatten(chunk.text)) for chunk in own if chunk.span_id.is_within(caput.span_id))


def _gazetted(document: Document, signed: date) -> date | None:
    frame = (chunk for chunk in document.chunks if not chunk.article and not chunk.structure.quoted)
    printed = (date_in(found[1]) for chunk in frame for found in _GAZETTE.finditer(flatten(chunk.text)))
    days = (date.fromisoformat(day) for day in printed if day)
    return next((day for day in days if signed <= day <= signed + _LONGEST_WAIT), None)


def _has_vacatio_by_default(document: Document) -> bool:
    """An emenda constitucional and a medida provisória hold at once, and so does a regulation."""
    key = split_act_id(document.info.document_id)
    return bool(key and key.kind in ("LEI", "LC", "LDL", "DL") and key.year > _LINDB_YEAR)


def _fate(document: Document) -> dict[str, Noted]:
    found = {}
    for chunk in document.chunks:
        if chunk.article:
            break
        for note in _FATE.finditer(flatten_lines(chunk.text)):
            if not any(start <= note.end() - 1 < end for start, end in chunk.struck):
                found[note.lastgroup or ""] = noted(
                    chunk.text, note.start(), note.end(), Host.of(document.info)
                )
    return found


class _Lead(NamedTuple):
    """What the lines above a list say of each of its items."""

    of: Literal["force", "effects"] | None = None
    timing: Timing | None = None
    scope: Scope | None = None


class _RuleReader:
    def __init__(self, document: Document, published: str | None) -> None:
        self.published = published
        self.articles: list[SpanId] = []
        self._id, self._chunks = document.info.document_id, document.chunks
        self.own = [
            chunk
            for chunk in document.chunks
            if chunk.article and not chunk.structure.quoted and chunk.status in ("in_force", "revoked")
        ]

    def rules(self) -> Iterator[Rule]:
        """A misprinted label can leave the clause at the end of the provision before it."""
        for chunk in self._chunks:
            may_be = not chunk.structure.quoted and ("vig" in chunk.text or "efeito" in chunk.text)
            if not may_be or chunk.status == "superseded" or any(map(chunk.span_id.is_within, self.articles)):
                continue
            text = bare_text(chunk)
            if (clause := _CLAUSE.search(flatten(text))) and chunk.device_type not in ("passage", "ementa"):
                self.articles.append(chunk.span_id.article)
                yield from self._read(chunk, text[clause.start() :], _Lead())

    def _read(self, chunk: Chunk, words: str, lead: _Lead) -> Iterator[Rule]:
        statements = list(_statements(words))
        opens_list = bool(statements) and statements[-1].endswith(":")
        for text in statements:
            lead = self._statement(text, lead)
            if (
                lead.of
                and lead.timing
                and lead.scope is not None
                and not (opens_list and text is statements[-1])
            ):
                yield Rule(lead.timing, lead.of, lead.scope)
                lead = _Lead(lead.of)
        if not opens_list:
            lead = _Lead()
        for child in self.own:
            if child.parent_id == chunk.chunk_id:
                yield from self._read(
                    child, bare_text(child), _Lead() if child.device_type == "paragrafo" else lead
                )

    def _statement(self, text: str, lead: _Lead) -> _Lead:
        """`scope` is None when it singles out something that cannot be told."""
        references = find_references(text, self._id)
        flat = flatten(text)
        for one in references:
            flat = flat[: one.start] + "#" * len(one.text) + flat[one.end :]
        verb = _VERB.search(flat)
        of = lead.of if verb is None else "force" if verb["force"] else "effects"
        if "financeiros" in flat:
            return _Lead()  # Pay and payments begin later, and the rule holds meanwhile.
        timing = self._timing(flat)._replace(
            condition=" ".join(text[verb.start() if verb else 0 :].split()).rstrip(".;:")
        )
        scope = self._scope(
            [one for one in references if timing.certain or not _OF_THE_EVENT.search(flat, 0, one.start)]
        )
        # Effects that hang on an event leave the text in force meanwhile.
        hangs = of == "force" and (bool(_CLAUSE.match(flat)) or bool(scope and WHEN.search(flat)))
        if not (timing.certain or hangs):
            return _Lead(of, None if WHEN.search(flat) else lead.timing, scope or lead.scope)
        singles_out = _SINGLES_OUT.search(flat) and not _THE_REST.search(flat)
        return _Lead(of, timing, scope or lead.scope or (None if singles_out else ()))

    def _timing(self, flat: str) -> Timing:
        if _WITH_ANOTHER_ACT.search(flat):
            return Timing(None, self.published)
        if period_in(flat) and not re.search(r"apos|depois|conta|partir", flat):
            flat += " de sua publicação"
        return timing_of(flat, self.published, Timing(None, self.published))

    def _scope(self, references: list[Reference]) -> Scope:
        own: list[tuple[SpanId, SpanId | None]] = []
        quoted: list[SpanId] = []
        for reference in references:
            for one in reference.provisions:
                place = SpanId(one.span_id), SpanId(one.through) if one.through else None
                if reference.act_id == self._id:
                    own.append(place)
                else:
                    quoted += self._quoting(reference.act_id, Rule(Timing(), scope=(place,)))
        # "art. 5º, na parte em que acrescenta o art. 10-C à Lei X" reaches that quoted article alone.
        hosts = [span for span in quoted if any(span.is_within(first) for first, _ in own)] or quoted
        whole = [place for place in own if not any(span.is_within(place[0]) for span in hosts)]
        return (*whole, *((span, None) for span in hosts if span.parent not in hosts))

    def _quoting(self, act: str | None, named: Rule) -> Sequence[SpanId]:
        return [
            chunk.span_id
            for chunk in self._chunks
            if chunk.origin_reference == act and (place := quoted_place(chunk)) and named.depth_at(place) > 0
        ]


def _statements(text: str) -> Iterator[str]:
    """Cut before "produzindo efeitos" and "exceto". What follows an aside speaks of something else."""
    start = 0
    for cut in _NEXT_STATEMENT.finditer(flatten_lines(text)):
        if start == 0 and (clause := _CLAUSE.match(flatten(text))) and cut.start() < clause.end() - 1:
            continue
        if text[start : cut.start()].strip():
            yield text[start : cut.start()]
        start = len(text) if cut["aside"] else cut.end()
        if cut["aside"]:
            return
    yield text[start:]
