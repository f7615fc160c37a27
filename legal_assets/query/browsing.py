"""Reading the corpus through: its documents, an act from end to end, and what cites each article."""

from collections import defaultdict
from collections.abc import Iterator

from pydantic import BaseModel, Field

from legal_assets.core.chunk import Status
from legal_assets.core.document import DocumentKind
from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.core.held import Copy, Held
from legal_assets.core.ids import SpanId, split_chunk_id
from legal_assets.portuguese.dates import day
from legal_assets.query.citations import label, name_of, origin_note
from legal_assets.query.lookup.show import outcomes_of, whole_text
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import open_graph, refer_to
from legal_assets.query.reasoning.results import DecisionRef
from legal_assets.query.standing import with_standing
from legal_assets.references import act_title, find_references
from legal_assets.references.ids import act_year, by_act
from legal_assets.references.legislation import find_own_parts
from legal_assets.references.spans import place_label
from legal_assets.statutes.notes.editors import without_notes
from legal_assets.storage.library import Library
from legal_assets.timeline.text import clean_text

PAGE = 50
_FURTHEST = 10_000_000


class ListedDocument(BaseModel):
    document_id: str
    project: str
    kind: DocumentKind
    title: str


class Documents(BaseModel):
    total: int
    documents: list[ListedDocument]


class CrossReference(BaseModel):
    start: int
    end: int
    target: str = Field(description="The id of a held act, or of one of its provisions.")


class Citer(BaseModel):
    target: str
    label: str


class ReadProvision(BaseModel):
    span_id: str
    chunk_id: str = Field(description="Where it is printed.")
    device_type: str
    label: str
    text: str
    status: Status
    quoted: bool = Field(description="It is another act's text, which this one prints.")
    origin: str | None = Field(description="Whose text it is, or which act gave this wording.")
    warnings: list[str]
    references: list[CrossReference]
    cited_by: list[Citer] = Field([], description="For an article: provisions in force that cite any of it.")
    decisions: int = Field(0, description="For an article: how many `citing_decisions` lists.")


class ReadAct(BaseModel):
    document_id: str
    project: str
    title: str
    focus: str | None = Field(description="The provision that the reference named, if any.")
    message: str | None
    provisions: list[ReadProvision]


class CitingDecisions(BaseModel):
    total: int
    decisions: list[DecisionRef]


def list_documents(reader: Reader, offset: int = 0, project: str | None = None) -> Documents:
    """List what `stats` counts, fifty at a time: acts first, the longest first."""
    library = reader.within(project).library
    page = [
        ListedDocument(document_id=one.document_id, project=one.project, kind=one.kind, title=name_of(one))
        for one in library.listed(_checked(offset), PAGE)
    ]
    return Documents(total=sum(library.count_by_kind().values()), documents=page)


def read_act(reader: Reader, reference: str, as_of: str | None = None, project: str | None = None) -> ReadAct:
    """Give a whole act as it stood on a day: each provision's status, origin, links and what cites it."""
    reader = reader.within(project).on(as_of)
    library = reader.library
    outcome = outcomes_of(library, reference, whole=False)[0]
    act, focus = split_chunk_id(outcome.target or "")
    if (copy := library.document(act)) is None or (outcome.status == "ambiguous" and outcome.warnings):
        raise NotFoundError(" ".join(["reference: não encontrei essa norma no acervo.", *outcome.warnings]))
    held = with_standing(library, whole_text(library, copy))
    provisions = [_provision(copy, one) for one in held]
    _keep_held_targets(library, copy, provisions)
    citers = _citers(library, copy, provisions)
    articles = {
        f"{act}#{one.span_id}": one for one in provisions if one.device_type == "caput" and not one.quoted
    }
    counts = open_graph(reader).decisions_by("target", list(articles))
    for target, one in articles.items():
        one.cited_by, one.decisions = list(citers[target].values()), counts.get(target, 0)
    message = " ".join(outcome.warnings) if outcome.status != "found" else None
    return ReadAct(
        document_id=act,
        project=copy.project,
        title=name_of(copy),
        focus=focus or None,
        message=message,
        provisions=provisions,
    )


