"""Reading what a `to_dict` wrote: a save, a view, a deal or one of its parts, or a score sheet.

Each `from_dict` takes the inputs from the dict and replays them through the usual checks. Any
results in the dict are then compared with the replay.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from bideuchre.basics.values import to_json_data
from bideuchre.basics.words import capitalized, quote, spaced
from bideuchre.cards.card import Card
from bideuchre.moves.actions import Action
from bideuchre.problems import (
    BidEuchreError,
    Code,
    InvalidDeal,
    Problem,
    is_about_house_rules,
    unreadable,
)

T = TypeVar("T")

_TYPE_NAMES: Mapping[type, str] = {int: "a whole number", str: "text", list: "a list"}


class StoredDict:
    """A dict from `to_dict`. A key that is missing or unfit raises ParseError, which names it.

    Args:
        data: The dict.
        what: What messages call it, such as "the stored trick".
    """

    def __init__(self, data: object, what: str) -> None:
        if not isinstance(data, Mapping):
            raise unreadable(f"{capitalized(what)} must be a dict, not {quote(data)}.")
        self._data, self._what, self._keys_read = data, capitalized(what), set[str]()

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def __getitem__(self, key: str) -> Any:
        if key not in self._data:
            raise unreadable(f"{self._what} lacks the key {key}.", key)
        return self.get(key)

    def get(self, key: str) -> Any:
        self._keys_read.add(key)
        return self._data.get(key)

    def typed(self, key: str, kind: type[T]) -> T:
        """The value, which must be an int, a str or a list. A tuple counts as a list."""
        value = list(self[key]) if isinstance(self[key], tuple) else self[key]
        if not isinstance(value, kind) or isinstance(value, bool):
            # Only its type is named, because the value may be a secret, such as a seed.
            found = type(value).__name__
            raise unreadable(
                f"{self._what} must have {_TYPE_NAMES[kind]} as {key}, not {found}.", key
            )
        return value

    def read(self, key: str, read: Callable[[Any], T]) -> T:
        """What the function makes of the value."""
        value = self[key]
        try:
            return read(value)
        except BidEuchreError as error:
            if is_about_house_rules(error):
                raise
            raise unreadable(f"{self._what} has a wrong {key}. {error}", key) from None

    def read_optional(self, key: str, read: Callable[[Any], T]) -> T | None:
        return None if self[key] is None else self.read(key, read)

    def read_each(self, key: str, read: Callable[[Any], T]) -> tuple[T, ...]:
        items = self.typed(key, list)
        return self.read(key, lambda _: tuple(map(read, items)))

    def entries(self, key: str, noun: str) -> list["StoredDict"]:
        """The dicts that are listed under the key. `noun` is what messages call one."""
        items = enumerate(self.typed(key, list), start=1)
        return [StoredDict(item, f"stored {noun} {number}") for number, item in items]

    def check_results(self, code: Code, **replayed: object) -> None:
        """Raise InvalidDeal if the dict has one of these keys with another value."""
        for key, value in replayed.items():
            expected = to_json_data(value)
            if key in self and (found := to_json_data(self[key])) != expected:
                stored = f"{self._what} has {key} = {quote(found)}"
                message = f"{stored}, but the rules give {quote(expected)}."
                raise InvalidDeal(Problem(code, message, field=key, expected=expected, found=found))

    def refuse_unread_keys(self) -> None:
        for key in self._data.keys() - self._keys_read:
            raise unreadable(f"{self._what} has no place for {quote(key)}.")


def cards_and_actions(
    hands: Iterable[Iterable[Card]], kitty: Iterable[Card], history: Iterable[tuple[int, Action]]
) -> dict[str, Any]:
    """What a stored deal or preparation is replayed from."""
    return {
        "hands": [spaced(hand) for hand in hands],
        "kitty": spaced(kitty),
        "actions": [str(action) for _, action in history],
    }


def stored_cards(stored: StoredDict) -> tuple[list[Any], str]:
    """The hands and the kitty, which are yet to be checked."""
    return stored.typed("hands", list), stored.typed("kitty", str)
