"""Choosing which core runs: the compiled one if there is one, or else the Python source."""

from typing import Final, NamedTuple

from bideuchre.solver.core.board import Board
from bideuchre.solver.core.playout import Playout
from bideuchre.solver.core.search import Search
from bideuchre.solver.core_sources import fingerprint


class Core(NamedTuple):
    board: type[Board]
    search: type[Search]
    playout: type[Playout]


def compiled_core() -> Core | None:
    try:
        # This is a plain import statement so that tools such as PyInstaller can find the module.
        import bideuchre.solver._compiled as compiled  # noqa: PLC0415
    except ImportError:
        return None
    # Only an editable install has a fingerprint. There, an old binary must not hide an edit.
    if compiled.FINGERPRINT and fingerprint() != compiled.FINGERPRINT:
        return None
    return Core(compiled.Board, compiled.Search, compiled.Playout)


PLAIN = Core(Board, Search, Playout)
IN_USE = compiled_core() or PLAIN
COMPILED: Final = IN_USE is not PLAIN
"""Whether the search is compiled. If not, it gives the same answers, but far more slowly."""
