"""Players that see only a view, and play any valid variant.

`heuristic` and `search` each explain their bot. Both judge results by `utility`, and bid from
`hand_strength` and `forecast`.
"""

from bideuchre.bots.heuristic import Bot, HeuristicBot, RandomBot
from bideuchre.bots.search import Hint, SearchBot

__all__ = ["Bot", "HeuristicBot", "Hint", "RandomBot", "SearchBot"]