def citing_decisions(
    reader: Reader, article: str, offset: int = 0, as_of: str | None = None, project: str | None = None
) -> CitingDecisions:
    """List the held decisions that rely on an article (`LEI-8078-1990#ART-14`), fifty at a time."""
    graph = open_graph(reader.within(project).on(as_of))
    links = graph.links(target=article)
    cases = graph.cases_at(link.proof.version for link in links)
    proofs = {link.proof.version: link.proof for link in reversed(links)}
    distinct = {case.document_id: case for case in cases.values()}.values()
    ordered = sorted(distinct, key=lambda case: (case.level, case.date or "", case.document_id), reverse=True)
    page = ordered[_checked(offset) : offset + PAGE]
    return CitingDecisions(
        total=len(ordered), decisions=[refer_to(graph, one, proofs[one.version]) for one in page]
    )


def _checked(offset: int) -> int:
    if not 0 <= offset <= _FURTHEST:
        raise UsageError(f"offset: must be from 0 to {_FURTHEST}")
    return offset


def _provision(copy: Copy, held: Held) -> ReadProvision:
    chunk, by, since = held.chunk, held.validity.by, held.validity.valid_from
    quoted = chunk.structure.quoted and held.copy.version == copy.version
    place = chunk.span_id if quoted or copy.kind != "act" else held.place
    text = clean_text(chunk, place) if copy.kind == "act" and not quoted else chunk.text
    origin = origin_note(held) if quoted else None
    if by and not quoted and chunk.status in ("in_force", "revoked", "not_yet"):
        done = "Revogado" if chunk.status == "revoked" else "Redação dada"
        origin = f"{done} {by_act(act_title(by))}" + (f", desde {day(since)}." if since else ".")
    owner = chunk.origin_reference if quoted else copy.document_id
    return ReadProvision(
        span_id=place,
        chunk_id=chunk.chunk_id,
        device_type=chunk.device_type,
        label=label(held),
        text=text,
        status=chunk.status,
        quoted=quoted,
        origin=origin,
        warnings=[
            said for said in held.warnings if not (origin and said.startswith(origin.partition(",")[0]))
        ],
        references=sorted(_references(held, text, owner), key=lambda one: one.start),
    )


def _references(held: Held, text: str, owner: str | None) -> Iterator[CrossReference]:
    if held.chunk.device_type == "epigrafe":
        return
    year = act_year(held.validity.by or held.copy.document_id)
    found = find_references(text, owner, year)
    for one in found:
        # Its own label opens the text.
        if one.act_id and not (one.start <= 1 and one.provisions):
            alone = len(one.provisions) <= 1
            for start, end, span in [(each.start, each.end, each.span_id) for each in one.provisions] or [
                (0, 0, "")
            ]:
                start, end = (one.start, one.end) if alone else (start, end)
                yield CrossReference(start=start, end=end, target=SpanId.of(one.act_id, span))
    for part in find_own_parts(text) if owner and held.place.has_article else ():
        if not any(one.start <= part.start < one.end for one in found):
            target = SpanId.of(owner, held.place.article, part.span_id)
            yield CrossReference(start=part.start, end=part.end, target=target)


def _keep_held_targets(library: Library, copy: Copy, provisions: list[ReadProvision]) -> None:
    """A link must lead somewhere."""
    acts = {split_chunk_id(link.target)[0] for one in provisions for link in one.references}
    elsewhere = {one.document_id for one in library.documents(acts - {copy.document_id})}
    own = {f"{copy.document_id}#{one.span_id}" for one in provisions}
    for one in provisions:
        one.references = [
            link
            for link in one.references
            if link.target in own or split_chunk_id(link.target)[0] in elsewhere
        ]


def _citers(library: Library, copy: Copy, own: list[ReadProvision]) -> dict[str, dict[str, Citer]]:
    """By the article cited: the act's own other articles, then other acts' own text."""
    citing = [
        (copy.document_id, SpanId(one.span_id), one.references)
        for one in own
        if one.status == "in_force" and not one.quoted
    ]
    others = [
        one
        for one in library.mentioning(copy.document_id)
        if not one.chunk.structure.quoted and "art" in one.chunk.text
    ]
    for one in with_standing(library, others):
        if one.chunk.status == "in_force":
            act = one.copy.document_id
            citing.append((act, one.place, list(_references(one, without_notes(one.chunk.live_text), act))))
    citers: dict[str, dict[str, Citer]] = defaultdict(dict)
    for act, place, references in citing:
        for cited, span_id in (split_chunk_id(link.target) for link in references):
            if (cited, span_id.article) != (act, place.article):
                citer = Citer(target=f"{act}#{place}", label=place_label(act, place))
                citers[f"{cited}#{span_id.article}"][citer.target] = citer
    return citers
