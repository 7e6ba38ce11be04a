PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock

.PHONY: demo test quick lint bench installs lock

# A verified dataset and a contact sheet, in demo/.
demo: .venv/core
	$(BIN)/ocrgen generate default --out demo/data --count 300
	$(BIN)/ocrgen verify demo/data
	$(BIN)/ocrgen preview default --count 30 --out demo/sheet.png

test: lint
	$(BIN)/pytest --numprocesses auto --dist loadfile

quick: lint
	$(BIN)/pytest --numprocesses auto --dist loadfile -m "not slow"

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/core
	$(BIN)/python benchmarks/recipes.py
	$(BIN)/python benchmarks/commands.py

# Installs the project in every form, on every Python and with each extra, and uses it.
installs:
	$(PYTHON) .ci/installs forms pythons extras

# Pins what is installed now. Upgrade the environment first.
lock: .venv/dev
	$(BIN)/python -m pip freeze --exclude-editable | sed 's/+cpu$$//' > requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/dev: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	touch $@ .venv/core
