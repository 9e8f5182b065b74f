"""Players that see only a view, and play any valid variant.

`heuristic` and `search` each explain their bot. Both judge results by `utility`, and bid from
`hand_strength` and `forecast`.
"""

from bideuchre.bots.basic import Bot, RandomBot
from bideuchre.bots.heuristic import HeuristicBot
from bideuchre.bots.search import Hint, SearchBot

__all__ = ["Bot", "HeuristicBot", "Hint", "RandomBot", "SearchBot"]
