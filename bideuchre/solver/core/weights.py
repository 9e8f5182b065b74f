"""The weights by which `card_weights` and `move_ordering` put the likeliest card first.

`benchmarks/fit_solver.py` fits them, to need the fewest positions on random deals, and rewrites the
numbers here. They change how long a search takes, and never its answer.

A weight "per rank" is multiplied by the card's rank, so a positive one prefers low cards.
"""

from typing import Final

# Each weight of a lead has three values: for when nobody has trumps, for a side suit, and for a
# trump. The *next* opponent is the one who plays straight after the leader. A value that cannot
# apply, such as that of a ruff when nobody has trumps, means nothing.
LEAD: Final = (34, -9, -20)
LEAD_PER_OWN_CARD: Final = (4, -8, -13)
LEAD_PER_PARTNERS_CARD: Final = (16, -5, 14)
LEAD_PER_NEXT_CARD: Final = (-9, -5, -27)
LEAD_PER_NEXT_RANK_HELD: Final = (-16, 16, 54)
LEAD_PER_LATER_CARD: Final = (-28, -12, -14)
LEAD_NEXT_IS_VOID: Final = (-99, -152, -179)
LEAD_LATER_IS_VOID: Final = (-180, -183, -266)
LEAD_LATER_MAY_RUFF: Final = (40, -65, 32)
LEAD_PARTNER_RUFFS_SAFELY: Final = (12, 51, -25)
LEAD_PER_BETTER_RANK: Final = (-13, -27, -21)  # For each of theirs that is above all of ours.
LEAD_PER_TOP_RANK: Final = (40, -2, 26)  # For each of ours that none of theirs beats.
LEAD_WINNER: Final = (4, 112, 82)
LEAD_WINNER_TIES_OPPONENT: Final = (18, 101, 43)
LEAD_WINNER_TIES_PARTNER: Final = (35, 88, 9)
LEAD_WINNER_PER_OWN_CARD: Final = (1, 16, 3)
LEAD_WINNER_PER_OPPONENTS_CARD: Final = (2, 31, -2)
LEAD_LAST_WINNER: Final = (20, 9, 18)
LEAD_TO_PARTNERS_WINNER: Final = (54, 193, 156)
LEAD_OWN_BEST: Final = (17, 24, -48)
LEAD_NEXT_CANNOT_BEAT: Final = (12, 39, 86)
LEAD_OPPONENT_HAS_TWIN: Final = (44, 33, 21)

FOLLOW_PER_RANK: Final = 4
FOLLOW_LOW: Final = 59
FOLLOW_OVERTAKE_PARTNER: Final = -7
FOLLOW_WIN_FOR_GOOD: Final = 353
FOLLOW_WIN_FOR_NOW: Final = 140  # A later opponent can still beat it.
FOLLOW_FOR_NOW_PER_RANK: Final = 5
RUFF_FOR_GOOD: Final = 319
RUFF_FOR_NOW: Final = 188
UNDERRUFF: Final = -175

DISCARD: Final = 84
DISCARD_PER_RANK: Final = 13
DISCARD_PER_BETTER_RANK: Final = 3  # For each rank of the opponents' that beats it.
DISCARD_WINNER: Final = -12
DISCARD_GUARD: Final = -6  # The seat has just enough cards to protect its best.
DISCARD_PER_OWN_CARD: Final = 25
DISCARD_PER_OWN_CARD_WITH_TRUMPS: Final = -9  # Emptying the suit lets the seat ruff it.

# What the search learns as it goes.
WORKED_WITH_THIS_HAND: Final = 194  # This lead worked the last time that the seat held this hand.
WORKED_AT_THIS_DEPTH: Final = 49  # It was the seat's last lead to work with so many tricks left.
LEAD_WORKED: Final = 178
LEAD_FAILED: Final = -44
FOLLOW_WORKED: Final = 313
