"""`search`, `show`, `verify`, `stats`, `ask` and `argue`: the capabilities that have a form for people."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast, get_args

import typer

from legal_assets.core.errors import InputError, NotFoundError, UsageError
from legal_assets.core.located import InputFile
from legal_assets.interfaces.cli.common import (
    AsOf,
    HomeOption,
    JsonOption,
    OnlyProject,
    ScopesOption,
    complain,
    open_corpus,
    print_json,
    reply,
)
from legal_assets.interfaces.cli.render import (
    render_answer,
    render_argument,
    render_check,
    render_hits,
    render_shown,
    render_stats,
)

if TYPE_CHECKING:
    from legal_assets.query.replies import Hits

app = typer.Typer()
External = Annotated[bool, typer.Option(help="Include text that one act inserts into another.")]
OnlyLanguage = Annotated[str | None, typer.Option(help="Only this language: pt, en or es.")]
OnlyTema = Annotated[str | None, typer.Option(help="Only this tema.")]
OnlySetor = Annotated[str | None, typer.Option(help="Only this setor.")]
OnlyTags = Annotated[list[str] | None, typer.Option(help="Only documents with this tag. Repeatable.")]


@app.command()
def search(
    query: Annotated[str | None, typer.Argument(help="A description of the problem, or a reference.")] = None,
    k: Annotated[int, typer.Option("-k", min=1, help="How many hits.")] = 10,
    external: External = True,
    external_weight: Annotated[float | None, typer.Option(min=0, max=1, help="Its weight.")] = None,
    project: OnlyProject = None,
    tag: OnlyTags = None,
    setor: OnlySetor = None,
    tema: OnlyTema = None,
    lang: OnlyLanguage = None,
    document: Annotated[list[str] | None, typer.Option(help="Only this document id. Repeatable.")] = None,
    status: Annotated[
        list[str] | None,
        typer.Option(help="in_force, superseded, revoked, vetoed, not_yet or unknown. Repeatable."),
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(help="A JSONL of {_id, text}: prints {_id, hits} for each.")
    ] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
    as_of: AsOf = None,
) -> None:
    """Find provisions, passages and decisions, each with its citation."""
    if (query is None) == (batch is None):
        raise UsageError("give either a query or --batch")
    find = partial(
        open_corpus(home).search,
        k=k,
        include_external=external,
        external_weight=external_weight,
        project=project,
        tags=tag or (),
        setor=setor,
        tema=tema,
        lang=lang,
        documents=document or (),
        statuses=status or (),
        as_of=as_of,
    )
    if batch:
        raise typer.Exit(not _search_batch(batch, find))
    reply(find(query or ""), as_json, render_hits)


def _search_batch(path: Path, find: Callable[[str], "Hits"]) -> bool:
    from legal_assets.readers import decode

    success = True
    for number, line in enumerate(decode(path.read_bytes()).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            query_id, text = record["_id"], record["text"]
            if not (isinstance(text, str) and text.strip()):
                raise ValueError(text)
        except (ValueError, KeyError, TypeError):
            complain(f"{path}: line {number} is not an object with an _id and a text")
            success = False
        else:
            print_json({"_id": query_id, **find(text).model_dump(mode="json")})
    return success


@app.command()
def show(
    reference: Annotated[str, typer.Argument(help='For example "art. 75, II da Lei 14.133".')],
    project: OnlyProject = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
    as_of: AsOf = None,
    document: Annotated[
        str | None,
        typer.Option(help='The id of the document to look in, for a reference such as "cláusula 5ª".'),
    ] = None,
) -> None:
    """Print the provision, act or decision that a reference names."""
    result = open_corpus(home).show(reference, project=project, as_of=as_of, document=document)
    reply(result, as_json, render_shown)
    raise typer.Exit(result.status != "found")


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="A brief, as DOCX, ODT, PDF or text.", readable=False)],
    project: OnlyProject = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
    as_of: AsOf = None,
    report: Annotated[
        Path | None, typer.Option(help="Also write the brief, marked up, to this .docx or .html file.")
    ] = None,
) -> None:
    """Check every reference and quotation in a brief against the corpus."""
    from legal_assets.interfaces.report import ReportFormat
    from legal_assets.interfaces.report import report as marked_up
    from legal_assets.query.arguments import read_day

    extension = report and report.suffix[1:].lower()
    if report and extension not in get_args(ReportFormat):
        raise UsageError(f"--report: {report} must end in .docx or .html")
    if report and report.exists() and file.exists() and report.samefile(file):
        raise UsageError(f"--report: {report} is the brief itself. Give another name")
    corpus, brief = open_corpus(home), InputFile(str(file), file)
    try:
        result = corpus.verify_file(brief, project=project, as_of=as_of)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    if report:
        day, settings = read_day("as_of", as_of), corpus.reader.settings
        _save("--report", report, marked_up(brief, result, day, cast(ReportFormat, extension), settings))
    reply(result, as_json, render_check)
    raise typer.Exit(not result.summary.keys().isdisjoint({"not_found", "mismatch", "quotations_different"}))


@app.command()
def stats(project: OnlyProject = None, home: HomeOption = None, as_json: JsonOption = False) -> None:
    """Count the documents and chunks held, and whose text they are."""
    reply(open_corpus(home).stats(project), as_json, render_stats)


@app.command()
def ask(
    question: Annotated[str, typer.Argument(help="In plain Portuguese.")],
    mode: Annotated[str, typer.Option(help="vector, local or global.")] = "vector",
    scopes: ScopesOption = None,
    project: OnlyProject = None,
    tag: OnlyTags = None,
    setor: OnlySetor = None,
    tema: OnlyTema = None,
    lang: OnlyLanguage = None,
    external: External = True,
    style: Annotated[str, typer.Option(help="Of the citations: detalhado or curto.")] = "detalhado",
    home: HomeOption = None,
    as_json: JsonOption = False,
    as_of: AsOf = None,
) -> None:
    """Answer a question by quoting the corpus, with a citation for every claim."""
    answer = open_corpus(home, scopes).ask(
        question,
        mode=mode,
        project_id=project,
        filters={"tags": tag, "setor": setor, "tema": tema, "lang": lang},
        params={"include_external": external, "citation_style": style},
        as_of=as_of,
    )
    reply(answer, as_json, render_answer)


@app.command()
def argue(
    fatos: Annotated[str, typer.Option(help="The facts of the case, in Portuguese.")],
    pergunta: Annotated[str, typer.Option(help="Your thesis, as a yes-or-no question.")],
    ministro: Annotated[str | None, typer.Option(help="Only this judge's decisions.")] = None,
    turma: Annotated[str | None, typer.Option(help='Only this panel\'s, such as "3a Turma".')] = None,
    lado: Annotated[Literal["autor", "reu"], typer.Option(help="Your side.")] = "autor",
    excluir: Annotated[
        list[str] | None, typer.Option(help="A document id or CNJ number to leave out.")
    ] = None,
    tribunal: Annotated[str | None, typer.Option(help='Only this court\'s, such as "STJ".')] = None,
    desde: Annotated[str | None, typer.Option(help="Only from this year or day on.")] = None,
    docx: Annotated[Path | None, typer.Option(help="Also write the draft to this Word file.")] = None,
    scopes: ScopesOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
    as_of: AsOf = None,
) -> None:
    """Compose an argument from the held decisions, with what stands against it."""
    chain = open_corpus(home, scopes).argue(
        fatos,
        pergunta,
        ministro,
        turma,
        lado=lado,
        excluir=excluir or (),
        tribunal=tribunal,
        desde=desde,
        as_of=as_of,
    )
    reply(chain, as_json, render_argument)
    if docx:
        _save_draft(chain.draft, docx)


def _save_draft(draft: str, path: Path) -> None:
    from legal_assets.interfaces.writing import draft_as_docx

    if not draft:
        raise NotFoundError(f"{path} was not written: no authority is on point, so there is no draft")
    _save("--docx", path, draft_as_docx(draft))


def _save(option: str, path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise UsageError(f"{option}: cannot write {path}: {error.strerror}") from error
