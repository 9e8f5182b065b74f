"""The weights by which `card_weights` and `move_ordering` put the likeliest card first.

`benchmarks/fit_solver.py` fits them, to need the fewest positions on random deals, and rewrites the
numbers here. They change how long a search takes, and never its answer.

A weight "per rank" is multiplied by the card's rank, so a positive one prefers low cards.
"""

from typing import Final

# Each weight of a lead has three values: for when nobody has trumps, for a side suit, and for a
# trump. The *next* opponent is the one who plays straight after the leader. A value that cannot
# apply, such as that of a ruff when nobody has trumps, means nothing.
LEAD: Final = (31, -25, -30)
LEAD_PER_OWN_CARD: Final = (-3, -8, -14)
LEAD_PER_PARTNERS_CARD: Final = (21, 0, 14)
LEAD_PER_NEXT_CARD: Final = (-10, -7, -34)
LEAD_PER_NEXT_RANK_HELD: Final = (-15, 7, 57)
LEAD_PER_LATER_CARD: Final = (-30, -8, -13)
LEAD_NEXT_IS_VOID: Final = (-116, -156, -152)
LEAD_LATER_IS_VOID: Final = (-178, -194, -254)
LEAD_LATER_MAY_RUFF: Final = (48, -81, 6)
LEAD_PARTNER_RUFFS_SAFELY: Final = (8, 64, -26)
LEAD_PER_BETTER_RANK: Final = (-9, -27, -23)  # For each of theirs that is above all of ours.
LEAD_PER_TOP_RANK: Final = (38, -2, 28)  # For each of ours that none of theirs beats.
LEAD_WINNER: Final = (21, 103, 78)
LEAD_WINNER_TIES_OPPONENT: Final = (13, 127, 42)
LEAD_WINNER_TIES_PARTNER: Final = (26, 80, 11)
LEAD_WINNER_PER_OWN_CARD: Final = (0, 12, 3)
LEAD_WINNER_PER_OPPONENTS_CARD: Final = (1, 33, -1)
LEAD_LAST_WINNER: Final = (20, 2, 28)
LEAD_TO_PARTNERS_WINNER: Final = (63, 196, 167)
LEAD_OWN_BEST: Final = (18, 29, -45)
LEAD_NEXT_CANNOT_BEAT: Final = (-4, 31, 61)
LEAD_OPPONENT_HAS_TWIN: Final = (54, 31, 27)

FOLLOW_PER_RANK: Final = 4
FOLLOW_LOW: Final = 40
FOLLOW_OVERTAKE_PARTNER: Final = -4
FOLLOW_WIN_FOR_GOOD: Final = 336
FOLLOW_WIN_FOR_NOW: Final = 157  # A later opponent can still beat it.
FOLLOW_FOR_NOW_PER_RANK: Final = 8
RUFF_FOR_GOOD: Final = 341
RUFF_FOR_NOW: Final = 196
UNDERRUFF: Final = -201

DISCARD: Final = 99
DISCARD_PER_RANK: Final = 15
DISCARD_PER_BETTER_RANK: Final = 1  # For each rank of the opponents' that beats it.
DISCARD_WINNER: Final = -12
DISCARD_GUARD: Final = 1  # The seat has just enough cards to protect its best.
DISCARD_PER_OWN_CARD: Final = 26
DISCARD_PER_OWN_CARD_WITH_TRUMPS: Final = -11  # Emptying the suit lets the seat ruff it.

# What the search learns as it goes.
WORKED_WITH_THIS_HAND: Final = 195  # This lead worked the last time that the seat held this hand.
WORKED_AT_THIS_DEPTH: Final = 50  # It was the seat's last lead to work with so many tricks left.
LEAD_WORKED: Final = 157
LEAD_FAILED: Final = -68
FOLLOW_WORKED: Final = 311
