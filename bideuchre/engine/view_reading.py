"""From the dict of a view back to its typed fields. `view_checking` then checks that they agree."""

from collections.abc import Callable, Mapping
from typing import Any

import attrs

from bideuchre.basics.words import quote
from bideuchre.cards.card import parse_cards
from bideuchre.problems import (
    BidEuchreError,
    InvalidVariant,
    ParseError,
    is_about_house_rules,
    read_count,
    unreadable,
)
from bideuchre.rules.action_reading import parse_action
from bideuchre.rules.actions import Action, Phase
from bideuchre.rules.auction import Auction
from bideuchre.rules.contract import Contract
from bideuchre.rules.legal_actions import Calls
from bideuchre.rules.outcome import Score
from bideuchre.rules.rulings import Ruling, from_public, to_public
from bideuchre.rules.scoring import one_for_each_team
from bideuchre.rules.seats import read_names, read_seat
from bideuchre.rules.trick import Trick
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant

_LATER = {"cards_to_move": 0, "rulings": ()}  # A view of 0.1.0 lacks these.


def read_view(data: Mapping[str, Any]) -> dict[str, Any]:
    """Raises ParseError, naming the first key that is missing or unfit."""
    if not isinstance(data, Mapping):
        raise unreadable(f"A view is a dict from View.to_dict, not {quote(data)}.")
    fields: dict[str, Any] = {}
    for key, read in _Reader(fields).by_key().items():
        try:
            fields[key] = read(data[key] if key in data else _LATER[key])
        except (LookupError, TypeError, ValueError) as error:
            if isinstance(error, InvalidVariant) and is_about_house_rules(error):
                raise ParseError(*error.problems) from error
            cause = f" {error}" if isinstance(error, BidEuchreError) else ""
            raise unreadable(
                f"This view's {key} is missing or cannot be read.{cause}", key
            ) from None
    return fields


def _count(value: Any) -> int:
    return read_count(value, "It", 0)


def _exactly(kind: type, value: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _each(read: Callable[[Any], object]) -> Callable[[Any], tuple[object, ...]]:
    return lambda items: tuple(
        map(read, items if isinstance(items, tuple) else _exactly(list, items))
    )


def _maybe(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else read(value)


class _Reader:
    """Each reader may use the fields that were read before it."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields

    def by_key(self) -> dict[str, Callable[[Any], object]]:
        return {
            "variant": Variant.from_dict,
            "names": lambda names: read_names(self._variant, names),
            **dict.fromkeys(("ply", "deal_number", "deals_played", "cards_to_move"), _count),
            **dict.fromkeys(("hand", "kitty", "discarded", "given", "received"), parse_cards),
            **dict.fromkeys(("seat", "to_act"), _maybe(self._seat)),
            **dict.fromkeys(("tricks_won", "scores"), self._by_team),
            "winning_team": _maybe(self._team),
            "phase": Phase,
            "dealer": self._seat,
            "card_counts": _each(_count),
            "sitting_out": _each(self._seat),
            "legal_actions": lambda actions: Calls.of(self._variant, _each(self._action)(actions)),
            "calls": self._calls,
            "contract": _maybe(self._contract),
            **dict.fromkeys(("trick", "last_trick"), _maybe(self._trick)),
            "tricks": _each(self._trick),
            "score": _maybe(self._score),
            "rulings": _each(self._ruling),
        }

    @property
    def _variant(self) -> Variant:
        return presets.get(self._fields["variant"])

    def _seat(self, seat: Any) -> int:
        return read_seat(self._variant, seat, "seat")

    def _team(self, team: Any) -> int:
        return range(self._variant.teams)[_count(team)]

    def _by_team(self, numbers: Any) -> tuple[int, ...]:
        if (read := one_for_each_team(self._variant, numbers)) is None:
            raise unreadable(f"{quote(numbers)} is not a whole number for each team.")
        return read

    def _action(self, data: Any) -> Action:
        return parse_action(self._variant, data)

    def _calls(self, calls: Any) -> object:
        data = {"dealer": self._fields["dealer"], "calls": calls}
        return Auction.from_dict(self._variant, data, names=self._fields["names"]).history

    def _contract(self, data: Any) -> Contract:
        return Contract.from_dict(self._variant, data, names=self._fields["names"])

    def _trick(self, data: Any) -> Trick:
        # The tricks in the views of older releases lack these two keys.
        contract, absent = self._fields["contract"], self._fields["sitting_out"]
        data = {"trump": contract and contract.trump, "sitting_out": absent, **data}
        return Trick.from_dict(self._variant, data, names=self._fields["names"])

    def _score(self, data: Any) -> Score:
        return Score(
            contract=self._contract(data["contract"]),
            makers=self._team(data["makers"]),
            tricks_won=self._by_team(data["tricks_won"]),
            made=_exactly(bool, data["made"]),
            reneged_by=_maybe(self._seat)(data["reneged_by"]),
            points=self._by_team(data["points"]),
            reason=_exactly(str, data["reason"]),
        )

    def _ruling(self, data: Any) -> Ruling:
        by_team = {key: _maybe(self._by_team)(data[key]) for key in ("tricks_won", "points")}
        seat = _maybe(self._seat)(data["seat"])
        ruling = Ruling(ply=_count(data["ply"]), type=data["type"], seat=seat, **by_team)
        # It must have all the parts that its type needs, and no others.
        typed = from_public(ruling)
        if None in attrs.astuple(typed) or to_public(typed, ruling.ply) != ruling:
            raise TypeError
        return ruling
