PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo table test lint generate docs bench wheel clean
.SECONDARY:

demo: .venv/has-package
	@$(BIN)/python examples/demo.py

table: .venv/has-web
	$(BIN)/python examples/web_table/app.py

# Each file stays in one process, because the code blocks of a page build on each other.
test: .venv/has-test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: .venv/has-package
	$(BIN)/python scripts/generate.py

docs: .venv/has-docs
	$(BIN)/mkdocs build --strict

bench: .venv/has-bench
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/solver.py
	$(BIN)/python benchmarks/bots.py

wheel: .venv/has-build
	rm -rf dist
	$(BIN)/python -m build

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
