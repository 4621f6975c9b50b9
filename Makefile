PYTHON ?= python$(shell cat .python-version)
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

.venv/app: requirements.txt pyproject.toml .python-version
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt -e .
	touch $@

.venv/dev: .venv/app requirements-dev.txt
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@
