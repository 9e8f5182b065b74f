"""Facts that follow from a variant's fields. The engine and the printed rules both use these."""

from collections.abc import Sequence

from bideuchre.cards.card import Card, new_deck
from bideuchre.variant.choices import AllPass, AuctionStyle, DealerMayMatch, TrumpNaming
from bideuchre.variant.fields import Rules, SpecialBid
from bideuchre.variant.house_rule import HouseRule, known_offers


def rules_with(rules: Rules, hook: str, *others: str) -> Sequence[HouseRule]:
    """The house rules that are asked any of these hooks, in order."""
    by_hook = rules.house_rules.by_hook
    if not others:
        return by_hook[hook]
    return [r for r in rules.house_rules if any(r in by_hook[each] for each in (hook, *others))]


def rules_of_the_play(rules: Rules) -> dict[HouseRule, str]:
    """Each house rule that changes which cards may be played or which wins, with its hook."""
    found = {
        rule: hook for hook in ("legal_cards", "trick_winner") for rule in rules_with(rules, hook)
    }
    return found | dict.fromkeys(rules.house_rules.by_phase.get("play", ()), "legal_actions")


def changes_the_play(rules: Rules) -> bool:
    return bool(rules.house_rules and rules_of_the_play(rules))


def has_offers(rules: Rules) -> bool:
    return bool(rules.house_rules and rules_with(rules, "offers"))


def declarations_of(rules: Rules) -> list[str]:
    """The name of everything that can be declared."""
    largest = max((special.exchange for special in rules.special_bids), default=0)
    offers = ((rule, known_offers(rule, largest)) for rule in rules.house_rules)
    return [
        name for rule, known in offers for name in (rule.declarations if known is None else known)
    ]


def may_declare_an_exchange(rules: Rules) -> bool:
    """Whether a declaration may bring an exchange to a bid that has none."""
    offers = (known_offers(rule, largest_exchange=0) for rule in rules.house_rules)
    return partners_each(rules) > 0 and any(each is None or any(each.values()) for each in offers)


def team_of(rules: Rules, seat: int) -> int:
    return seat % rules.teams


def partners_each(rules: Rules) -> int:
    return rules.players // rules.teams - 1


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return new_deck(rules.ranks, rules.copies, rules.jokers)


def copies_of(rules: Rules, card: Card) -> int:
    return rules.jokers if card.is_joker else rules.copies


def cards_out_of_play(rules: Rules) -> int:
    return rules.deck_size - rules.players * rules.hand_size - rules.kitty_size


def tricks_needed(rules: Rules, special: SpecialBid) -> int:
    return special.tricks or rules.hand_size


def bids_in_order(rules: Rules) -> list[tuple[int, SpecialBid | None]]:
    """Each number and each special bid from the lowest, as (the tricks needed, the special bid)."""
    numbers = filter(None, (rules.stuck_bid, *range(rules.min_bid, rules.highest_bid + 1)))
    bids: list[tuple[int, SpecialBid | None]] = []
    for number in (*numbers, None):
        bids += ((tricks_needed(rules, s), s) for s in rules.special_bids if s.below == number)
        bids += [(number, None)] if number else []
    return bids


def tricks_of_every_bid(rules: Rules) -> list[int]:
    return [tricks for tricks, _ in bids_in_order(rules)]


def penalty_of(special: SpecialBid) -> int:
    return special.points if special.penalty is None else special.penalty


def sticks_the_dealer(rules: Rules) -> bool:
    """Whether a dealer whom all have passed to must bid, so that no deal is ever thrown in."""
    return rules.all_pass is AllPass.DEALER_BIDS


def bid_names_trump(rules: Rules, *, special: bool) -> bool:
    """Whether a special bid, or else a number bid, is called together with its trump."""
    if rules.name_trump is TrumpNaming.SPECIALS_AFTER:
        return not special
    return rules.name_trump is TrumpNaming.WITH_BID


def may_be_matched(rules: Rules, *, special: bool) -> bool:
    """Whether the dealer may take a special bid, or else a number bid, by equalling it."""
    if rules.dealer_may_match is DealerMayMatch.SPECIAL:
        return special
    return rules.dealer_may_match is DealerMayMatch.ANY


def most_calls(rules: Rules) -> int | None:
    """How many calls an auction may have in all; None if it goes round for as long as it takes."""
    rounds = {AuctionStyle.ONCE: 1, AuctionStyle.TWICE: 2}.get(rules.auction_style)
    return rounds and rounds * rules.players


def kitty_asks_for_trump(rules: Rules) -> bool:
    return rules.kitty_size > 0 and rules.kitty_changes_trump


def auction_asks_for_trump(rules: Rules, *, special: bool) -> bool:
    """Whether the maker names trump as soon as the auction is won."""
    return not bid_names_trump(rules, special=special) and not kitty_asks_for_trump(rules)
