"""All that a program can rely on, as one line for each name, flag, argument and field.

    python -m legal_assets_tests.released.surface > legal_assets_tests/released/surface_COMMIT.txt

Run that on a release. Every later release must still give each of those lines.
"""

import asyncio
import dataclasses
import inspect
import pkgutil
import tempfile
from importlib import import_module
from pathlib import Path

import typer
from pydantic import BaseModel

import legal_assets
from legal_assets.definitions import defs
from legal_assets.interfaces.cli import app
from legal_assets.interfaces.mcp import stdio_server
from legal_assets.settings import Settings
from legal_assets_tests.decisions import FATOS, PERGUNTA
from legal_assets_tests.planted import client_of, corpus_of
from legal_assets_tests.released.conftest import unpacked
from legal_assets_tests.servers import stop_lite

# What the docs offer, or the offered functions take, outside any `__all__`.
DOCUMENTED = {
    "core.chunk": "Chunk",
    "core.document": "Document DocumentInfo",
    "core.errors": "InputError LegalAssetsError NotFoundError UnavailableError UsageError",
    "core.labels": "Labels",
    "core.located": "InputFile Line Reading Region",
    "defs.launch": "ingest resume",
    "parsing": "parse_file",
    "query.access": "Access",
    "query.reader": "Reader",
    "readers.layout": "reading_order",
    "readers.previews": "audio_clip page_image thumbnail waveform",
    "settings": "Settings load_settings",
    "storage.filters": "Filters",
    "storage.home": "Home",
    "storage.library": "Library View",
}
# Their keys are data, such as act ids.
FREE_KEYS = {"origin_references", "external_refs", "rules_triggered", "by_kind", "courts"}


def surface(stored, python_names):
    return {
        *commands("legal-assets", typer.main.get_command(app)),
        *routes(stored),
        *replies(stored),
        *tools(stored),
        *settings("", Settings),
        *dagster_keys(),
        *(line for name in python_names for line in python(name)),
    }


def commands(path, command):
    yield f"command {path}"
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    yield from (f"command {path} argument {n} {one.name}" for n, one in enumerate(arguments))
    for one in command.params:
        if one not in arguments:
            yield from (f"command {path} {flag}" for flag in (*one.opts, *one.secondary_opts))
    yield f"command {path} requires {[one.name for one in command.params if one.required]}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(f"{path} {name}", inner)


def routes(stored):
    document = client_of(stored.home).get("/openapi.json").json()
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            name = f"route {method.upper()} {path}"
            parameters = route.get("parameters", [])
            yield from (f"{name} {one['in']} {one['name']}" for one in parameters)
            yield f"{name} requires {[one['name'] for one in parameters if one['required']]}"
            for body in route.get("requestBody", {}).get("content", {}).values():
                yield from schema_fields(f"{name} body", body["schema"], document, required=True)
            for status, reply in route["responses"].items():
                for body in reply.get("content", {}).values() if status < "300" else ():
                    yield from schema_fields(f"{name} reply", body.get("schema", {}), document)


def schema_fields(name, schema, document, required=False):
    for step in schema.get("$ref", "#").split("/")[1:]:
        schema = (document if step in ("components", "$defs") else schema)[step]
    if required and "properties" in schema:
        yield f"{name} requires {sorted(schema.get('required', []))}"
    for field, inner in schema.get("properties", {}).items():
        yield f"{name} .{field}"
        yield from schema_fields(f"{name} .{field}", inner, document, required)
    for inner in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *filter(None, [schema.get("items")])):
        yield from schema_fields(name, inner, document, required)


