# Every target sets itself up in .venv. Choose the interpreter with `make PYTHON=python3.13 ...`.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench check-install

demo: $(VENV)/.base
	$(BIN)/nqueens-fast count 4-19
	$(BIN)/nonogram-fast solve examples/lighthouse.non

test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks

# FROM is any of: wheel sdist git
FROM ?= wheel
check-install:
	PYTHON=$(PYTHON) .ci/check-install $(FROM)

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.base
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
