"""The stages of an answer, in order."""

from legal_assets.core.held import Held
from legal_assets.core.text import one_line
from legal_assets.portuguese.dates import day as written
from legal_assets.portuguese.numbers import dotted
from legal_assets.query.answers.candidates import gather
from legal_assets.query.answers.claims import Draft, draft_claims, select
from legal_assets.query.answers.model import MAX_LINES, Answer, AskParams, AskRequest, Claim
from legal_assets.query.answers.previews import add_preview
from legal_assets.query.answers.question import Time, read_question, read_time
from legal_assets.query.answers.rewording import reword
from legal_assets.query.citations import Citation, cite
from legal_assets.query.reader import Reader
from legal_assets.query.trace import Trace
from legal_assets.references import act_name
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library

NOTHING_FOUND = "Não encontrei no acervo evidência suficiente para responder a essa pergunta."


def answer(reader: Reader, request: AskRequest) -> Answer:
    """The same request on the same index gives the same answer, unless a language model words it."""
    time = (
        Time(None, None, request.question)
        if request.as_of
        else read_time(request.question, reader.library.view.day)
    )
    reader = reader.within(request.project_id).on(request.as_of or time.day)
    trace, filters, day = Trace(), request.search_filters(), reader.library.view.day
    with trace.stage("references") as stage:
        question = read_question(reader.library, request.question, filters, time.rest)
        stage.unit_ids = [held.chunk.chunk_id for held in question.named]
        stage.count = len(stage.unit_ids)
    asked_day = f"Considerei a lei como estava em {written(day.isoformat())}." if request.as_of else None
    said = [*filter(None, [asked_day or time.notice]), *question.notices]
    said += reader.search_notices() if question.needs_search else []
    notices = [one_line(" ".join(said))] if said else []
    lines = MAX_LINES - len(notices)

    evidence = gather(reader, question, request, trace)
    with trace.stage("selection") as stage:
        passages = select(reader.library, evidence, request.params, lines)
        drafts = draft_claims(passages, question.terms)
        stage.unit_ids = [passage.anchor.chunk.chunk_id for passage in passages]
        stage.count = len(passages)
    if not drafts:
        notices = [NOTHING_FOUND, *notices, one_line(describe_holdings(reader.library, filters))]
        return Answer(answer="\n".join(notices), notices=notices, trace=trace.stages, as_of=day)

    worded = None
    if wording := reader.settings.answers.wording:
        with trace.stage("wording") as stage:
            worded = reword(wording, question.text, drafts, lines)
            stage.count = len(worded or ())
    claims, citations = _numbered(reader, worded or drafts, request.params, trace)
    marked = [f"{claim.text} {''.join(f'[{at + 1}]' for at in claim.citations)}" for claim in claims]
    return Answer(
        answer="\n".join([*notices, *marked]),
        claims=claims,
        citations=citations,
        notices=notices,
        generated=worded is not None,
        trace=trace.stages,
        as_of=day,
    )


def _numbered(
    reader: Reader, drafts: list[Draft], params: AskParams, trace: Trace
) -> tuple[list[Claim], list[Citation]]:
    cited = {held.key: held for draft in drafts for held in draft.cited}
    positions = {key: position for position, key in enumerate(cited)}
    claims = [_claim(draft, [positions[held.key] for held in draft.cited]) for draft in drafts]
    citations = [_citation(held, drafts, params) for held in cited.values()]
    if params.include_thumbnails or params.waveform_snippets:
        with trace.stage("previews") as stage:
            for citation, held in zip(citations, cited.values(), strict=True):
                stage.count += add_preview(reader.home, citation, held, params)
    return claims, citations


def _claim(draft: Draft, citations: list[int]) -> Claim:
    remarks = [*draft.notes, *(["Atenção:", *draft.warnings] if draft.warnings else [])]
    text = one_line(" ".join([draft.statement, *remarks]))
    return Claim(text=text, citations=citations, excerpts=draft.excerpts, warnings=draft.warnings)


def _citation(held: Held, drafts: list[Draft], params: AskParams) -> Citation:
    citation = cite(held, params.citation_style)
    if citation.quote and held.chunk.struck:
        # A quote is one unbroken stretch, and plain text cannot show that words are struck out.
        excerpts = [one for draft in drafts for one in draft.excerpts if one.unit_id == citation.unit_id]
        citation.quote = max(excerpts[0].passages, key=len) if excerpts else citation.quote
    return citation


_KINDS = {
    "act": ("norma", "normas"),
    "decision": ("decisão ou enunciado", "decisões e enunciados"),
    "text": ("documento", "documentos"),
    "passage": ("passagem", "passagens"),
    "recording": ("gravação", "gravações"),
}
_NAMED_KINDS = ("act", "text", "recording")
_MOST_NAMED = 6


def describe_holdings(library: Library, filters: Filters) -> str:
    """Of what this caller may see alone."""
    counts = library.count_by_kind()
    where = f"O projeto “{filters.project}”" if filters.project else "O acervo"
    if not counts:
        return f"{where} não tem documentos que você possa consultar."
    held = _listed([_counted(counts[kind], *names) for kind, names in _KINDS.items() if kind in counts])
    names = _largest(library)
    examples = f"{':' if len(names) == sum(counts.values()) else ', como'} {_listed(names)}" if names else ""
    narrowed = filters.tags or filters.setor or filters.tema or filters.lang
    return f"{where} cobre {held}{examples}." + (
        " Os filtros usados restringiram a busca." if narrowed else ""
    )


def _largest(library: Library) -> list[str]:
    found = library.largest(_NAMED_KINDS, _MOST_NAMED)
    names = (act_name(copy.document_id) if copy.kind == "act" else copy.document_id for copy in found)
    return list(
        dict.fromkeys(
            copy.title if name == copy.document_id else name for name, copy in zip(names, found, strict=True)
        )
    )


def _counted(count: int, one: str, many: str) -> str:
    return f"{dotted(count)} {one if count == 1 else many}"


def _listed(parts: list[str]) -> str:
    return " e ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
