"""Players that see only a view, and play any valid variant."""

from bideuchre.bots._basic import Bot, RandomBot
from bideuchre.bots._heuristic import HeuristicBot

__all__ = ["Bot", "HeuristicBot", "RandomBot"]
