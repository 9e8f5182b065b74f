"""Could these cards have been dealt? The answers never raise and never repair."""

from collections.abc import Iterable

from bideuchre._piles import pile_problems, read_deal
from bideuchre._seats import read_names
from bideuchre.basics.problems import BidEuchreError, Report
from bideuchre.cards.card import CardsLike, parse_cards
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant

__all__ = ["validate_deal", "validate_hand"]


def validate_hand(variant: Variant | str, hand: CardsLike) -> Report:
    """Everything that is wrong with one hand as dealt. It never raises.

    Examples:
        >>> print(validate_hand("ontario", "JS JS JS KS QH AD KC QC"))
        There are 3 copies of JS in the hand, but the deck has only 2.
    """
    try:
        return Report(
            problems=tuple(pile_problems(presets.get(variant), {"hand": parse_cards(hand)}, ()))
        )
    except BidEuchreError as error:
        return Report(problems=error.problems)


def validate_deal(
    variant: Variant | str,
    hands: Iterable[CardsLike],
    kitty: CardsLike | None = None,
    *,
    names: Iterable[str] | None = None,
) -> Report:
    """Everything that is wrong with the hands and the kitty as dealt. It never raises.

    The messages name the cards in surplus and the cards that are missing.
    """
    try:
        variant = presets.get(variant)
        read_deal(variant, hands, kitty, read_names(variant, names))
    except BidEuchreError as error:
        return Report(problems=error.problems)
    return Report(problems=())
