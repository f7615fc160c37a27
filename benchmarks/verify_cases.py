"""Real decisions and petitions, and passages of them with one error planted, for `benchmarks.verify`.

Each kind's wordings, and the documents, are split in two. Only the development half was read while tuning.
"""

import csv
import gzip
import json
import random
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import SHARED
from legal_assets.core.held import Held
from legal_assets.core.text import digest, one_line
from legal_assets.parsing import prose_of
from legal_assets.portuguese.dates import date_in
from legal_assets.portuguese.numbers import dotted, quantities
from legal_assets.portuguese.sentences import sentences
from legal_assets.portuguese.stems import content_stems
from legal_assets.references import Reference, act_name, act_title, find_references, provision_label
from legal_assets.references.ids import BY_ABBREVIATION, agreeing
from legal_assets.settings import Settings
from legal_assets.statutes.effects import bare_text
from legal_assets.statutes.structure.labels import PROVISIONS as PROVISION_TYPES
from legal_assets.storage.library import Library

CASELAW = SHARED / "corpus/caselaw"
SOURCES = {
    "extra/tjsp_sentencas_voo_2024.jsonl.gz": ("inteiroTeor", "dataDecisao"),
    "more/tj/tjsp_sentencas_negativacao_2021.jsonl.gz": ("inteiroTeor", "dataDecisao"),
    "stj/acordaos.jsonl.gz": ("ementa", "dataDecisao"),
    "stj/monocraticas_2025.csv.gz": ("Decisão", "Data da Publicação"),
    "more/tst/acordaos.jsonl.gz": ("text", "date"),
}
LONGEST = 30_000
CODES = (
    "CF-1988",
    "LEI-10406-2002",
    "LEI-13105-2015",
    "LEI-8078-1990",
    "DL-2848-1940",
    "DL-3689-1941",
    "DL-5452-1943",
)
ABBREVIATIONS = {
    acts[0]: name.upper()
    for name, acts in sorted(BY_ABBREVIATION.items(), key=lambda one: -len(one[0]))
    if name != "cr"
}
# A sentence with fewer words than this beside its citation says nothing of the provision.
SPEAKS = 8

# Development first, then held out.
PROVISIONS = (
    ("{provision} {of_short}", "{provision} {of_name}", "{provision} {of_title}"),
    (
        "{article} {of_name}",
        "{provision}, {of_short}",
        "**{provision}** {of_title}",
        "{provision}¹ {of_name}",
    ),
)
PARAPHRASES = (
    ("Nos termos do {cited}, {rule}.", "O {cited} prevê que {rule}.", "Como se sabe, {rule} ({cited})."),
    (
        "De acordo com o {cited}, {rule}.",
        "O {cited}, aplicável à espécie, é claro ao dispor que {rule}.",
        "Vale lembrar que {rule}, conforme o {cited}.",
        "A teor do {cited}, tem-se que {rule}.",
    ),
)
QUOTATIONS = (
    ("O {cited} dispõe: “{rule}”.", "“{rule}” ({cited})."),
    ('Reza o {cited} que "{rule}".', "Confira-se o {cited}, in verbis: «{rule}»."),
)
STATEMENTS = (
    ("{classe} {number}/{court}", "{classe} nº {number} do {court}"),
    ("{classe} n. {number}, do {court}", "{classe} {number} do C. {court}", "{court}, {classe} {number}"),
)


class Case(NamedTuple):
    """`wanted` is a pattern for the warning that names the error. A real document has none, and no span."""

    kind: str
    text: str
    as_of: str | None = None
    span: tuple[int, int] | None = None
    wanted: str = ""


class Passage(NamedTuple):
    """A real sentence that cites one thing."""

    text: str
    cited: Reference
    day: str | None

    def citing(self, kind: str, citation: str, wanted: str, as_of: str | None = None) -> Case:
        start = self.cited.start
        text = self.text[:start] + citation + self.text[self.cited.end :]
        return Case(kind, text, as_of or self.day, (start, start + len(citation)), wanted)

    def followed_by(self, kind: str, sentence: str, wanted: str) -> Case:
        start = len(self.text) + 1
        return Case(kind, f"{self.text}\n{sentence}", None, (start, start + len(sentence)), wanted)


def half_of(text: str) -> int:
    return int(digest(text), 16) % 2


def documents(half: int, each: int) -> Iterator[Case]:
    csv.field_size_limit(1 << 30)
    for name, (text, day) in SOURCES.items():
        with gzip.open(CASELAW / name, "rt", encoding="utf-8") as file:
            rows = csv.DictReader(file) if ".csv" in name else map(json.loads, file)
            own = [(row[text], row[day]) for row in rows if row[text] and half_of(row[text]) == half]
        for written, dated in random.Random(half).sample(own, min(each, len(own))):
            yield Case("real", written[:LONGEST], date_in(dated or ""))
    with tempfile.TemporaryDirectory() as folder:
        petition = sorted((CASELAW / "more/petitions").glob("*.gz"))[half]
        (path := Path(folder, petition.stem)).write_bytes(gzip.decompress(petition.read_bytes()))
        yield Case("real", prose_of(path, Settings()))


