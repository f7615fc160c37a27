# uv is taken from the PATH, or else installed into .tools.
UV := $(shell command -v uv || echo .tools/bin/uv)
BIN := .venv/bin

.PHONY: setup demo test lint

setup: $(UV)
	$(UV) sync --locked

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv

demo: setup
	$(BIN)/legal-assets demo --home .demo

test: setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
