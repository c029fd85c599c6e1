PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-oldest lint bench browser

run: .venv/ready-run
	$(BIN)/knn-explorer $(ARGS)

test: .venv/ready-test browser
	$(BIN)/pytest $(ARGS)

test-oldest: .venv/oldest/ready
	.venv/oldest/bin/python -m pytest --ignore tests/browser $(ARGS)

# Each requirement at its lower bound.
.venv/oldest/ready: requirements.txt pyproject.toml | $(BIN)/python
	$(PYTHON) -m venv --clear .venv/oldest
	sed 's/>=/==/' requirements.txt > .venv/oldest/bounds.txt
	.venv/oldest/bin/python -m pip install --quiet --constraint .venv/oldest/bounds.txt --editable ".[test]"
	touch $@

lint: .venv/ready-test node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

node_modules/ready: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

bench: .venv/ready-bench browser
	$(BIN)/python -m benchmarks.library
	$(BIN)/python -m benchmarks.page
	$(BIN)/python -m benchmarks.heavy_screens
	$(BIN)/python -m benchmarks.published
	$(BIN)/python -m benchmarks.classroom --students 100 --heavy

$(BIN)/python:
	$(PYTHON) -m venv .venv

EXTRAS_test := [test]
EXTRAS_bench := [test,bench]

.venv/ready-%: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".$(EXTRAS_$*)"
	touch $@

# A Chromium from PATH; else Debian's, where we may install it; else Playwright's own. One test needs Firefox.
browser: .venv/ready-test
	@if $(BIN)/python -c "import sys, benchmarks.harness as h; sys.exit(not h.chromium_on_path())"; then :; \
	elif grep -qs '^ID=debian' /etc/os-release && [ "$$(id -u)" = 0 ]; then \
		apt-get update -qq && apt-get install -y -qq chromium; \
	else $(BIN)/playwright install chromium; fi
	@if ! command -v firefox firefox-esr >/dev/null && grep -qs '^ID=debian' /etc/os-release && [ "$$(id -u)" = 0 ]; then \
		apt-get update -qq && apt-get install -y -qq firefox-esr; fi
