"""A double-dummy solver: the result of a deal with all hands open and perfect play by both sides.

The makers play against all the other seats together. `core/` is the search itself, and explains the
algorithm. `sample_deals` goes the other way, from what one seat sees to the open deals that fit it.
"""

from bideuchre.problems import TooMuchWork
from bideuchre.solver.cores import COMPILED
from bideuchre.solver.position import Position
from bideuchre.solver.queries import best_line, best_tricks, playouts, trick_table, tricks_by_card
from bideuchre.solver.sampling import sample_deals

__all__ = [
    "COMPILED",
    "Position",
    "TooMuchWork",
    "best_line",
    "best_tricks",
    "playouts",
    "sample_deals",
    "trick_table",
    "tricks_by_card",
]
