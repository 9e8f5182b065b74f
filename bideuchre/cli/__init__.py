"""The command `bideuchre`."""

import click

from bideuchre import __version__
from bideuchre.cli.failures import Commands
from bideuchre.cli.inputs import plugin_option
from bideuchre.cli.play import play
from bideuchre.cli.records import analyse, check, show
from bideuchre.cli.simulate import compare, simulate
from bideuchre.cli.variants import rules, test, variants, vectors
from bideuchre.solver import COMPILED

_COMMANDS = (check, show, analyse, play, rules, variants, test, vectors, simulate, compare)
_SOLVER = (
    "The solver is compiled."
    if COMPILED
    else "The solver is not compiled. It gives the same answers, but far more slowly."
)


@click.group(
    cls=Commands,
    commands=[plugin_option(command) for command in _COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@plugin_option
@click.version_option(__version__, message=f"bideuchre {__version__}\n{_SOLVER}")
def main() -> None:
    """The rules of Bid Euchre and its variants."""
