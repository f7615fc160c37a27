"""A name that has moved is still found where it was released."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import legal_assets
from legal_assets.released import MOVED


def test_every_moved_name_is_imported_from_its_old_module():
    missing = [
        f"{module}:{name}"
        for module, names in MOVED.items()
        for name in names
        if not hasattr(import_module(f"legal_assets.{module}"), name)
    ]
    assert len(MOVED) > 100
    assert missing == []


def test_an_old_module_does_not_hide_the_function_of_its_name():
    assert (
        import_module("legal_assets.query.audit.replay").replay
        is import_module("legal_assets.query.audit").replay
    )


def test_a_name_or_module_that_never_existed_is_still_an_error():
    with pytest.raises(ImportError):
        from legal_assets.references.spans import no_such_name  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import_module("legal_assets.query.standing.no_such_module")


def test_the_functions_that_became_methods_take_plain_text():
    from legal_assets.references.spans import article_of, in_range, position

    assert article_of("ADCT#ART-10#INC-II") == "ADCT#ART-10"
    assert in_range("ART-90-A#INC-I", "ART-89", "ART-108")
    assert position("INC-IV-A") == (4, "A")


def test_the_source_uses_no_old_name():
    used = [
        f"{path.name}: {name.name}"
        for path in Path(legal_assets.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom)
        for name in node.names
        if name.name in MOVED.get(node.module.removeprefix("legal_assets."), ())
    ]
    assert used == []
