"""Values that are each valid but cannot be played together.

A field whose own value was invalid is missing from the values here. A check that needs it raises
KeyError and is skipped, so that one mistake is reported as one fault.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import partial
from typing import Any

from bideuchre.basics.messages import Message
from bideuchre.basics.words import is_control, spaced, squash
from bideuchre.cards.card import new_deck
from bideuchre.cards.text import JOKER
from bideuchre.problems import Problem
from bideuchre.variant import choices
from bideuchre.variant.action_text import as_number, read_call, read_move
from bideuchre.variant.faults import fault_of, in_house_rule, in_special_bid, placeholders_in
from bideuchre.variant.house_rule import known_offers
from bideuchre.variant.rule_data import name_of

_Values = Mapping[str, Any]


def conflicts(
    values: _Values, bids: Sequence[_Values], inherited: Set[str], base: str
) -> list[Problem]:
    """Every conflict among the values of the fields and of the special bids.

    `inherited` names the fields that came from the variant called `base`, and not from the user.
    """

    def with_settings(fault: Message) -> Problem:
        facts = {name: values[name] for name in placeholders_in(fault.rule) if name in values}
        if "ranks" in facts:
            facts["ranks"] = spaced(facts["ranks"])
        named = (*facts, "special_bids") if "bid_number" in fault.parts else facts
        from_base = tuple(name for name in named if name in inherited)
        return fault.to_problem((), **facts, inherited=from_base, base=base)

    faults: list[Message] = []
    for check in _CHECKS:
        with suppress(KeyError):
            faults.extend(check(values))
    with suppress(KeyError):
        if values["target"] is None and values["deal_limit"] is None:
            cleared = "deal_limit" if "target" in inherited else "target"
            faults.append(fault_of("no_ending", cleared))
    with suppress(KeyError):
        faults.extend(_declarations(values, bids))
    for place, bid in enumerate(bids):
        for check_bid in (_bid_names, _bid_tricks, _bid_exchange, _bid_over_previous, _bid_below):
            with suppress(KeyError):
                for fault in check_bid(values, bids, place):
                    faults.append(in_special_bid(fault, place + 1, bid.get("name")))
    problems = []
    for fault in faults:
        with suppress(KeyError):  # Its sentence quotes a value that is missing.
            problems.append(with_settings(fault))
    return problems


def _teams(rules: _Values) -> Iterator[Message]:
    players = rules["players"]
    if players % rules["teams"]:
        fitting = tuple(n for n in range(2, players + 1) if players % n == 0)
        yield fault_of("teams_do_not_divide", "teams", expected=fitting)


def _enough_cards(rules: _Values) -> Iterator[Message]:
    deck = len(new_deck(rules["ranks"], rules["copies"], rules["jokers"]))
    needed = rules["players"] * rules["hand_size"] + rules["kitty_size"]
    if needed > deck:
        most = (deck - rules["kitty_size"]) // rules["players"]
        advice = f" A hand_size of {most} would fit." if most > 0 else ""
        yield fault_of("deck_too_small", "hand_size", advice, expected=needed, found=deck)


def _within_the_hand(name: str, rules: _Values) -> Iterator[Message]:
    if (rules[name] or 0) > rules["hand_size"]:
        yield fault_of("more_than_the_hand", name, found=rules[name])


def _some_number_bid(rules: _Values) -> Iterator[Message]:
    hand_size, max_bid = rules["hand_size"], rules["max_bid"] or rules["hand_size"]
    if rules["min_bid"] > min(hand_size, max_bid):
        yield fault_of(
            "min_bid_above_max_bid" if max_bid < hand_size else "min_bid_above_hand", "min_bid"
        )


def _outright_target(rules: _Values) -> Iterator[Message]:
    target, outright = rules["target"], rules["outright_target"]
    if outright and not target:
        yield fault_of("outright_without_target", "outright_target")
    elif outright and outright <= target:
        yield fault_of("outright_not_above_target", "outright_target")
    elif target and not outright and rules["win_by"] is choices.WinBy.CROSSING_WITH_BID:
        yield fault_of("crossing_needs_outright", "outright_target")


def _joker(rules: _Values) -> Iterator[Message]:
    if rules["jokers"] and (rules["allow_high"] or rules["allow_low"]):
        yield fault_of("joker_without_trump", "jokers")


def _stuck_bid(rules: _Values) -> Iterator[Message]:
    if rules["stuck_bid"] and rules["all_pass"] is not choices.AllPass.DEALER_BIDS:
        yield fault_of("nobody_is_stuck", "stuck_bid")
    if rules["stuck_bid"] and rules["stuck_bid"] >= rules["min_bid"]:
        yield fault_of("stuck_bid_too_high", "stuck_bid")


def _dealer_speaks_last(rules: _Values) -> Iterator[Message]:
    if rules["first_bidder"] is choices.FirstBidder.DEALER:
        if rules["all_pass"] is choices.AllPass.DEALER_BIDS:
            yield fault_of("dealer_cannot_be_stuck", "first_bidder")
        if rules["dealer_may_match"] is not choices.DealerMayMatch.NEVER:
            yield fault_of("dealer_cannot_match", "first_bidder")


def _ranked_trumps(rules: _Values) -> Iterator[Message]:
    is_ranked = rules["trump_order"] is not choices.TrumpOrder.EQUAL
    if is_ranked and rules["name_trump"] is choices.TrumpNaming.AFTER_AUCTION:
        yield fault_of("no_trumps_to_rank", "trump_order")


def _all_tricks(rules: _Values) -> Iterator[Message]:
    if rules["renege_ruling"] is choices.RenegeRuling.ALL_TRICKS and rules["teams"] > 2:
        yield fault_of("several_innocent_teams", "renege_ruling")


def _declared_exchanges(rules: _Values) -> Iterator[Message]:
    for rule in rules["house_rules"]:
        # An exchange that only lessens a special bid's is sound if that bid's is.
        for cards in (known_offers(rule, largest_exchange=0) or {}).values():
            for fault in exchange_faults(rules, cards, alone=True):
                yield in_house_rule(fault, name_of(type(rule)))


def _declarations(rules: _Values, bids: Sequence[_Values]) -> Iterator[Message]:
    names = Counter(name for rule in rules["house_rules"] for name in rule.declarations)
    for name in (name for name, count in names.items() if count > 1):
        yield fault_of("declared_twice", "house_rules", found=name)
    calls = [name for bid in bids for name in (bid["name"], *bid["also_called"])]
    for text in ("decline", *(f"declare {name}" for name in names)) if names else ():
        if read_call(text, calls):
            yield fault_of("declaration_is_a_bid", "special_bids", found=text)


_CHECKS: tuple[Callable[[_Values], Iterator[Message]], ...] = (
    _teams,
    _enough_cards,
    partial(_within_the_hand, "max_bid"),
    partial(_within_the_hand, "min_no_trump_bid"),
    _some_number_bid,
    _outright_target,
    _joker,
    _stuck_bid,
    _dealer_speaks_last,
    _ranked_trumps,
    _all_tricks,
    _declared_exchanges,
)


def _bid_tricks(rules: _Values, bids: Sequence[_Values], place: int) -> Iterator[Message]:
    if (tricks := bids[place]["tricks"]) and tricks > rules["hand_size"]:
        yield fault_of("bid_needs_too_many", "tricks", found=tricks)


def _bid_exchange(rules: _Values, bids: Sequence[_Values], place: int) -> Iterator[Message]:
    yield from exchange_faults(rules, bids[place]["exchange"], alone=bids[place]["alone"])


def exchange_faults(rules: _Values, cards: int, *, alone: bool) -> Iterator[Message]:
    """Why each partner cannot give the maker so many cards, by a special bid or a declaration."""
    team_size, left_over = divmod(rules["players"], rules["teams"])
    if not cards or left_over:
        return
    partners, order = team_size - 1, rules["exchange_order"]
    if cards < 0:
        yield fault_of("negative_exchange", "exchange", found=cards)
    elif not partners:
        yield fault_of("exchange_without_partner", "exchange")
    elif cards * partners > rules["hand_size"]:
        most = rules["hand_size"] // partners
        yield fault_of(
            "exchange_too_large", "exchange", found=cards, expected=most, partners=partners
        )
    if partners > 1 and not alone:
        yield fault_of("partners_cannot_share", "alone", partners=partners)
    if partners > 1 and order is choices.ExchangeOrder.GIVE_FIRST:
        yield fault_of("give_first_to_several", "exchange", partners=partners)
    if partners == 1 and not alone and order is choices.ExchangeOrder.WITH_KITTY:
        yield fault_of("with_kitty_not_alone", "alone")


def _bid_over_previous(rules: _Values, bids: Sequence[_Values], place: int) -> Iterator[Message]:
    if place == 0 and bids[place]["over_previous"]:
        yield fault_of("no_previous_bid", "over_previous")


def _bid_below(rules: _Values, bids: Sequence[_Values], place: int) -> Iterator[Message]:
    below, highest = bids[place]["below"], rules["max_bid"] or rules["hand_size"]
    if below is None or not (numbers := range(rules["min_bid"], highest + 1)):
        return
    if below not in numbers:
        yield fault_of("below_no_number_bid", "below", found=below, expected=highest)
    elif place and bids[place - 1]["below"] in (None, *range(below + 1, highest + 1)):
        other = bids[place - 1]["name"]
        yield fault_of("special_bids_out_of_order", "below", found=below, other=other)


def _bid_names(rules: _Values, bids: Sequence[_Values], place: int) -> Iterator[Message]:
    names = [
        (index, "also_called" if is_other else "name", name)
        for index, bid in enumerate(bids)
        if "name" in bid
        for is_other, name in enumerate((bid["name"], *bid.get("also_called", ())))
    ]
    for order, (index, field, name) in enumerate(names):
        if index != place:
            continue
        # If two names are alike, only the later one is reported.
        others = [n for at, (*_, n) in enumerate(names) if at < order or squash(n) != squash(name)]
        if rule := _unusable(rules, name):
            yield fault_of(rule, field, found=name)
        elif (call := read_call(name, others)) and call.special:
            yield fault_of("name_is_taken", field, found=name, other=call.special)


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