def passages(real: list[Case], half: int) -> Iterator[Passage]:
    """Courts repeat their sentences, so each counts once, and in one half only."""
    seen = set()
    for document in real:
        text = one_line(document.text)
        for start, end in sentences(text):
            sentence = text[start:end]
            key = " ".join(content_stems(sentence)[:6])
            if key in seen or half_of(key) != half or not re.search(r"\d", sentence):
                continue
            seen.add(key)
            if len(cited := find_references(sentence)) == 1 and len(cited[0].provisions) <= 1:
                yield Passage(sentence, cited[0], document.as_of)


class Planter:
    def __init__(self, library: Library, real: list[Case], half: int) -> None:
        self.library, self.half, self.random = library, half, random.Random(half)
        self.passages = list(passages(real, half))
        self.random.shuffle(self.passages)
        self.texts = {act: library.text_of(copy) for act in CODES if (copy := library.document(act))}
        self.live = {
            (act, one.chunk.span_id): one
            for act, held in self.texts.items()
            for one in held
            if one.chunk.status == "in_force"
            and one.chunk.device_type in PROVISION_TYPES
            and one.chunk.span_id.startswith("ART-")
            and not one.chunk.structure.quoted
        }
        self.citing_codes = [
            (one, one.cited.act_id or "", one.cited.span_ids[0])
            for one in self.passages
            if len(one.cited.span_ids) == 1 and (one.cited.act_id, one.cited.span_ids[0]) in self.live
        ]

    def kinds(self) -> list[Callable[[], Iterator[Case]]]:
        return [
            *(
                self.missing_provision,
                self.wrong_law,
                self.inserting_act,
                self.changed_figure,
                self.paraphrase,
            ),
            *(self.misquotation, self.impossible_number, self.cancelled_statement, self.not_in_force),
        ]

    def cite(self, act: str, span_id: str) -> str:
        names = {
            "short": ABBREVIATIONS.get(act, act_title(act)),
            "name": act_name(act),
            "title": act_title(act),
        }
        of = "da" if agreeing("da", "do", act_name(act)).startswith("da") else "do"
        spelled = {
            f"of_{key}": f"{of} {name}" if key == "short" else agreeing("da", "do", name)
            for key, name in names.items()
        }
        provision = provision_label(span_id)
        article = provision.replace("art.", "artigo")
        return self.random.choice(PROVISIONS[self.half]).format(
            provision=provision, article=article, **spelled
        )

    def some(self, held: list[Held]) -> Iterator[tuple[Passage, Held]]:
        own = [one for one in held if half_of(one.chunk.chunk_id) == self.half]
        return zip(self.passages, self.random.sample(own, len(own)), strict=False)

    def missing_provision(self) -> Iterator[Case]:
        for passage, act, span_id in self.citing_codes:
            article = span_id.partition("#")[0]
            invented = self.random.choice([f"ART-{self.random.randint(2100, 3000)}", f"{article}#PAR-39"])
            yield passage.citing("missing provision", self.cite(act, invented), "não tem")

    def wrong_law(self) -> Iterator[Case]:
        """Whether or not the sentence's words are the provision's."""
        for passage, act, span_id in self.citing_codes:
            others = [other for other in CODES if other != act and (other, span_id) in self.live]
            if others and len(content_stems(passage.text.replace(passage.cited.text, ""))) >= SPEAKS:
                yield passage.citing(
                    "wrong law", self.cite(self.random.choice(others), span_id), act_name(act)
                )

    def inserting_act(self) -> Iterator[Case]:
        inserted = [
            one for one in self.live.values() if one.chunk.span_id.article.leaf.letter and _included_by(one)
        ]
        for (passage, _, _), (_, one) in zip(self.citing_codes, self.some(inserted), strict=False):
            cited = self.cite(_included_by(one) or "", one.chunk.span_id)
            yield passage.citing("under the inserting act", cited, act_name(one.chunk.document_id))._replace(
                as_of=None
            )

    def changed(self, text: str, values: set[int]) -> tuple[str, int] | None:
        """With another number for the first of those that it states in figures with a unit."""
        pattern = r"(?<![\d.,/])(\d{1,3})(?: ?\([^()\d]+\))?(?= ?(?:%|(?:dias|anos|meses|horas)\b))"
        for found in re.finditer(pattern, text):
            if (old := int(found[1])) in values:
                new = self.random.choice(
                    [one for one in (old + 2, old * 2, old + 5, old * 3, old + 11) if one not in values]
                )
                return text[: found.start()] + str(new) + text[found.end() :], len(str(new)) - len(found[0])
        return None

    def changed_figure(self) -> Iterator[Case]:
        """In a real sentence that had the provision's own figure."""
        for passage, act, span_id in self.citing_codes:
            near = (one for (of, place), one in self.live.items() if of == act and place.is_within(span_id))
            if re.search(r"%|dias|anos|meses|horas", passage.text) and (
                changed := self.changed(passage.text, {value for one in near for value in _values(one)})
            ):
                yield Case(
                    "figure, real sentence", changed[0], passage.day, (0, len(changed[0])), "A peça diz"
                )

    def paraphrase(self) -> Iterator[Case]:
        for passage, one in self.some([one for one in self.live.values() if _is_a_sentence(one)]):
            if changed := self.changed(_rule(one), _values(one)):
                cited = self.cite(one.chunk.document_id, one.chunk.span_id)
                sentence = self.random.choice(PARAPHRASES[self.half]).format(cited=cited, rule=changed[0])
                yield passage.followed_by("figure, restated provision", sentence, "A peça diz")

    def misquotation(self) -> Iterator[Case]:
        for passage, one in self.some([one for one in self.live.values() if _is_a_sentence(one)]):
            words = _rule(one).split()
            words.insert(
                self.random.randrange(2, len(words) - 1), self.random.choice(["não", "sempre", "apenas"])
            )
            cited = self.cite(one.chunk.document_id, one.chunk.span_id)
            sentence = self.random.choice(QUOTATIONS[self.half]).format(cited=cited, rule=" ".join(words))
            yield passage.followed_by("misquotation", sentence, "difere")

    def impossible_number(self) -> Iterator[Case]:
        """A digit too many, or a date twenty years too early."""
        for passage in self.passages:
            case = passage.cited.case
            dated = case and (case.date or case.published)
            if not (case and dated and case.tribunal in ("STJ", "STF") and 4 < len(case.numero) < 8):
                continue
            if self.random.random() < 0.5:
                number = re.compile(r"\d[\d.]+").search(passage.text, passage.cited.start)
                longer = dotted(case.numero + str(self.random.randrange(10)))
                text = passage.text.replace(number[0], longer) if number else passage.text
            else:
                text = re.sub(r"(?<=[/.-])20\d\d\b", lambda year: str(int(year[0]) - 20), passage.text)
            yield Case(
                "impossible case number",
                text,
                None,
                (0, len(text)),
                "improvável|não havia|decisão é de|anterior ao julgamento",
            )

    def cancelled_statement(self) -> Iterator[Case]:
        ids = [
            f"{court}-{kind}-{n}"
            for court in ("STJ", "STF", "TST", "TJSP", "TJRJ")
            for kind in ("SUMULA", "TEMA")
            for n in range(1500)
        ]
        openings = self.library.openings(copy.version for copy in self.library.documents(ids))
        hosts = [one for one in self.passages if one.cited.kind in ("sumula", "tema")]
        cancelled = self.some([one for one in openings if one.chunk.status == "revoked"])
        for passage, (_, one) in zip(hosts, cancelled, strict=False):
            court, kind, number = one.chunk.document_id.split("-")
            classe = "Súmula" if kind == "SUMULA" else "Tema"
            cited = self.random.choice(STATEMENTS[self.half]).format(
                classe=classe, number=number, court=court
            )
            yield passage.citing("cancelled súmula or tema", cited, "cancelado|superado")._replace(as_of=None)

    def not_in_force(self) -> Iterator[Case]:
        """Cited for a day of the year before that of the act that included it."""
        included = [
            one
            for one in self.live.values()
            if _included_by(one) and one.chunk.span_id == one.chunk.span_id.base
        ]
        for (passage, _, _), (_, one) in zip(self.citing_codes, self.some(included), strict=False):
            day = f"{int((_included_by(one) or '')[-4:]) - 1}-06-01"
            cited = self.cite(one.chunk.document_id, one.chunk.span_id)
            yield passage.citing("not in force on the day", cited, "não vigente|depois da data", day)


def _included_by(held: Held) -> str | None:
    return next((note.act for note in held.chunk.notes if note.kind == "included"), None)


def _values(held: Held) -> set[int]:
    return {int(one.value) for one in quantities(bare_text(held.chunk)) if one.unit}


def _rule(held: Held) -> str:
    text = one_line(bare_text(held.chunk)).strip(" .-")
    return text[:1].lower() + text[1:]


def _is_a_sentence(held: Held) -> bool:
    text = bare_text(held.chunk).strip()
    return (
        held.chunk.device_type in ("caput", "paragrafo")
        and text.endswith(".")
        and 60 < len(text) < 400
        and ". " not in text
    )
