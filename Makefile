PYTHON ?= python3
BIN := .venv/bin
# Each file stays in one process, because the code blocks of a page build on each other.
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: demo table test test-integrations coverage lint generate docs bench bench-long wheel pyodide clean
.SECONDARY:

demo: .venv/has-package
	@$(BIN)/python examples/demo.py

table: .venv/has-web
	$(BIN)/python examples/web_table/app.py

test: .venv/has-test
	$(PYTEST)

# These need a browser, a notebook kernel and PettingZoo, which are slow to install.
test-integrations: .venv/has-integrations
	$(PYTEST) integrations

coverage: .venv/has-test .venv/has-coverage
	$(PYTEST) --cov=bideuchre --cov-branch --cov-report=term:skip-covered

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: .venv/has-package
	$(BIN)/python scripts/generate.py

docs: .venv/has-docs
	$(BIN)/mkdocs build --strict

# `make bench` takes a few minutes. The manual's figures are from `make bench-long`.
bench-long: LENGTH := --long
bench bench-long: .venv/has-bench
	$(BIN)/python benchmarks/speed.py $(LENGTH)
	$(BIN)/python benchmarks/solver.py $(LENGTH)
	$(BIN)/python benchmarks/bidding.py $(LENGTH)
	$(BIN)/python benchmarks/bots.py $(LENGTH)
	$(BIN)/python benchmarks/declarations.py $(LENGTH)
	$(BIN)/python benchmarks/hints.py $(LENGTH)

# The sdist, a compiled wheel for this platform, and a pure wheel for any.
wheel: .venv/has-build
	rm -rf dist
	$(BIN)/python -m build
	BIDEUCHRE_PURE=1 $(BIN)/python -m build --wheel

# Gathers the pure wheel and its dependencies, and plays a deal with them under Node.
pyodide: .venv/has-build
	rm -rf examples/pyodide/wheels
	BIDEUCHRE_PURE=1 $(BIN)/python -m build --wheel --outdir examples/pyodide/wheels
	$(BIN)/python -m pip download --quiet --only-binary :all: --platform any \
		--dest examples/pyodide/wheels examples/pyodide/wheels/*.whl
	cd examples/pyodide && ls wheels >wheels.txt && npm install --no-package-lock && node node.mjs

clean:
	rm -rf .venv dist site

# Installing compiles the solver's core, so an edit to that installs again.
.venv/has-package: pyproject.toml hatch_build.py $(wildcard bideuchre/solver/core/*.p*)
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

# One dependency group of pyproject.toml.
.venv/has-%: .venv/has-package
	$(BIN)/python -m pip install --quiet --group $*
	@touch $@
