"""How the search numbers cards and seats.

A *card* is `RANKS * suit + rank`. The suit is the one that it plays as, so the left bower is a
trump.
The rank is its place in that suit, and **0 is the best**. Twin cards have the same number.

A *holding* is a bit mask of the ranks that one seat has in one suit. A *card set* is a 64-bit mask
with bit `card` set for each card, which is four holdings side by side.

Seats that sit out are left out, and the others are numbered from the first leader. A *ply* is one
card played.
"""

from typing import Final

SUITS: Final = 4
NO_TRUMP: Final = 4  # The trump in high and low is a fifth suit, which nobody holds.
RANKS: Final = 16
NO_RANK: Final = 16  # The best rank in an empty holding. Every real rank beats it.
NO_CARD: Final = -1
CARDS: Final = SUITS * RANKS

SUIT_SHIFT: Final = 4  # `card >> SUIT_SHIFT` is the suit.
RANK_MASK: Final = 0b001111  # `card & RANK_MASK` is the rank.
SUIT_START_MASK: Final = 0b110000  # `card & SUIT_START_MASK` is the best card of its suit.
WHOLE_SUIT: Final = 0xFFFF  # The holding that has every rank.

MAX_SEATS: Final = 8
MAX_TRICKS: Final = 15
MAX_PLIES: Final = 128

# The caches of `suit_facts` and `move_ordering` have so many slots. It is a prime, to hash well.
SLOTS: Final = 4093

DEFENDERS: Final = 0
MAKERS: Final = 1

# A compiled object's C arrays start as zeros, so only plain Python has to build its lists.
IS_PLAIN_PYTHON = __name__.endswith(".layout")
