"""What follows from a variant's fields, for both the engine and the printed rules to go by."""

from bideuchre.variant.choices import AllPass, TrumpNaming
from bideuchre.variant.fields import Rules, SpecialBid


def partners_each(rules: Rules) -> int:
    return rules.players // rules.teams - 1


def cards_out_of_play(rules: Rules) -> int:
    return rules.deck_size - rules.players * rules.hand_size - rules.kitty_size


def tricks_needed(rules: Rules, special: SpecialBid) -> int:
    return special.tricks or rules.hand_size


def penalty_of(special: SpecialBid) -> int:
    return special.points if special.penalty is None else special.penalty


def sticks_the_dealer(rules: Rules) -> bool:
    """Whether a dealer whom all have passed to must bid, so that no deal is ever thrown in."""
    return rules.all_pass is AllPass.DEALER_BIDS


def bid_names_trump(rules: Rules) -> bool:
    return rules.name_trump is TrumpNaming.WITH_BID


def kitty_asks_for_trump(rules: Rules) -> bool:
    return rules.kitty_size > 0 and rules.kitty_changes_trump


def auction_asks_for_trump(rules: Rules) -> bool:
    """Whether the maker names trump as soon as the auction is won."""
    return not bid_names_trump(rules) and not kitty_asks_for_trump(rules)
