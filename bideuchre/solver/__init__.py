"""Perfect play with all hands open, the makers against all the other seats together."""

from bideuchre.problems import TooMuchWork
from bideuchre.solver.answers import best_line, best_tricks, playouts, trick_table, tricks_by_card
from bideuchre.solver.cores import COMPILED
from bideuchre.solver.position import Position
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
