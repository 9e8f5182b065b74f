"""Compiles the solver's core at install. Where that fails, the package works without it.

The core's modules are joined into one, because most of the time to compile a Cython module goes on
support code that each would repeat. Two environment variables change the build:

- BIDEUCHRE_PURE=1 skips compiling, and gives a wheel for any platform.
- BIDEUCHRE_BOUNDS_CHECKS=1 makes the binary check its array indexes and shifts, for debugging.
"""

import ast
import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOLVER = Path("bideuchre/solver")
# It is built under another name than its source, so that it can never shadow an edit.
MODULE = "_compiled"
SETUP = """
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

class BuildWithoutLocalPaths(build_ext):
    def build_extensions(self):
        linker = getattr(self.compiler, "linker_so", [])
        linker[:] = [word for word in linker if not word.startswith("-Wl,-rpath,")]
        super().build_extensions()

setup(
    packages=[],
    ext_modules=cythonize([Extension(**{extension})], compiler_directives={directives}, quiet=True),
    cmdclass=dict(build_ext=BuildWithoutLocalPaths),
    script_args=["-q", "build_ext", "--inplace"],
)
"""


def is_set(variable):
    return os.environ.get(variable, "") not in ("", "0")


class WithoutAlias(ast.NodeTransformer):
    """Removes `board = self.board` from each method that has it."""

    def visit_FunctionDef(self, method):
        rest = [line for line in method.body if ast.unparse(line) != "board = self.board"]
        if len(rest) < len(method.body):
            method.body = rest
            for node in ast.walk(method):
                if isinstance(node, ast.Name) and node.id == "board":
                    node.id = "self.board"
        return method


def joined_sources(sources):
    """The text of one .py and one .pxd for the whole core.

    Each `Final` constant is replaced by its value, since Cython would look it up as a Python
    object. A local `board` is replaced by `self.board`, since Cython would count its references.
    """
    statements, constants = [], {}
    for path in sources["source_files"](".py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "Final":
                constants[node.target.id] = eval(ast.unparse(node.value), {}, constants)
            elif not (isinstance(node, ast.ImportFrom) and node.level):
                statements.append(ast.unparse(WithoutAlias().visit(node)))
    types = "".join(path.read_text(encoding="utf-8") for path in sources["source_files"](".pxd"))
    constant = re.compile(rf"\b({'|'.join(constants)})\b")
    return [
        constant.sub(lambda match: str(constants[match[0]]), text)
        for text in ("\n".join(statements), re.sub(r"(?m)^from \..*\n", "", types))
    ]


def setup_script():
    """Python's limited API is not used, because it makes the search take 1.4 times as long."""
    is_checked = is_set("BIDEUCHRE_BOUNDS_CHECKS")
    directives = {
        "language_level": 3,
        "annotation_typing": False,
        "infer_types": True,
        "cdivision": True,
        "wraparound": False,
        "boundscheck": is_checked,
        "initializedcheck": is_checked,
        "auto_pickle": False,
        "binding": False,
        # Each search has its own board and tables, and the module's globals never change.
        "freethreading_compatible": True,
    }
    extension = {"name": f"bideuchre.solver.{MODULE}", "sources": [f"{SOLVER / MODULE}.py"]}
    if sys.platform != "win32":
        checks = ["-fsanitize=bounds,shift", "-fsanitize-undefined-trap-on-error"]
        extension["extra_compile_args"] = ["-O3", "-g0", *(checks if is_checked else [])]
        extension["extra_link_args"] = ["-s"] if sys.platform == "linux" else []
    return SETUP.format(extension=extension, directives=directives)


def compile_core(root, scratch, *, is_editable):
    """Build the extension module under `scratch`, and return its path."""
    sources = runpy.run_path(str(root / SOLVER / "core_sources.py"))
    code, types = joined_sources(sources)
    fingerprint = sources["fingerprint"]() if is_editable else None
    folder = scratch / SOLVER
    folder.mkdir(parents=True)
    for package in (folder, folder.parent):
        (package / "__init__.py").touch()
    code += f"\nFINGERPRINT = {fingerprint!r}\n"
    (folder / f"{MODULE}.py").write_text(code, encoding="utf-8")
    (folder / f"{MODULE}.pxd").write_text(types, encoding="utf-8")
    subprocess.run([sys.executable, "-c", setup_script()], cwd=scratch, check=True)
    (binary,) = (path for path in folder.iterdir() if path.suffix in (".so", ".pyd"))
    return binary


class CompileTheSolver(BuildHookInterface):
    def initialize(self, version, build_data):
        root, self.scratch = Path(self.root), Path(tempfile.mkdtemp())
        if is_set("BIDEUCHRE_PURE"):
            return
        try:
            binary = compile_core(root, self.scratch, is_editable=version == "editable")
        except subprocess.CalledProcessError:
            self.app.display_warning("The solver could not be compiled, so it will run slowly.")
            return
        if version == "editable":
            # The file's name says which Python it is for, so other Pythons keep their own. It is
            # removed first, because writing over it would crash any process that has it loaded.
            (root / SOLVER / binary.name).unlink(missing_ok=True)
            shutil.copy(binary, root / SOLVER)
        else:
            build_data["force_include"][str(binary)] = (SOLVER / binary.name).as_posix()
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version, build_data, artifact_path):
        shutil.rmtree(self.scratch)
