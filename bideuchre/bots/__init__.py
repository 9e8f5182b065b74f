"""Players that see only a view, and play any valid variant."""

from bideuchre.bots.basic import Bot, RandomBot
from bideuchre.bots.heuristic import HeuristicBot

__all__ = ["Bot", "HeuristicBot", "RandomBot"]
