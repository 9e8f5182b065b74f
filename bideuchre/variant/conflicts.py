"""Values that are each sound but cannot be played together.

A value that was itself at fault is absent, and whatever needs it is not judged: one mistake
gives one fault.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import partial
from typing import Any

from bideuchre.basics.problems import Problem
from bideuchre.basics.words import is_control, spaced, squash
from bideuchre.cards.card import new_deck
from bideuchre.cards.text import JOKER
from bideuchre.variant.action_text import as_number, read_call, read_move
from bideuchre.variant.choices import (
    AllPass,
    ExchangeOrder,
    RenegeRuling,
    TrumpNaming,
    TrumpOrder,
    WinBy,
)
from bideuchre.variant.faults import Fault, names_in

_Values = Mapping[str, Any]


def conflicts(
    values: _Values, bids: Sequence[_Values], inherited: Set[str], base: str
) -> list[Problem]:
    def worded(fault: Fault, **of_the_bid: object) -> Problem:
        facts = {name: values[name] for name in names_in(fault.rule) if name in values}
        if "ranks" in facts:
            facts["ranks"] = spaced(facts["ranks"])
        named = (*facts, "special_bids") if of_the_bid else facts
        from_base = tuple(name for name in named if name in inherited)
        return fault.worded(**facts, **of_the_bid, inherited=from_base, base=base)

    found: list[Problem] = []
    for check in _CHECKS:
        with suppress(KeyError):
            found.extend(map(worded, check(values)))
    with suppress(KeyError):
        if values["target"] is None and values["deal_limit"] is None:
            cleared = "deal_limit" if "target" in inherited else "target"
            found.append(worded(Fault("no_ending", cleared)))
    for place, bid in enumerate(bids):
        for check_bid in (_bid_names, _bid_tricks, _bid_exchange, _bid_over_previous):
            with suppress(KeyError):
                found.extend(
                    worded(fault, bid_number=place + 1, bid_name=bid.get("name"))
                    for fault in check_bid(values, bids, place)
                )
    return found


def _teams(rules: _Values) -> Iterator[Fault]:
    players = rules["players"]
    if players % rules["teams"]:
        fitting = tuple(n for n in range(2, players + 1) if players % n == 0)
        yield Fault("teams_do_not_divide", "teams", expected=fitting)


def _enough_cards(rules: _Values) -> Iterator[Fault]:
    deck = len(new_deck(rules["ranks"], rules["copies"], rules["jokers"]))
    needed = rules["players"] * rules["hand_size"] + rules["kitty_size"]
    if needed > deck:
        most = (deck - rules["kitty_size"]) // rules["players"]
        advice = f" A hand_size of {most} would fit." if most > 0 else ""
        yield Fault("deck_too_small", "hand_size", advice, expected=needed, found=deck)


def _within_the_hand(name: str, rules: _Values) -> Iterator[Fault]:
    if (rules[name] or 0) > rules["hand_size"]:
        yield Fault("more_than_the_hand", name, found=rules[name])


def _some_number_bid(rules: _Values) -> Iterator[Fault]:
    hand_size, max_bid = rules["hand_size"], rules["max_bid"] or rules["hand_size"]
    if rules["min_bid"] > min(hand_size, max_bid):
        yield Fault(
            "min_bid_above_max_bid" if max_bid < hand_size else "min_bid_above_hand", "min_bid"
        )


def _outright_target(rules: _Values) -> Iterator[Fault]:
    target, outright = rules["target"], rules["outright_target"]
    if outright and not target:
        yield Fault("outright_without_target", "outright_target")
    elif outright and outright <= target:
        yield Fault("outright_not_above_target", "outright_target")
    elif target and not outright and rules["win_by"] is WinBy.CROSSING_WITH_BID:
        yield Fault("crossing_needs_outright", "outright_target")


def _joker(rules: _Values) -> Iterator[Fault]:
    if rules["jokers"] and (rules["allow_high"] or rules["allow_low"]):
        yield Fault("joker_without_trump", "jokers")


def _stuck_bid(rules: _Values) -> Iterator[Fault]:
    if rules["stuck_bid"] and rules["all_pass"] is not AllPass.DEALER_BIDS:
        yield Fault("nobody_is_stuck", "stuck_bid")
    if rules["stuck_bid"] and rules["stuck_bid"] >= rules["min_bid"]:
        yield Fault("stuck_bid_too_high", "stuck_bid")


def _ranked_trumps(rules: _Values) -> Iterator[Fault]:
    is_ranked = rules["trump_order"] is not TrumpOrder.EQUAL
    if is_ranked and rules["name_trump"] is TrumpNaming.AFTER_AUCTION:
        yield Fault("no_trumps_to_rank", "trump_order")


def _all_tricks(rules: _Values) -> Iterator[Fault]:
    if rules["renege_ruling"] is RenegeRuling.ALL_TRICKS and rules["teams"] > 2:
        yield Fault("several_innocent_teams", "renege_ruling")


_CHECKS: tuple[Callable[[_Values], Iterator[Fault]], ...] = (
    _teams,
    _enough_cards,
    partial(_within_the_hand, "max_bid"),
    partial(_within_the_hand, "min_no_trump_bid"),
    _some_number_bid,
    _outright_target,
    _joker,
    _stuck_bid,
    _ranked_trumps,
    _all_tricks,
)


def _bid_tricks(rules: _Values, bids: Sequence[_Values], place: int) -> Iterator[Fault]:
    if (tricks := bids[place]["tricks"]) and tricks > rules["hand_size"]:
        yield Fault("bid_needs_too_many", "tricks", found=tricks)


def _bid_exchange(rules: _Values, bids: Sequence[_Values], place: int) -> Iterator[Fault]:
    bid, (team_size, left_over) = bids[place], divmod(rules["players"], rules["teams"])
    if not bid["exchange"] or left_over:
        return
    partners = team_size - 1
    if not partners:
        yield Fault("exchange_without_partner", "exchange")
    if bid["exchange"] * partners > rules["hand_size"]:
        most = rules["hand_size"] // partners
        yield Fault(
            "exchange_too_large",
            "exchange",
            found=bid["exchange"],
            expected=most,
            partners=partners,
        )
    if partners > 1 and not bid["alone"]:
        yield Fault("partners_cannot_share", "alone", partners=partners)
    if partners > 1 and rules["exchange_order"] is ExchangeOrder.GIVE_FIRST:
        yield Fault("give_first_to_several", "exchange", partners=partners)
    if partners == 1 and not bid["alone"] and rules["exchange_order"] is ExchangeOrder.WITH_KITTY:
        yield Fault("with_kitty_not_alone", "alone")


def _bid_over_previous(rules: _Values, bids: Sequence[_Values], place: int) -> Iterator[Fault]:
    if place == 0 and bids[place]["over_previous"]:
        yield Fault("no_previous_bid", "over_previous")


def _bid_names(rules: _Values, bids: Sequence[_Values], place: int) -> Iterator[Fault]:
    names = [
        (index, "also_called" if is_other else "name", name)
        for index, bid in enumerate(bids)
        if "name" in bid
        for is_other, name in enumerate((bid["name"], *bid.get("also_called", ())))
    ]
    for order, (index, field, name) in enumerate(names):
        if index != place:
            continue
        # Of two names that are alike only the later is at fault.
        others = [n for at, (*_, n) in enumerate(names) if at < order or squash(n) != squash(name)]
        if rule := _unusable(rules, name):
            yield Fault(rule, field, found=name)
        elif (call := read_call(name, others)) and call.special:
            yield Fault("name_is_taken", field, found=name, other=call.special)


def _unusable(rules: _Values, name: str) -> str | None:
    """The rule that a name breaks all by itself."""
    if not squash(name):
        return "name_is_empty"
    if any(char in ',:#"' or is_control(char) for char in name):
        return "name_has_a_mark"
    if number := as_number(name):
        return "name_is_a_number_bid" if number <= rules["hand_size"] else None
    move = read_move(name)  # "Play Joker" is no move where there is no joker.
    if read_call(name, ()) or (move and (JOKER not in move or rules["jokers"])):
        return "name_is_an_action"
    return None
