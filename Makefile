PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
# An install compiles the search: each module that has C types beside it.
TYPES := $(filter-out %/constants.pxd,$(wildcard src/gomoku_app/ai/search/*.pxd))
BUILD := pyproject.toml setup.py src/gomoku_app/ai/search/constants.py $(TYPES) $(TYPES:.pxd=.py) \
	$(wildcard src/gomoku_app/ai/search/*.h)

# What `make quick` runs: the tests that need no long search or other process, and a few that
# play through the interface.
QUICK := $(addprefix tests/,game play records library lobby config brain/test_protocol.py \
	cli/test_commands.py cli/test_files.py ai/chain ai/test_timing.py coach/test_rating.py \
	learning/test_learner.py server/test_store.py server/test_released_folder.py \
	test_public_api.py test_text.py test_translations.py ui/menu ui/test_keys.py \
	ui/board/test_drawing.py)

.PHONY: play serve quick test check wheel catalogues screenshots snapshots puzzles weights

play: .venv/play
	@$(BIN)/gomoku

serve: .venv/serve
	@$(BIN)/gomoku serve

quick: .venv/dev
	$(BIN)/ruff check --quiet .
	$(BIN)/pytest --quiet -n 2 --dist worksteal $(QUICK)

# More workers than two cores need, since many tests wait for a terminal.
test: .venv/dev
	$(BIN)/pytest -n 3 --dist worksteal

check: .venv/dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.check_circles

# Builds a wheel from the sdist, installs it elsewhere, and plays it.
wheel: .venv/dev
	$(BIN)/python -m tools.check_wheel

# Brings the translations' .po files up to date with the source, and compiles them.
catalogues: .venv/dev
	$(BIN)/python -m tools.catalogues

screenshots: .venv/dev
	$(BIN)/python -m tools.screenshots

# Accepts what the screens look like now. Look at the pictures before you commit them.
snapshots: .venv/dev
	$(BIN)/pytest tests/ui/test_snapshots.py --snapshot-update

puzzles: .venv/dev
	$(BIN)/python -m tools.puzzles

# Trains the network for one more generation. Interrupted, it goes on from build/training.
weights: .venv/train
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tools.training

$(BIN)/pip:
	@echo "Making a Python environment in .venv"
	@$(PYTHON) -m venv .venv

.venv/play: $(BUILD) | $(BIN)/pip
	@echo "Fetching the libraries and compiling the search. It takes under a minute, once"
	@$(INSTALL) --no-compile --editable .
	@touch $@

.venv/serve: .venv/play
	@echo "Fetching the SSH library"
	@$(INSTALL) --editable ".[ssh]"
	@touch $@

.venv/train: .venv/play
	$(INSTALL) --editable ".[train]"
	@touch $@

.venv/dev: $(BUILD) | $(BIN)/pip
	$(INSTALL) --editable ".[dev,ssh]"
	@touch $@ .venv/play .venv/serve
