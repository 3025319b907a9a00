PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test check screenshots snapshots

play: .venv/play
	@$(BIN)/gomoku

test: .venv/dev
	$(BIN)/pytest -n auto

check: .venv/dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

screenshots: .venv/dev
	$(BIN)/python -m tools.screenshots

# Accepts what the screens look like now. Look at the pictures before you commit them.
snapshots: .venv/dev
	$(BIN)/pytest tests/ui/test_snapshots.py --snapshot-update

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/play
