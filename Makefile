PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint .ci/constraints.txt
# The alfworld extra compiles a planner. Its tests are skipped where it can't be built.
CAN_COMPILE := $(and $(shell command -v cmake),$(shell command -v c++))

.PHONY: demo test

demo: .venv/.installed
	$(BIN)/clew demo

test: .venv/.installed-with-extras $(if $(CAN_COMPILE),.venv/.installed-alfworld)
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
	$(INSTALL) --editable ".[models,web,cluster,express,science,test]"
	touch .venv/.installed $@

# The planner's build calls plain `python`.
.venv/.installed-alfworld: .venv/.installed-with-extras
	-PATH="$(CURDIR)/$(BIN):$$PATH" $(INSTALL) --editable ".[alfworld]" && touch $@
