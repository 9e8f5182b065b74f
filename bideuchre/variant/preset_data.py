"""The eight presets, each as its changes to the standard game."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from bideuchre.basics.words import did_you_mean, fold, listed, quote
from bideuchre.problems import Code, InvalidVariant, Problem
from bideuchre.variant.changes import Changes
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.reading import STANDARD_VALUES, read_rules

_FIRST_TO: Changes = {"win_by": "points", "outright_target": None}
_HOOSIER: Changes = {
    "ranks": "10 J Q K A",
    "hand_size": 10,
    "allow_low": False,
    "makers_score": "tricks",
    "target": 32,
    **_FIRST_TO,
}

_PRESETS: Mapping[str, Changes] = {
    "standard": {"name": "Standard"},
    "ontario": {
        "name": "Ontario",
        "ranks": "J Q K A",
        "hand_size": 8,
        "allow_low": False,
        "special_bids": (
            SpecialBid(name="Alone 2", points=12, exchange=2),
            SpecialBid(name="Alone 1", points=18, exchange=1),
            SpecialBid(name="Moon", points=24),
        ),
        "makers_score": "tricks",
        "win_by": "making_bid",
        "outright_target": None,
    },
    "hoosier": {
        "name": "Hoosier",
        **_HOOSIER,
        "special_bids": (
            SpecialBid(name="Moon", points=16, alone=False),
            SpecialBid(name="Alone", points=32),
        ),
    },
    "hoosier_3": {
        "name": "Hoosier 3-player",
        **_HOOSIER,
        "players": 3,
        "teams": 3,
        "kitty_size": 2,
        "special_bids": (SpecialBid(name="Moon", points=16),),
    },
    "kitty": {
        "name": "Kitty",
        "hand_size": 11,
        "kitty_size": 4,
        "special_bids": (SpecialBid(name="Shooter", points=22),),
        "makers_score": "tricks",
        **_FIRST_TO,
    },
    "kitty_3": {
        "name": "3-player kitty",
        "players": 3,
        "teams": 3,
        "copies": 1,
        "hand_size": 7,
        "kitty_size": 3,
        "allow_low": False,
        "special_bids": (SpecialBid(name="Moon", points=17),),
        "makers_score": "tricks",
        "target": 32,
        **_FIRST_TO,
    },
    "more": {
        "name": "More Bid Euchre",
        "ranks": "J Q K A",
        "hand_size": 8,
        "min_bid": 3,
        "all_pass": "dealer_bids",
        "special_bids": (
            SpecialBid(name="7 Alone", points=14, tricks=7),
            SpecialBid(name="8 Alone", points=16),
        ),
        "target": 32,
        **_FIRST_TO,
    },
    "double": {
        "name": "Double Bid Euchre",
        "packet": 3,
        "special_bids": (),
        "makers_score": "tricks",
        "win_by": "making_or_setting",
        "outright_target": None,
    },
}
PRESET_KEYS = tuple(_PRESETS)


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


_KEY_BY_NAME = {
    _bare(name): key for key, changes in _PRESETS.items() for name in (key, changes["name"])
}


def preset_key(name: object, field: str | None = None) -> str:
    """The key of the preset with this name or key. Raises InvalidVariant."""
    if isinstance(name, str) and (key := _KEY_BY_NAME.get(_bare(name))):
        return key
    names = [changes["name"] for changes in _PRESETS.values()]
    hint = did_you_mean(name, (*PRESET_KEYS, *names))
    if isinstance(name, str) and fold(name).endswith(".toml"):
        hint = " A base cannot be a file." if field == "base" else " Read a file with load_variant."
    message = f"There is no preset called {quote(name)}.{hint} The presets are {listed(names)}."
    raise InvalidVariant(Problem(Code.UNKNOWN_VARIANT, message, field=field, found=quote(name)))


@cache
def preset_values(key: str) -> Mapping[str, Any]:
    return read_rules(STANDARD_VALUES, _PRESETS[key])
