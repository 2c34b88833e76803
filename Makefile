PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

SOURCES := pyproject.toml constraints.txt $(wildcard training/locale/*/LC_MESSAGES/django.po)

.PHONY: run test test-all test-server test-windows lint bench drill messages

run: .venv/installed-app
	@exec $(BIN)/tableside serve $(ARGS)

# Journeys get a run of their own: Playwright keeps an event loop, beside which Django refuses to query.
# `test` takes a browser through each game to its PDF. `test-all` runs every journey.
test: JOURNEYS = -m whole_game
test test-all: .venv/installed-dev
	$(BIN)/python -m pytest --quiet --ignore=tests/journeys --ignore=tests/server --numprocesses=auto --maxprocesses=4
	@if $(BIN)/python -m tests.find_chromium; then $(BIN)/python -m pytest --quiet --numprocesses=2 --dist=worksteal $(JOURNEYS) tests/journeys; fi

# Needs PostgreSQL, Redis, nginx and openssl installed. It starts its own.
test-server: .venv/installed-dev .venv/installed-ralph
	$(BIN)/python -m tests.on_servers --quiet --ignore=tests/journeys --numprocesses=auto --maxprocesses=4

# Needs wine, micromamba and chromium. It keeps Windows in ~/.cache/tableside-windows, or in ARGS.
test-windows: .venv/installed-dev
	$(BIN)/python -m tests.on_windows $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m bench.live $(ARGS)

drill: .venv/installed-dev
	$(BIN)/python -m bench.drill $(ARGS)

# Brings each translation up to date with the source. `make messages NEW=fr` starts another.
messages: .venv/installed-dev
	$(BIN)/pybabel -q extract --mapping-file training/locale/extract.cfg --add-location file --sort-by-file \
		--project Tableside --output-file .venv/django.pot .
	$(BIN)/pybabel -q $(if $(NEW),init --locale $(NEW),update --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date) \
		--domain django --input-file .venv/django.pot --output-dir training/locale --no-wrap

# Some checks load the settings, which must not touch the real data folder.
lint: export TABLESIDE_DATA_DIR := .venv/lint-data
lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/tableside makemigrations --check --dry-run

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit("Tableside needs Python 3.11 to 3.14. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed-app: $(SOURCES) | $(BIN)/pip
	@echo "Installing Tableside into .venv. This happens once."
	@$(INSTALL) .
	@touch $@

.venv/installed-dev: $(SOURCES) | $(BIN)/pip
	@echo "Installing Tableside and its development tools into .venv. This happens once."
	@$(INSTALL) '.[dev]'
	@touch $@ .venv/installed-app

.venv/installed-ralph: tests/server/ralph.txt | $(BIN)/pip
	@echo "Installing Ralph, a record store to test against, into .venv/ralph. This happens once."
	@$(BIN)/python -m venv --clear .venv/ralph
	@.venv/ralph/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@
