"""CI does not run the benchmarks, so this notices when a private name that they use has moved."""

import ast
from pathlib import Path

import pytest

BENCHMARKS = sorted((Path(__file__).parents[1] / "benchmarks").glob("*.py"))


@pytest.mark.parametrize("path", BENCHMARKS, ids=lambda path: path.name)
def test_a_benchmark_can_import_what_it_needs_from_the_library(path):
    for statement in ast.parse(path.read_bytes()).body:
        if isinstance(statement, ast.ImportFrom) and statement.module.startswith("bideuchre"):
            exec(ast.unparse(statement), {})
