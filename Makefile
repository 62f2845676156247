PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run install test boot-test campaigns lint lint-pages pictures bench

run: .venv/run.installed
	$(BIN)/feltwork $(ARGS)

install: .venv/run.installed
	$(if $(findstring --dry-run,$(ARGS)),,sudo) $(BIN)/feltwork install $(ARGS)

test: .venv/test.installed
	$(BIN)/pytest --numprocesses auto $(ARGS)

boot-test: .venv/test.installed
	$(BIN)/pytest tests/boot --verbose $(ARGS)

campaigns: .venv/test.installed
	FELTWORK_FULL_SIZE=1 $(BIN)/pytest -ra --capture=no $(ARGS)

pictures: .venv/test.installed
	$(BIN)/python -m tests.controller.screens.pictures $(ARGS)
	$(BIN)/python -m tests.hardware.wiring_pictures
	$(BIN)/python -m tests.controller.web.pictures
	$(BIN)/python -m tests.controller.fleet.pictures

bench: .venv/run.installed
	$(BIN)/python -m benchmarks.table $(ARGS)

lint: .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-pages:
	npx --yes @biomejs/biome@2.6.12 check --error-on-warnings $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Feltwork needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import sys; sys.maxsize < 2**32 and sys.exit("Feltwork needs a 64-bit system. On a Pi, start again from 64-bit Raspberry Pi OS.")'
	$(PYTHON) -m venv .venv

.venv/run.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing the libraries, which takes a minute the first time."
	$(INSTALL) .
	@touch $@

.venv/%.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@
