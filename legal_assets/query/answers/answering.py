"""The stages of an answer, in order."""

from legal_assets.core.held import Held
from legal_assets.core.text import one_line
from legal_assets.portuguese.dates import day as written
from legal_assets.query.answers.candidates import Found, find_evidence
from legal_assets.query.answers.claims import Draft, draft_claims, lead_with, select
from legal_assets.query.answers.extracts import Extract, is_live
from legal_assets.query.answers.figures import figure_asked
from legal_assets.query.answers.holdings import describe_holdings, missing_act
from legal_assets.query.answers.model import MAX_LINES, Answer, AskParams, AskRequest, Claim
from legal_assets.query.answers.previews import add_preview
from legal_assets.query.answers.question import Question, Time, read_question, read_time
from legal_assets.query.answers.relevance import Evidence, Measure, shipped_measure
from legal_assets.query.answers.rewording import reword
from legal_assets.query.answers.signals import subject_of
from legal_assets.query.citations import Citation, cite, label
from legal_assets.query.reader import Reader
from legal_assets.query.trace import Trace

NOTHING_FOUND = "Não encontrei no acervo evidência suficiente para responder a essa pergunta."
_ONLY_NEAREST = "Não encontrei resposta clara. O mais próximo no acervo, sem responder claramente, é:"
_MOST_NEAREST, _LEAST_NEAR = 3, 0.05


def answer(reader: Reader, request: AskRequest, measure: Measure | None = None) -> Answer:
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

    measure = measure or shipped_measure()
    found = find_evidence(reader, question, request, measure, trace)
    lacking = _lacking(reader, question, found, measure)
    with trace.stage("selection") as stage:
        lines = MAX_LINES - bool(said or lacking or found.parts)
        passages = select(reader.library, found.evidence, request.params, lines)
        drafts = draft_claims(passages, question.terms)
        stage.unit_ids = [passage.anchor.chunk.chunk_id for passage in passages]
        stage.count = len(passages)
    if not drafts:
        nearest = _nearest(found, with_statutes=not lacking)
        labels = "; ".join(dict.fromkeys(label(one.held) for one in nearest))
        opening = [f"{_ONLY_NEAREST} {labels}." if nearest else NOTHING_FOUND, *lacking]
        notices = _lines(opening, said, [describe_holdings(reader.library, filters)])
        return Answer(
            answer="\n".join(notices),
            outcome="nearest" if nearest else "not_found",
            confidence=_confidence(nearest) or 0,
            nearest=[cite(one.held, request.params.citation_style) for one in nearest],
            notices=notices,
            trace=trace.stages,
            as_of=day,
        )

    # A figure on its own reads as the answer, so its source must be sure enough on its own.
    is_sure = any(
        one.named or one.probability >= reader.settings.answers.min_confidence
        for one in _among(found.evidence, passages[:1])
    )
    if is_sure and (figure := figure_asked(question.prose)):
        lead_with(figure, drafts[0], passages[0])
    cited = _among(found.evidence, passages)
    open_parts = [part for part, one in found.parts.items() if not any(one is other for other in cited)]
    notices = _lines([*said, *lacking, *(f"Fica em aberto: “{part}”" for part in open_parts)])

    worded = None
    if wording := reader.settings.answers.wording:
        with trace.stage("wording") as stage:
            worded = reword(wording, question.text, drafts, lines)
            stage.count = len(worded or ())
    claims, citations = _numbered(reader, worded or drafts, request.params, trace)
    marked = [f"{claim.text} {''.join(f'[{at + 1}]' for at in claim.citations)}" for claim in claims]
    return Answer(
        answer="\n".join([*notices, *marked]),
        confidence=_confidence(cited),
        open_parts=open_parts,
        claims=claims,
        citations=citations,
        notices=notices,
        generated=worded is not None,
        trace=trace.stages,
        as_of=day,
    )


def _lacking(reader: Reader, question: Question, found: Found, measure: Measure) -> list[str]:
    """Of a question that names no act, and that no held one answers."""
    has_source = any(one.named or not one.held.chunk.decision for one in found.evidence)
    if has_source or question.acts or not question.needs_search:
        return []
    decisions = [one.held for one in found.weighed.decisions if one.probability >= _LEAST_NEAR]
    return list(filter(None, [missing_act(reader.library, subject_of(question, measure.lexicon), decisions)]))


def _nearest(found: Found, *, with_statutes: bool) -> list[Evidence]:
    """Where the act that answers is known to be missing, another act's rule would only mislead."""
    weighed = found.weighed
    in_order = [*(weighed.statutes if with_statutes else []), *weighed.papers, *weighed.decisions]
    return [one for one in in_order if one.probability >= _LEAST_NEAR and is_live(one.held)][:_MOST_NEAREST]


def _among(evidence: list[Evidence], passages: list[Extract]) -> list[Evidence]:
    quoted = {held.key for passage in passages for held in passage.units}
    return [one for one in evidence if one.held.key in quoted]


def _confidence(evidence: list[Evidence]) -> float | None:
    """Articles exclude each other, so theirs add up. Other sources count only where there is no article."""
    statutes = sum(one.probability for one in evidence if one.held.copy.kind == "act")
    return round(min(statutes, 1) or max((one.probability for one in evidence), default=0), 2) or None


def _lines(*lines: list[str]) -> list[str]:
    return [one_line(" ".join(line)) for line in lines if line]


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
    updated = f" (valor atualizado: {'; '.join(draft.updates)})" if draft.updates else ""
    lead = [f"“{draft.lead}”{updated}."] if draft.lead else []
    text = one_line(" ".join([*lead, draft.statement, *remarks]))
    return Claim(
        text=text, citations=citations, excerpts=draft.excerpts, warnings=draft.warnings, lead=draft.lead
    )


def _citation(held: Held, drafts: list[Draft], params: AskParams) -> Citation:
    citation = cite(held, params.citation_style)
    if citation.quote and held.chunk.struck:
        # A quote is one unbroken stretch, and plain text cannot show that words are struck out.
        excerpts = [one for draft in drafts for one in draft.excerpts if one.unit_id == citation.unit_id]
        citation.quote = max(excerpts[0].passages, key=len) if excerpts else citation.quote
    return citation
