"""Which core runs: the compiled one if it was built from this very source, or else the source."""

from importlib import import_module
from pathlib import Path
from typing import Final, NamedTuple

from bideuchre.solver.core.board import Board
from bideuchre.solver.core.playout import Playout
from bideuchre.solver.core.search import Search
from bideuchre.solver.fingerprint import fingerprint


class Core(NamedTuple):
    board: type[Board]
    search: type[Search]
    playout: type[Playout]


def compiled_core() -> Core | None:
    package = "bideuchre.solver.compiled"
    try:
        if getattr(import_module(package), "SOURCE", None) != fingerprint(
            Path(__file__).with_name("core")
        ):
            return None
        board, search, playout = (import_module(f"{package}.{name}") for name in Core._fields)
    except ImportError:
        return None
    return Core(board.Board, search.Search, playout.Playout)


PLAIN = Core(Board, Search, Playout)
IN_USE = compiled_core() or PLAIN
COMPILED: Final = IN_USE is not PLAIN
"""Whether the search is compiled. If not, it gives the same answers, but far more slowly."""
