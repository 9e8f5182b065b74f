"""From the dict of a view back to its typed fields."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

from bideuchre.basics.values import is_whole
from bideuchre.basics.words import quote
from bideuchre.cards.card import parse_cards
from bideuchre.problems import (
    BidEuchreError,
    InvalidVariant,
    ParseError,
    is_about_house_rules,
    unreadable,
)
from bideuchre.rules.action_reading import parse_action
from bideuchre.rules.actions import Action, Bid, Phase
from bideuchre.rules.contract import Contract
from bideuchre.rules.outcome import Score
from bideuchre.rules.rulings import read_ruling_dict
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


def _whole(value: object) -> int:
    if not is_whole(value):
        raise TypeError
    return value


def _each(read: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda items: tuple(map(read, items))


def _maybe(read: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda value: None if value is None else read(value)


class _Reader:
    """Each reader may use the fields that were read before it."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields

    def by_key(self) -> dict[str, Callable[[Any], object]]:
        return {
            "variant": Variant.from_dict,
            "names": lambda names: read_names(self._variant, names),
            **dict.fromkeys(("ply", "deal_number", "deals_played", "cards_to_move"), _whole),
            **dict.fromkeys(("hand", "kitty", "discarded", "given", "received"), parse_cards),
            **dict.fromkeys(("seat", "to_act", "winning_team"), _maybe(self._seat)),
            **dict.fromkeys(("tricks_won", "scores"), self._by_team),
            "phase": Phase,
            "dealer": self._seat,
            "card_counts": _each(_whole),
            "sitting_out": _each(self._seat),
            "legal_actions": _each(self._action),
            "calls": _each(lambda call: (self._seat(call["seat"]), self._action(call["action"]))),
            "contract": _maybe(self._contract),
            **dict.fromkeys(("trick", "last_trick"), _maybe(self._trick)),
            "tricks": _each(self._trick),
            "score": _maybe(self._score),
            "rulings": _each(read_ruling_dict),
        }

    @property
    def _variant(self) -> Variant:
        return presets.get(self._fields["variant"])

    def _seat(self, seat: Any) -> int:
        return read_seat(self._variant, seat, "seat")

    def _by_team(self, numbers: Any) -> tuple[int, ...]:
        if (read := one_for_each_team(self._variant, numbers)) is None:
            raise TypeError
        return read

    def _action(self, data: Any) -> Action:
        return parse_action(self._variant, data)

    def _contract(self, data: Any) -> Contract:
        tricks = data["tricks"] if data["special"] is None else None
        bid = Bid(tricks, data["trump"], special=data["special"])
        return Contract.parse(self._variant, bid, maker=data["maker"])

    def _trick(self, data: Any) -> Trick:
        contract, absent, names = (
            self._fields[key] for key in ("contract", "sitting_out", "names")
        )
        trump = contract and contract.trump
        empty = Trick(
            self._variant, trump=trump, leader=data["leader"], sitting_out=absent, names=names
        )
        return reduce(Trick.play, (play["card"] for play in data["plays"]), empty)

    def _score(self, data: Any) -> Score:
        return Score(
            contract=self._contract(data["contract"]),
            tricks_won=self._by_team(data["tricks_won"]),
            points=self._by_team(data["points"]),
            **{key: data[key] for key in ("makers", "made", "reneged_by", "reason")},
        )
