# Every target sets itself up in .venv. Choose the interpreter with `make PYTHON=python3.13 ...`.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PARALLEL ?= --numprocesses auto --maxprocesses 4 --dist loadgroup

.PHONY: demo test fuzz lint docs bench check-install check-lowest test-lowest test-arm test-windows

demo: $(VENV)/.base
	$(BIN)/nqueens-fast count 4-19
	$(BIN)/nonogram-fast solve examples/lighthouse.non

test: $(VENV)/.dev
	$(BIN)/pytest $(PARALLEL)

# The property tests, with many new inputs. SEED repeats a run.
EXAMPLES ?= 2000
SEED ?= $(shell date +%s)
fuzz: $(VENV)/.dev
	EXAMPLES=$(EXAMPLES) $(BIN)/pytest $(PARALLEL) -m hypothesis --hypothesis-profile fuzz --hypothesis-seed $(SEED)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYRIGHT_PYTHON_IGNORE_WARNINGS=1 $(BIN)/pyright --pythonpath $(BIN)/python tests/user_program.py

docs: $(VENV)/.base
	$(BIN)/python tools/api_reference.py

bench: $(VENV)/.dev
	$(BIN)/pytest benchmarks --benchmark-autosave --benchmark-columns=min,median,max,rounds

# FROM is any of: wheel sdist git
FROM ?= wheel
check-install:
	PYTHON=$(PYTHON) .ci/check-install $(FROM)

check-lowest:
	PYTHON=$(PYTHON) .ci/check-lowest

test-lowest:
	PYTHON=$(PYTHON) .ci/check-lowest $(PARALLEL)

# The tests that can tell one machine from another. Under emulation they take many minutes.
PORTABLE ?= $(addprefix tests/core/test_,vector.py shuffles.py structs.py budget.py plumbing.py) \
	$(addprefix tests/queens/test_,split_kernels.py counting.py ladder.py checkpoints.py count_commands.py board_commands.py) \
	$(addprefix tests/nonogram/test_,line_solver.py stages.py guides.py solve.py commands.py)
test-windows: PORTABLE += tests/core/test_cache.py tests/core/test_first_calls.py tests/queens/test_compare.py

test-arm test-windows: test-%: build/%/python
	NUMBA_CACHE_DIR=$(CURDIR)/build/$*/cache $< -m pytest $(PARALLEL) $(PORTABLE) -k "not (estimate or other_targets or within_their_arrays)"

build/%/python: tools/%-python pyproject.toml
	PYTHON=$(PYTHON) $< build/$* "numba<0.69" beautifulsoup4 cloudpickle lazy-loader loky psutil rich typer \
		Pillow reportlab ipython hypothesis pytest pytest-xdist

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.base
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
