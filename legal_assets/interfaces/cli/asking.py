"""`ask` and `argue`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from legal_assets.interfaces.cli.common import HomeOption, JsonOption, open_corpus, print_json
from legal_assets.interfaces.cli.querying import OnlyProject
from legal_assets.interfaces.cli.render import render_answer
from legal_assets.interfaces.cli.render_argument import render_argument

if TYPE_CHECKING:
    from legal_assets.defs.query_resource import LegalQueryResource

app = typer.Typer()

ScopesOption = Annotated[
    str | None,
    typer.Option(
        help='As a caller with only these scopes: interno,confidencial, or "" for none. Default: all.'
    ),
]


def corpus_with_scopes(home: Path | None, scopes: str | None) -> "LegalQueryResource":
    from legal_assets.query.access import Access

    corpus = open_corpus(home)
    return corpus if scopes is None else corpus.as_caller(Access.with_scopes(scopes.split(",")))


@app.command()
def ask(
    question: Annotated[str, typer.Argument(help="In plain Portuguese.")],
    mode: Annotated[str, typer.Option(help="vector, local or global.")] = "vector",
    scopes: ScopesOption = None,
    project: OnlyProject = None,
    tag: Annotated[list[str] | None, typer.Option(help="Only documents with this tag. Repeatable.")] = None,
    setor: Annotated[str | None, typer.Option(help="Only this setor.")] = None,
    tema: Annotated[str | None, typer.Option(help="Only this tema.")] = None,
    lang: Annotated[str | None, typer.Option(help="Only this language: pt, en or es.")] = None,
    external: Annotated[bool, typer.Option(help="Include text that one act inserts into another.")] = True,
    style: Annotated[str, typer.Option(help="Of the citations: detalhado or curto.")] = "detalhado",
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Answer a question by quoting the corpus, with a citation for every claim."""
    answer = corpus_with_scopes(home, scopes).ask(
        question,
        mode=mode,
        project_id=project,
        filters={"tags": tag, "setor": setor, "tema": tema, "lang": lang},
        params={"include_external": external, "citation_style": style},
    )
    (print_json if as_json else render_answer)(answer)


@app.command()
def argue(
    fatos: Annotated[str, typer.Option(help="The facts of the case, in Portuguese.")],
    pergunta: Annotated[str, typer.Option(help="The legal question.")],
    ministro: Annotated[str | None, typer.Option(help="Only this judge's decisions.")] = None,
    turma: Annotated[str | None, typer.Option(help='Only this panel\'s, such as "3a Turma".')] = None,
    scopes: ScopesOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compose an argument from the held decisions, with what stands against it."""
    chain = corpus_with_scopes(home, scopes).argue(fatos, pergunta, ministro, turma)
    (print_json if as_json else render_argument)(chain)
