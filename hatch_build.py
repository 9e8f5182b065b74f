"""Compiles the solver's core at install. Where that fails, the package works without it."""

import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOLVER = Path("bideuchre/solver")
# It is built under another name than its source, so that it can never shadow an edit.
COMPILED = SOLVER / "compiled"
SETUP = """
import os
from Cython.Build import cythonize
from setuptools import setup

checked = bool(os.environ.get("BIDEUCHRE_BOUNDS_CHECKS"))
directives = dict(
    language_level=3, annotation_typing=False, infer_types=True, cdivision=True,
    boundscheck=checked, initializedcheck=checked, wraparound=False,
)
sources = "bideuchre/solver/compiled/[a-z]*.py"
modules = cythonize(sources, compiler_directives=directives, quiet=True)
for module in modules if checked else ():
    module.extra_compile_args = ["-fsanitize=bounds,shift", "-fsanitize-undefined-trap-on-error"]
setup(packages=[], ext_modules=modules, script_args=["-q", "build_ext", "--inplace", "-j4"])
"""


def compile_core(root, scratch):
    """The files of the compiled package."""
    target = scratch / COMPILED
    shutil.copytree(root / SOLVER / "core", target, ignore=shutil.ignore_patterns("__pycache__"))
    for package in (SOLVER, SOLVER.parent):
        (scratch / package / "__init__.py").touch()
    subprocess.run([sys.executable, "-c", SETUP], cwd=scratch, check=True)
    fingerprint = runpy.run_path(str(root / SOLVER / "fingerprint.py"))["fingerprint"]
    (target / "__init__.py").write_text(f'SOURCE = "{fingerprint(root / SOLVER / "core")}"\n')
    return [target / "__init__.py", *target.glob("*.so"), *target.glob("*.pyd")]


class CompileTheSolver(BuildHookInterface):
    def initialize(self, version, build_data):
        root, self.scratch = Path(self.root), Path(tempfile.mkdtemp())
        try:
            files = compile_core(root, self.scratch)
        except subprocess.CalledProcessError:
            self.app.display_warning("The solver could not be compiled, so it will run slowly.")
            return
        if version == "editable":
            shutil.rmtree(root / COMPILED, ignore_errors=True)
            (root / COMPILED).mkdir()
            for file in files:
                shutil.copy(file, root / COMPILED)
        else:
            build_data["force_include"] |= {str(f): str(COMPILED / f.name) for f in files}
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version, build_data, artifact_path):
        shutil.rmtree(self.scratch)
