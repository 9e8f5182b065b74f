"""The cards: what they are, how a trump orders them, and how they are typed and shuffled."""

from bideuchre.cards.card import Card, CardsLike, Rank, Suit, parse_cards
from bideuchre.cards.trump import Trump, sort_cards

__all__ = ["Card", "CardsLike", "Rank", "Suit", "Trump", "parse_cards", "sort_cards"]
