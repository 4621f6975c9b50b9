PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/app
	$(BIN)/worddeed dashboard

test: .venv/dev
	$(BIN)/python -m pytest -n 2 --dist loadgroup

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/app: requirements.txt pyproject.toml
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed: make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt -e .
	touch $@

.venv/dev: .venv/app requirements-dev.txt
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@
