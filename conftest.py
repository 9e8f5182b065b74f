"""Runs every code block of the README and the manual, each page in a folder of its own."""

import doctest
import re
import shlex
import shutil
import subprocess
from itertools import takewhile
from pathlib import Path

import pytest
from click.testing import CliRunner
from sybil import Sybil
from sybil.parsers.markdown import CodeBlockParser, PythonCodeBlockParser

from bideuchre import Record, Variant
from bideuchre.cli import main

ROOT = Path(__file__).parent
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def session(example):
    test = doctest.DocTestParser().get_doctest(example.parsed, {}, "block", example.path, 0)
    test.globs, said = example.namespace, []
    doctest.DocTestRunner(optionflags=FLAGS).run(test, out=said.append, clear_globs=False)
    return "".join(said)


def console(example):
    for command, expected in re.findall(r"\$ bideuchre (.*)\n([^$]*)", example.parsed) or [
        ("", "?")
    ]:
        output = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False).output
        if not doctest.OutputChecker().check_output(expected, output, FLAGS):
            return f"bideuchre {command} printed:\n{output}"
    return None


def file_read_by(read):
    """A block that begins with a comment such as `# club.toml` is also saved by that name."""

    def check(example):
        read(str(example.parsed))
        if name := re.match(r"# (\S+\.\w+)\n", example.parsed):
            Path(name[1]).write_text(example.parsed, encoding="utf-8")

    return check


def pad(example):
    """The latest pad on a page is saved as pad.csv."""
    Record.parse(str(example.parsed))
    Path("pad.csv").write_text(example.parsed, encoding="utf-8")


def setup_commands(example):
    """These install things, which is for CI to do. Here they only have to be well formed."""
    for line in example.parsed.splitlines():
        program, *arguments = shlex.split(re.sub(r"^(\w+=\S+ |uv )", "", line), comments=True)
        if program == "make":
            if shutil.which("make"):
                subprocess.run(
                    ["make", "-n", *arguments], cwd=ROOT, check=True, capture_output=True
                )
        elif program == "bideuchre":
            before_redirection = list(takewhile(">".__ne__, arguments))
            result = CliRunner().invoke(main, before_redirection, input="")
            assert result.exit_code == 0
            if ">" in arguments:
                Path(arguments[-1]).write_text(result.stdout, encoding="utf-8")
        else:
            assert (program, arguments[0]) == ("pip", "install")


def javascript(example):
    """JavaScript is quoted from the Pyodide example, which CI runs under Node."""
    source = (ROOT / "examples/pyodide/deal.mjs").read_text(encoding="utf-8")
    assert " ".join(example.parsed.split()) in " ".join(source.split())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("page")
    shutil.copytree(ROOT / "examples", path / "examples")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(path)
        yield


pytest_collect_file = Sybil(
    parsers=[
        PythonCodeBlockParser(),
        CodeBlockParser("pycon", session),
        CodeBlockParser("console", console),
        CodeBlockParser("toml", file_read_by(Variant.from_toml)),
        CodeBlockParser("text", file_read_by(Record.parse)),
        CodeBlockParser("csv", pad),
        CodeBlockParser("js", javascript),
        CodeBlockParser("sh", setup_commands),
    ],
    patterns=["*.md"],
    fixtures=["folder"],
).pytest()
