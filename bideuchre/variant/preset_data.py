"""The games that are known by name, each as its changes to the standard game."""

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

# The games of pagat.com's Bid Euchre page. The manual has each source, and the choices we made.
_PAGAT: Changes = {
    "allow_low": False,
    "makers_score": "tricks",
    "win_by": "making_or_setting",
    "outright_target": None,
}
_PAGAT_FOR_THREE: Changes = {
    **_PAGAT,
    "players": 3,
    "teams": 3,
    "kitty_changes_trump": False,
    "special_bids": (SpecialBid(name="Moon", points=16),),
    "target": 32,
}
_RACEHORSE: Changes = {
    **_PAGAT,
    "min_bid": 3,
    "allow_low": True,
    "name_trump": "after_auction",
    "dealer_may_match": "any",
    "all_pass": "dealer_bids",
    "special_bids": (),
    "target": 32,
}
_PUBLISHED: Mapping[str, Changes] = {
    "pagat-barrie": {
        **_PRESETS["ontario"],
        "name": "Barrie",
        "special_bids": (
            SpecialBid(name="Call 2", points=12, exchange=2),
            SpecialBid(name="Call 1", points=18, exchange=1),
            SpecialBid(name="Moon", points=24),
        ),
    },
    "pagat-midwest": {
        **_PAGAT,
        "name": "Midwest double deck",
        "auction_style": "open",
        "house_rules": ("may_take_fewer",),
    },
    "pagat-hoosier": {**_PRESETS["hoosier"], **_PAGAT, "name": "Hoosier (pagat)", "max_bid": 9},
    "pagat-hoosier-3": {
        **_PAGAT_FOR_THREE,
        "name": "Hoosier 3-player (pagat)",
        "ranks": "J Q K A",
        "hand_size": 10,
        "kitty_size": 2,
        "max_bid": 9,
    },
    "pagat-kokomo": {
        **_PRESETS["kitty"],
        "name": "Kokomo",
        "kitty_changes_trump": False,
        "win_by": "making_or_setting",
    },
    "pagat-cutthroat": {
        **_PAGAT_FOR_THREE,
        "name": "Cutthroat",
        "copies": 1,
        "hand_size": 7,
        "kitty_size": 3,
        "max_bid": 6,
    },
    "pagat-shawn": {
        **_PAGAT,
        "name": "Shawn's",
        "ranks": "J Q K A",
        "hand_size": 8,
        "min_bid": 3,
        "min_no_trump_bid": 5,
        "special_bids": (
            SpecialBid(name="7 Alone", points=14, tricks=7, below=8),
            SpecialBid(name="8 Alone", points=16),
        ),
        "target": 32,
    },
    "pagat-racehorse": {**_RACEHORSE, "name": "Racehorse", "copies": 1, "hand_size": 6},
    "pagat-racehorse-6": {**_RACEHORSE, "name": "Racehorse for six", "players": 6, "hand_size": 8},
    "pagat-racehorse-8": {
        **_RACEHORSE,
        "name": "Racehorse for eight",
        "players": 8,
        "hand_size": 6,
    },
    "pagat-alber": {
        **_FIRST_TO,
        "name": "Alber's double deck",
        "ranks": "10 J Q K A",
        "hand_size": 10,
        "name_trump": "specials_after",
        "dealer_may_match": "special",
        "all_pass": "dealer_bids",
        "special_bids": (SpecialBid(name="Moon", points=15, exchange=2),),
        "exchange_order": "receive_first",
        "makers_score": "tricks",
        "both_over": "makers",
        "house_rules": ({"rule": "may_take_fewer", "fewest": 1},),
    },
    "pagat-indiana": {
        **_FIRST_TO,
        "name": "Indiana double deck (pagat)",
        "auction_style": "open",
        "min_bid": 3,
        "allow_low": False,
        "special_bids": (),
        "target": 50,
        "both_over": "makers",
        "house_rules": ("must_open",),
    },
}
_BY_KEY = {**_PRESETS, **_PUBLISHED}
PRESET_KEYS, PUBLISHED_KEYS = tuple(_PRESETS), tuple(_PUBLISHED)


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


_KEY_BY_NAME = {
    _bare(name): key for key, changes in _BY_KEY.items() for name in (key, changes["name"])
}


def preset_key(name: object, field: str | None = None) -> str:
    """The key of the preset or the published game with this name or key. Raises InvalidVariant."""
    if isinstance(name, str) and (key := _KEY_BY_NAME.get(_bare(name))):
        return key
    names = [changes["name"] for changes in _PRESETS.values()]
    hint = did_you_mean(name, (*_BY_KEY, *(changes["name"] for changes in _BY_KEY.values())))
    if isinstance(name, str) and fold(name).endswith(".toml"):
        hint = " A base cannot be a file." if field == "base" else " Read a file with load_variant."
    message = f"There is no preset called {quote(name)}.{hint} The presets are {listed(names)}."
    raise InvalidVariant(Problem(Code.UNKNOWN_VARIANT, message, field=field, found=quote(name)))


@cache
def preset_values(key: str) -> Mapping[str, Any]:
    return read_rules(STANDARD_VALUES, _BY_KEY[key])
