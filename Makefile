# uv is taken from the PATH, or else installed into .tools.
UV := $(shell command -v uv || echo .tools/bin/uv)
BIN := .venv/bin

.PHONY: install setup demo test lint

# What it takes to run. `make install EXTRAS=gpu` adds an extra.
install: $(UV)
	$(UV) sync --locked --no-dev --inexact $(addprefix --extra ,$(EXTRAS))

setup: $(UV)
	$(UV) sync --locked $(addprefix --extra ,$(EXTRAS))

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv

demo: install
	$(BIN)/legal-assets demo --home .demo

test: setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