def replies(stored):
    """Of the routes whose schema does not list their fields."""
    client = client_of(stored.home, {"Authorization": f"Bearer {stored.tokens['ana']}"})
    brief = "Diz o art. 2º da Lei 99.101/2020: “O locatário do quiosque responde pela limpeza da calçada”."
    asked = {
        "search": client.post("/v1/search", json={"query": "aluguel do quiosque", "k": 30}),
        "search cases": client.post("/v1/search", json={"query": f"{FATOS}. {PERGUNTA}"}),
        "show": client.get("/v1/provisions", params={"reference": "art. 1º da Lei 99.101"}),
        "verify": client.post("/v1/verify", json={"text": f"{brief} Ver o REsp 900.002."}),
        "stats": client.get("/stats"),
        "upload": client.get(f"/ingest/result/{stored.task_id}"),
        "stored query": client.get(f"/v1/queries/{stored.ask['query_id']}"),
    }
    for name, reply in asked.items():
        yield from json_fields(f"reply {name}", reply.raise_for_status().json())


def json_fields(name, value):
    for item in value if isinstance(value, list) else ():
        yield from json_fields(name, item)
    for key, item in value.items() if isinstance(value, dict) else ():
        yield f"{name} .{key}"
        yield from json_fields(f"{name} .{key}", None if key in FREE_KEYS else item)


def tools(stored):
    for tool in asyncio.run(stdio_server(corpus_of(stored.home), None).list_tools()):
        yield from schema_fields(f"tool {tool.name}", tool.input_schema, tool.input_schema, required=True)
        reply = tool.output_schema or {}
        yield from schema_fields(f"tool {tool.name} reply", reply, reply)


def settings(prefix, model):
    for name, field in model.model_fields.items():
        yield f"setting {prefix}{name}"
        for kind in (field.annotation, *getattr(field.annotation, "__args__", ())):
            if inspect.isclass(kind) and issubclass(kind, BaseModel):
                yield from settings(f"{prefix}{name}.", kind)


def dagster_keys():
    for asset in defs.assets:
        partitions = asset.partitions_def and asset.partitions_def.name
        yield f"asset {asset.key.to_user_string()} partitions {partitions}"
        yield from (f"check {spec.asset_key.to_user_string()} {spec.name}" for spec in asset.check_specs)
        config = getattr(asset.op.config_schema.config_type, "fields", {})
        yield from (f"asset {asset.key.to_user_string()} config {name}" for name in config)
    for kind in ("jobs", "sensors", "schedules"):
        yield from (f"{kind[:-1]} {one.name}" for one in getattr(defs, kind))
    yield from (f"resource {key}" for key in defs.resources)


def offered_names():
    found = pkgutil.walk_packages(legal_assets.__path__, "legal_assets.")
    packages = [legal_assets, *(import_module(one.name) for one in found if one.ispkg)]
    listed = [f"{one.__name__}:{name}" for one in packages for name in getattr(one, "__all__", ())]
    return listed + [
        f"legal_assets.{at}:{name}" for at, names in DOCUMENTED.items() for name in names.split()
    ]


def python(name):
    module, attribute = name.split(":")
    value = getattr(import_module(module), attribute)
    yield f"python {name}"
    if is_ours(value):
        yield from arguments(name, value)
    if is_ours(value) and inspect.isclass(value):
        fields = [one.name for one in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
        members = {member for base in value.__mro__ if is_ours(base) for member in vars(base)}
        for member in {*fields, *getattr(value, "model_fields", ()), *members}:
            if not member.startswith(("_", "model_")):
                yield f"python {name} .{member}"
                if callable(method := getattr(value, member, None)):
                    yield from arguments(f"{name} .{member}", method)


def is_ours(value):
    return callable(value) and getattr(value, "__module__", "").startswith("legal_assets")


def arguments(name, function):
    if inspect.isclass(function) and issubclass(function, BaseException):
        return
    parameters = inspect.signature(function).parameters.values()
    named = [one for one in parameters if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    for position, one in enumerate(named):
        yield f"python {name} takes {one.name}"
        if one.kind != one.KEYWORD_ONLY:
            yield f"python {name} takes {one.name} at {position}"
    yield f"python {name} requires {[one.name for one in named if one.default is one.empty]}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        opened = unpacked(Path(scratch))
        print("\n".join(sorted(surface(opened, offered_names()))))
        stop_lite(opened.home)
