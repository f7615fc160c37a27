"""A command for each capability that has none of its own. It prints JSON."""

import inspect
import json
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

import typer

from legal_assets.interfaces.capabilities import (
    CAPABILITIES,
    Capability,
    arguments_model,
    signature_of,
    with_signature,
)
from legal_assets.interfaces.cli.common import (
    HomeOption,
    JsonOption,
    ScopesOption,
    open_corpus,
    print_json,
    reply,
)


def add_derived_commands(app: typer.Typer, taken: Collection[str]) -> None:
    """Each is built only when it is run: reading its arguments means importing the whole query layer."""
    passing_on = {"allow_extra_args": True, "ignore_unknown_options": True}
    for capability in CAPABILITIES:
        if capability.method not in taken:
            app.command(
                capability.method.replace("_", "-"),
                help=f"As {capability.route}.",
                rich_help_panel="Commands that print JSON. Each has its own --help",
                context_settings=passing_on,
                add_help_option=False,
            )(_deferred(capability))


def _deferred(capability: Capability) -> Callable[..., None]:
    def run(context: typer.Context) -> None:
        app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
        app.command(help=inspect.getdoc(capability.function))(_command(capability))
        app(context.args, context.command_path)

    return run


def _command(capability: Capability) -> Callable[..., None]:
    """What is required is an argument and the rest are options. A list or an object is typed as JSON."""
    from legal_assets.query.arguments import validated

    def run(
        home: HomeOption = None, scopes: ScopesOption = None, as_json: JsonOption = True, **typed: Any
    ) -> None:
        given = {name: _parsed(value) for name, value in typed.items() if value is not None}
        arguments = validated(arguments_model(capability), given)
        reply(capability.function(open_corpus(home, scopes), **dict(arguments)), True, print_json)

    own = [
        one.replace(annotation=str)
        if one.default is one.empty
        else one.replace(annotation=str | None, default=None)
        for one in signature_of(capability.function).parameters.values()
    ]
    *shared, _typed = inspect.signature(run).parameters.values()
    parameters = [one.replace(kind=one.KEYWORD_ONLY) for one in (*own, *shared)]
    return with_signature(run, capability.method, inspect.Signature(parameters))


def _parsed(typed: str) -> Any:
    if typed.startswith(("[", "{")):
        with suppress(ValueError):
            return json.loads(typed)
    return typed
