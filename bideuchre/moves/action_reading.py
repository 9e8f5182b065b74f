"""Reading an action from what a player types, or from the dict that a client sends.

The tuples of legal actions are here too, since `in` reads an action just as `check` does.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, Self, TypeVar, cast

from bideuchre import presets
from bideuchre.basics.words import did_you_mean, fold, listed, quote, straightened
from bideuchre.cards.card import EVERY_CARD, Card
from bideuchre.cards.trump import Trump
from bideuchre.moves.actions import (
    Action,
    AnyAction,
    Bid,
    Declare,
    Decline,
    Discard,
    Give,
    NameTrump,
    Pass,
    Play,
    StartDeal,
)
from bideuchre.moves.refusals import refusal
from bideuchre.problems import ParseError
from bideuchre.variant.action_text import read_call, read_move, split_verb
from bideuchre.variant.facts import bid_names_trump
from bideuchre.variant.variant import Variant

_KEYS = tuple(Pass().to_dict())
_WITH_A_PART = {kind.type: kind for kind in (NameTrump, Declare, Discard, Give, Play)}
_WITH_NO_PART = {action.type: action for action in (StartDeal(), Pass(), Decline())}
# The key of each verb's part in a dict, and the refusal if that part cannot be read.
_PARTS = {"trump": ("trump", "not_a_trump"), "declare": ("name", "not_an_action")}
_A_CARD = ("card", "not_a_card")
# Saves and clients send an action's own text, which is far quicker to look up than to read.
_BY_TEXT: dict[str, Action] = {
    str(action): action
    for action in (
        StartDeal(),
        Pass(),
        *map(NameTrump, Trump),
        *(kind(card) for kind in (Discard, Give, Play) for card in EVERY_CARD),
    )
}


@lru_cache(maxsize=64)
def _bids_by_text(variant: Variant) -> dict[str, Action]:
    trumps, names = (None, *Trump), [special.name for special in variant.special_bids]
    numbers = (Bid(n, trump) for n in range(1, variant.hand_size + 1) for trump in trumps)
    specials = (Bid(special=name, trump=trump) for name in names for trump in trumps)
    return {str(bid): bid for bid in (*numbers, *specials)}


def parse_action(variant: Variant | str, text: str | Mapping[str, Any]) -> Action:
    """Read one action, in any form that people type. It need not be legal.

    Args:
        variant: The rules, or a preset's name. They supply the names of the special bids.
        text: The action's text, or its dict. A dict needs either the key `text`, or the key `type`
            and that type's parts. It may have no others, except as `to_dict` writes them.

    Raises:
        ParseError: The text is no action.

    Examples:
        >>> print(parse_action("ontario", "alone2 ♠"))
        bid Alone 2 spades
        >>> parse_action("ontario", "play jack of hearts")
        Play(card=Card('J', 'H'))
    """
    variant = presets.get(variant)
    if type(text) is str and (action := _BY_TEXT.get(text) or _bids_by_text(variant).get(text)):
        return action
    if isinstance(text, Mapping):
        return _from_dict(variant, text)
    if not isinstance(text, str):
        raise _unread("not_an_action", text, 'Give one, or its text, such as "pass".')
    if move := read_move(text):
        return _WITH_A_PART[move[0]](move[1]) if move[1] else StartDeal()
    if call := find_call(variant, text):
        return call
    if fold(text) == Decline.type:
        return Decline()
    if verb := split_verb(text):
        return _with_its_part(*verb, text)
    try:
        card = Card.parse(text)
    except ParseError:
        others = 'Other actions look like "deal", "trump clubs" and "play JS".'
        raise _unread("not_an_action", text, f"{how_to_call(variant, text)} {others}") from None
    raise ParseError(refusal("card_without_verb", card=card))


def as_action(variant: Variant, action: Any) -> Action:
    """The action itself, or else what its text or its dict reads as."""
    return (
        cast("Action", action) if isinstance(action, AnyAction) else parse_action(variant, action)
    )


def _with_its_part(verb: str, part: Any, given: object) -> Action:
    try:
        return _WITH_A_PART[verb](part)
    except ParseError as error:
        _, rule = _PARTS.get(verb, _A_CARD)
        raise _unread(rule, given, str(error)) from None


def _from_dict(variant: Variant, data: Mapping[str, Any]) -> Action:
    for key in data:
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f" Its keys are {listed(map(quote, _KEYS))}."
            raise _unread("not_an_action", data, f"An action has no key {quote(key)}.{hint}")
    given = {key: value for key, value in data.items() if value is not None}
    if isinstance(text := given.pop("text", None), str):
        action = parse_action(variant, text)
    elif text is None and isinstance(kind := given.get("type"), str):
        action = _of_type(kind, given)
    else:
        raise _unread("not_an_action", data, "It needs a text, or a type and its parts.")
    own = action.to_dict()
    for key in given:
        if own[key] is None:
            raise _unread("not_an_action", data, f"{quote(str(action))} has no {key}.")
    is_of_its_type = given.get("type", action.type) == action.type
    if not is_of_its_type or _of_type(action.type, own | given) != action:
        raise _unread("not_an_action", data, "Its text does not agree with its type and its parts.")
    return action


def _of_type(kind: str, data: Mapping[str, Any]) -> Action:
    if kind in _WITH_A_PART:
        key, _ = _PARTS.get(kind, _A_CARD)
        return _with_its_part(kind, data.get(key), data)
    if kind in _WITH_NO_PART:
        return _WITH_NO_PART[kind]
    if kind != Bid.type:
        raise _unread("not_an_action", data, f"No action has the type {quote(kind)}.")
    try:
        return Bid(data.get("tricks"), data.get("trump"), special=data.get("special"))
    except ParseError as error:
        raise _unread("not_an_action", data, str(error)) from None


def _unread(rule: str, given: object, advice: str) -> ParseError:
    return ParseError(refusal(rule, given=quote(given), advice=advice))


def find_call(variant: Variant, text: str) -> Pass | Bid | None:
    """The call that the text reads as, if it does."""
    meant = {
        name: special.name
        for special in variant.special_bids
        for name in (special.name, *special.also_called)
    }
    call = read_call(text, list(meant))
    if call is None:
        meant = {straightened(name): main for name, main in meant.items()}
        call = read_call("pass" if fold(text) == "passed" else straightened(text), list(meant))
    if call is None:
        return None
    if call.tricks is None and call.special is None:
        return Pass()
    return Bid(call.tricks, call.trump, special=call.special and meant[call.special])


def how_to_call(variant: Variant, text: str) -> str:
    """Sentences for someone whose call could not be read."""
    names = [special.name for special in variant.special_bids]
    number = f"{variant.min_bid}{' hearts' if bid_names_trump(variant, special=False) else ''}"
    trump = " hearts" if bid_names_trump(variant, special=True) else ""
    specials = f", or {listed(map(quote, names), 'or')}" if names else ""
    near = did_you_mean(text, ["pass", *(f"{name}{trump}" for name in names), *names])
    if names and trump:
        specials += " with a trump"
    return f'A call is "pass", a number as in "{number}"{specials}.{near}'


A = TypeVar("A")


class Actions(tuple[A, ...]):
    """Legal actions outside the auction. Every variant reads those in the same way."""

    __slots__ = ()
    variant = presets.STANDARD

    def __contains__(self, action: object) -> bool:
        if isinstance(action, AnyAction):
            return tuple.__contains__(self, action)
        try:
            return isinstance(action, str | Mapping) and parse_action(self.variant, action) in self
        except ParseError:
            return False


class Calls(Actions[Any]):
    """Actions that include calls. They know their variant, which names the special bids."""

    @classmethod
    def of(cls, variant: Variant, calls: Iterable[object]) -> Self:
        made = cls(calls)
        made.variant = variant
        return made

    @cached_property
    def _as_set(self) -> frozenset[object]:
        """Comparing a call with seventy bids, one by one, would be slow."""
        return frozenset(self)

    def __contains__(self, call: object) -> bool:
        return call in self._as_set if isinstance(call, AnyAction) else super().__contains__(call)
