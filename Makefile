PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint .ci/constraints.txt

.PHONY: demo test

demo: .venv/.installed
	$(BIN)/clew demo

test: .venv/.installed-with-extras
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: setup.py .ci/constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/.installed-with-extras: setup.py .ci/constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[models,web,cluster,express,test]"
	touch .venv/.installed $@
