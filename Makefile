# PYTHON creates the virtual environment; everything else runs inside it.
PYTHON ?= python3
PORT ?= 8000
LANGUAGES ?= en
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
# Compile only the modules that are used, and each just once: many processes import them.
export PIP_COMPILE := false
unexport PYTHONDONTWRITEBYTECODE
NEED_SITE := tests/browser tests/translations/test_results.py
WITHOUT_SITE := $(addprefix --ignore=,$(NEED_SITE))

.PHONY: serve book test test-site test-rest test-package test-lite lab lint refresh bench pdf catalogues

serve: book
	$(BIN)/python _build/html/serve.py --port $(PORT)

book: .venv/installed
	FIVE_DICE_LANGUAGES="$(LANGUAGES)" $(BIN)/jupyter-book build . --warningiserror --keep-going

test-site test-lite: LANGUAGES = en de ja

# The build and the browsers often leave a core idle. The rest fills it, and gives way to them.
test: .venv/installed
	$(MAKE) --jobs 2 --keep-going test-site test-rest

test-site: book
	$(BIN)/pytest $(NEED_SITE) --numprocesses 2 --dist load --maxschedchunk 1

# A notebook's cells have to stay together.
test-rest: .venv/installed
	nice -n 5 $(BIN)/pytest $(WITHOUT_SITE) --numprocesses 2 --dist loadfile --no-loadscope-reorder

test-package: .venv/installed
	$(BIN)/pytest tests $(WITHOUT_SITE) --ignore tests/book -m "not slow" --numprocesses 2

test-lite: book
	$(BIN)/pytest tests/browser/test_lite.py --every-notebook --numprocesses 2

lab: .venv/installed
	$(BIN)/dicebook lab

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

refresh: .venv/installed
	PYTHONPATH=. $(BIN)/python scripts/refresh.py $(PAGES)

catalogues: .venv/installed
	$(BIN)/python scripts/catalogues.py

bench: book
	$(BIN)/pip install --quiet --requirement benchmarks/requirements.txt
	for name in simulation kniffel_solver kniffel_target zehntausend_turn zehntausend_duel markov_chain class_data homework page_start finished_games calculator code_cells classroom; do \
		PYTHONPATH=scripts:tests:. $(BIN)/python benchmarks/$$name.py || exit; done

pdf: book
	PYTHONPATH=. $(BIN)/python scripts/pdf.py

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit("The tested versions need Python 3.11 to 3.14. Name one, as in: make PYTHON=python3.14")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	touch $@
