"""Reading the dict of a stored auction, trick, contract or score sheet.

Each `from_dict` takes the inputs from the dict and replays them through the usual checks. Any
results in the dict are then compared with the replay.
"""

from collections.abc import Mapping
from typing import Any

from bideuchre.basics.values import to_json_data
from bideuchre.basics.words import capitalized, quote
from bideuchre.problems import Code, InvalidDeal, Problem, unreadable


class StoredDict:
    """A dict from `to_dict`. Keys that this release does not know are passed over.

    Args:
        data: The dict.
        what: What messages call it, such as "the stored trick".
    """

    def __init__(self, data: object, what: str) -> None:
        if not isinstance(data, Mapping):
            raise unreadable(f"{capitalized(what)} must be a dict, not {quote(data)}.")
        self._data, self._what = data, capitalized(what)

    def __getitem__(self, key: str) -> Any:
        if key not in self._data:
            raise unreadable(f"{self._what} lacks the key {key}.", key)
        return self._data[key]

    def get(self, key: str) -> Any:
        return self._data.get(key)

    def entries(self, key: str, noun: str) -> list["StoredDict"]:
        """The dicts that are listed under the key. `noun` is what messages call one."""
        if not isinstance(items := self[key], list | tuple):
            raise unreadable(f"{self._what} must have a list of {key}, not {quote(items)}.", key)
        return [StoredDict(item, f"stored {noun} {n}") for n, item in enumerate(items, start=1)]

    def check_results(self, code: Code, **replayed: object) -> None:
        """Raise InvalidDeal if the dict has one of these keys with another value."""
        for key, value in replayed.items():
            expected, found = to_json_data(value), to_json_data(self._data.get(key, value))
            if found != expected:
                stored = f"{self._what} has {key} = {quote(found)}"
                message = f"{stored}, but the rules give {quote(expected)}."
                raise InvalidDeal(Problem(code, message, field=key, expected=expected, found=found))
