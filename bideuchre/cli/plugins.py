"""The option `--plugin`: running a user's file of house rules before anything names them."""

import importlib.util
import itertools
import os
import re
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

import click

from bideuchre.cli.failures import fail_with_traceback

# The path of each file that has been run, by the name of its module. Workers run them again.
LOADED: dict[str, str] = {}


def run_plugin(name: str, path: str) -> None:
    """Import the file as a module of this name, unless that has been done."""
    LOADED[name] = path
    if name in sys.modules:
        return
    # It may import the files beside it. They come last, so that they hide no installed module.
    if (folder := os.path.dirname(path)) not in sys.path:
        sys.path.append(folder)
    loader = SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec
    # Pickle finds a rule's class through `sys.modules`.
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(module)
    except BaseException:
        del sys.modules[name], LOADED[name]
        raise


def _module_name(path: Path) -> str:
    """The file's own name if possible, so that a later import does not define its rules twice."""
    for number in itertools.count():
        name = re.sub(r"\W", "_", path.stem) + (f"_{number}" if number else "")
        spec = getattr(sys.modules.get(name), "__spec__", None)
        if name not in sys.modules:
            spec = importlib.util.find_spec(name)
        is_free = spec is None and name not in sys.modules
        if is_free or (spec and spec.origin and os.path.realpath(spec.origin) == str(path)):
            break
    return name


def _run_plugins(ctx: click.Context, param: click.Parameter, paths: tuple[str, ...]) -> None:
    for path in () if ctx.resilient_parsing else map(os.path.realpath, paths):
        try:
            run_plugin(_module_name(Path(path)), path)
        except Exception as error:
            fail_with_traceback(error, f"the plugin {path} could not be run")


plugin_option = click.option(
    "--plugin",
    type=click.Path(exists=True, dir_okay=False),
    multiple=True,
    is_eager=True,
    expose_value=False,
    callback=_run_plugins,
    metavar="FILE.py",
    help="Run this file of house rules first. May be repeated.",
)
