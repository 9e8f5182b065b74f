"""Values that are each sound but cannot be played together.

A value that was itself at fault is absent, and whatever needs it is not judged: one mistake
gives one fault.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any

from attrs import frozen

from bideuchre.basics.words import counted, is_control, listed, quote, squash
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

_Faults = Iterator[tuple[str, str]]
_Bid = Mapping[str, Any]


@frozen(eq=False, repr=False)
class _Draft:
    values: Mapping[str, Any]
    inherited: Set[str]
    base: str

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def say(self, name: str) -> str:
        """The field with its value, and where that came from if the user did not write it."""
        value = self[name]
        if name == "ranks":
            value = " ".join(map(str, value))
        text = f"{name} = {quote('none' if value is None else value)}"
        return text + self.origin(name)

    def origin(self, name: str) -> str:
        return f" (inherited from {quote(self.base)})" if name in self.inherited else ""

    def blame(self, *names: str) -> str:
        """The first of the fields that the user changed."""
        return next((name for name in names if name not in self.inherited), names[0])

    def partners(self) -> int:
        partners, left_over = divmod(self["players"] - self["teams"], self["teams"])
        if left_over:
            raise KeyError("teams")
        return int(partners)


def conflicts(
    values: Mapping[str, Any], bids: Sequence[_Bid], inherited: Set[str], base: str
) -> list[tuple[str, str]]:
    """The field and the message of each conflict."""
    draft = _Draft(values, inherited, base)
    found: list[tuple[str, str]] = []
    for check in _CHECKS:
        with suppress(KeyError):
            found.extend(check(draft))
    for place, bid in enumerate(bids):
        label = quote(bid["name"]) if "name" in bid else place + 1
        opening = f"Special bid {label}{draft.origin('special_bids')}"
        for check_bid in _BID_CHECKS:
            with suppress(KeyError):
                found.extend(
                    ("special_bids", f"{opening}: {message}")
                    for message in check_bid(draft, bids, place)
                )
    return found


def _teams(draft: _Draft) -> _Faults:
    players = draft["players"]
    if players % draft["teams"]:
        fitting = listed((n for n in range(2, players + 1) if players % n == 0), "or")
        yield (
            "teams",
            f"{draft.say('teams')} does not divide {draft.say('players')}. Set teams to {fitting}.",
        )


def _enough_cards(draft: _Draft) -> _Faults:
    deck = len(new_deck(draft["ranks"], draft["copies"], draft["jokers"]))
    needed = draft["players"] * draft["hand_size"] + draft["kitty_size"]
    if needed > deck:
        most = (deck - draft["kitty_size"]) // draft["players"]
        remedy = f"Lower hand_size to {most}" if most > 0 else "Make the kitty smaller"
        takers = listed(map(draft.say, ("players", "hand_size", "kitty_size")))
        yield (
            "hand_size",
            f"The deck is too small: {takers} need {needed} cards, "
            f"but {draft.say('ranks')} and {draft.say('copies')} make {deck}"
            f"{' with the joker' if draft['jokers'] else ''}. "
            f"{remedy}, or add ranks or copies.",
        )


def _within_the_hand(name: str) -> Callable[[_Draft], _Faults]:
    def check(draft: _Draft) -> _Faults:
        if (draft[name] or 0) > draft["hand_size"]:
            yield (
                name,
                f"{draft.say(name)} is more tricks than {draft.say('hand_size')} gives. "
                f"Lower {name} to {draft['hand_size']} or less.",
            )

    return check


def _some_number_bid(draft: _Draft) -> _Faults:
    limit = min(("hand_size", "max_bid"), key=lambda name: draft[name] or draft["hand_size"])
    if draft["min_bid"] > draft[limit]:
        yield (
            "min_bid",
            f"{draft.say('min_bid')} is above {draft.say(limit)}, so no number can be bid. "
            f"Lower min_bid to {draft[limit]} or less.",
        )


def _outright_target(draft: _Draft) -> _Faults:
    target, outright = draft["target"], draft["outright_target"]
    if outright is not None and (target is None or outright <= target):
        also = " and choose another win_by" if draft["win_by"] is WinBy.CROSSING_WITH_BID else ""
        remedy = (
            'Set a target, or set outright_target to "none".'
            if target is None
            else f'Raise outright_target above {target}, or set it to "none"{also}.'
        )
        yield (
            "outright_target",
            f"{draft.say('outright_target')} needs a lower target, but {draft.say('target')}. "
            + remedy,
        )
    elif outright is None and target is not None and draft["win_by"] is WinBy.CROSSING_WITH_BID:
        yield (
            "outright_target",
            f"Under {draft.say('win_by')} a team that passes the target on defence needs an "
            f"outright_target to win, but {draft.say('outright_target')}. Set one above {target}, "
            "or choose another win_by.",
        )


def _some_ending(draft: _Draft) -> _Faults:
    if draft["target"] is None and draft["deal_limit"] is None:
        yield (
            draft.blame("target", "deal_limit"),
            f"With {draft.say('target')} and {draft.say('deal_limit')} the game has no end. "
            "Set one of them.",
        )


def _joker_needs_a_suit(draft: _Draft) -> _Faults:
    if draft["jokers"] and (allowed := [n for n in ("allow_high", "allow_low") if draft[n]]):
        yield (
            "jokers",
            f"The joker is the best trump, so it cannot be played with "
            f"{listed(map(draft.say, allowed))}. Set {listed(allowed)} to false, or jokers to 0.",
        )


def _stuck_bid(draft: _Draft) -> _Faults:
    if draft["stuck_bid"] is None:
        return
    if draft["all_pass"] is not AllPass.DEALER_BIDS:
        yield (
            "stuck_bid",
            f"{draft.say('stuck_bid')} is for a dealer who may not pass, but "
            f'{draft.say("all_pass")}. Set all_pass to "dealer_bids", or stuck_bid to "none".',
        )
    if draft["stuck_bid"] >= draft["min_bid"]:
        yield (
            "stuck_bid",
            f"{draft.say('stuck_bid')} must be below {draft.say('min_bid')}. Raise min_bid to "
            f'{draft["stuck_bid"] + 1}, or set stuck_bid to "none".',
        )


def _ranked_trumps(draft: _Draft) -> _Faults:
    is_ranked = draft["trump_order"] is not TrumpOrder.EQUAL
    if is_ranked and draft["name_trump"] is TrumpNaming.AFTER_AUCTION:
        yield (
            "trump_order",
            f"{draft.say('trump_order')} ranks bids by their trumps, but under "
            f'{draft.say("name_trump")} they have none. Set trump_order to "equal", or name_trump '
            'to "with_bid".',
        )


def _all_tricks(draft: _Draft) -> _Faults:
    if draft["renege_ruling"] is RenegeRuling.ALL_TRICKS and draft["teams"] > 2:
        yield (
            "renege_ruling",
            f"{draft.say('renege_ruling')} gives every trick to the one innocent team, but "
            f'{draft.say("teams")}. Set renege_ruling to "lose_deal".',
        )


def _bid_tricks(draft: _Draft, bids: Sequence[_Bid], place: int) -> Iterator[str]:
    tricks = bids[place]["tricks"] or 0
    if tricks > draft["hand_size"]:
        yield (
            f"it needs {tricks} tricks, but {draft.say('hand_size')}. "
            "Lower its tricks, or leave them out to mean all."
        )


def _bid_exchange(draft: _Draft, bids: Sequence[_Bid], place: int) -> Iterator[str]:
    bid, partners = bids[place], draft.partners()
    if not bid["exchange"]:
        return
    if not partners:
        yield (
            f"it has an exchange, but with {draft.say('players')} and {draft.say('teams')} nobody "
            "has a partner. Give special_bids without an exchange."
        )
    if bid["exchange"] * partners > draft["hand_size"]:
        yield (
            f"an exchange of {bid['exchange']} with {counted(partners, 'partner')} is more cards "
            f"than the maker has with {draft.say('hand_size')}. "
            f"Lower its exchange to {draft['hand_size'] // partners}."
        )
    if partners > 1 and not bid["alone"]:
        yield (
            f"{partners} partners who play on cannot share the maker's discards. "
            "Set its alone to true, or its exchange to 0."
        )
    if partners > 1 and draft["exchange_order"] is ExchangeOrder.GIVE_FIRST:
        yield (
            f"under {draft.say('exchange_order')} the maker's discards go to one partner, and "
            f"there are {partners}. Choose another exchange_order, or set its exchange to 0."
        )
    if not bid["alone"] and draft["exchange_order"] is ExchangeOrder.WITH_KITTY:
        yield (
            f"under {draft.say('exchange_order')} the discards are mixed with the kitty's, so a "
            "partner who plays on cannot take them. Set its alone to true, or choose another "
            "exchange_order."
        )


def _bid_over_previous(draft: _Draft, bids: Sequence[_Bid], place: int) -> Iterator[str]:
    if place == 0 and bids[place]["over_previous"]:
        yield "it has over_previous, but no special bid comes before it. Set that to false."


def _bid_names(draft: _Draft, bids: Sequence[_Bid], place: int) -> Iterator[str]:
    names = [
        (index, name)
        for index, bid in enumerate(bids)
        if "name" in bid
        for name in (bid["name"], *bid.get("also_called", ()))
    ]
    for order, (index, name) in enumerate(names):
        if index == place:
            # Of two names that are alike only the later is at fault.
            later = (other for _, other in names[order + 1 :] if squash(other) != squash(name))
            others = [*(other for _, other in names[:order]), *later]
            if fault := _name_fault(draft, name, others):
                is_main = order == 0 or names[order - 1][0] != place
                yield f"its {'name' if is_main else f'other name {quote(name)}'} {fault}"


def _name_fault(draft: _Draft, name: str, others: Sequence[str]) -> str | None:
    if not squash(name):
        return "is empty. Give it one."
    if any(char in ',:#"' or is_control(char) for char in name):
        return 'holds one of , : # " or a control character, which records need. Rename it.'
    if number := as_number(name):
        if number <= draft["hand_size"]:
            return f"is a number of tricks, as {draft.say('hand_size')}. Rename it."
    elif read_call(name, ()) or (
        (move := read_move(name)) and (JOKER not in move or draft["jokers"])
    ):
        return "reads as another action. Rename it."
    if (call := read_call(name, others)) and call.special:
        return f"reads as a call of {quote(call.special)}. Rename one of them."
    return None


_CHECKS = (
    _teams,
    _enough_cards,
    _within_the_hand("max_bid"),
    _within_the_hand("min_no_trump_bid"),
    _some_number_bid,
    _outright_target,
    _some_ending,
    _joker_needs_a_suit,
    _stuck_bid,
    _ranked_trumps,
    _all_tricks,
)
_BID_CHECKS = (_bid_names, _bid_tricks, _bid_exchange, _bid_over_previous)
