"""The eight presets, and the published games that are also known by name."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Final

from bideuchre.variant.preset_data import PRESET_KEYS, PUBLISHED_KEYS, preset_key
from bideuchre.variant.variant import Variant

__all__ = [
    "ALL",
    "DOUBLE",
    "HOOSIER",
    "HOOSIER_3",
    "KITTY",
    "KITTY_3",
    "MORE",
    "ONTARIO",
    "PUBLISHED",
    "STANDARD",
    "get",
]


@cache
def _built(key: str) -> Variant:
    return Variant.from_dict({"base": key})


class _Published(Mapping[str, Variant]):
    """Builds each game on demand, because some have house rules that are defined later on."""

    def __getitem__(self, key: str) -> Variant:
        if key not in PUBLISHED_KEYS:
            raise KeyError(key)
        return _built(key)

    def __iter__(self) -> Iterator[str]:
        return iter(PUBLISHED_KEYS)

    def __len__(self) -> int:
        return len(PUBLISHED_KEYS)

    def __repr__(self) -> str:
        return repr(dict(self))


STANDARD: Final = _built("standard")
"""Standard: 48 cards, high and low, and Alone with an exchange of three."""
ONTARIO: Final = _built("ontario")
"""Ontario: 32 cards, three ways to go alone, and only a made bid wins the game."""
HOOSIER: Final = _built("hoosier")
"""Hoosier: 40 cards, with Moon and Alone, played to 32."""
HOOSIER_3: Final = _built("hoosier_3")
"""Hoosier 3-player: no partners, and a kitty of two."""
KITTY: Final = _built("kitty")
"""Kitty: the maker takes four cards and may change trump."""
KITTY_3: Final = _built("kitty_3")
"""3-player kitty: one 24-card deck, and a kitty of three."""
MORE: Final = _built("more")
"""More Bid Euchre: bids from three, and the dealer must bid if nobody else does."""
DOUBLE: Final = _built("double")
"""Double Bid Euchre: number bids only, and a team wins by making a bid or by setting one."""
ALL: Final = tuple(map(_built, PRESET_KEYS))
"""All eight presets, as a tuple."""
PUBLISHED: Final[Mapping[str, Variant]] = _Published()
"""The games of pagat.com's Bid Euchre page, by keys such as `"pagat-racehorse"`."""


def get(name: str | Variant) -> Variant:
    """The preset or the published game with this name or key, in any case and punctuation.

    A `Variant` is handed back as it is, so a function can take either.

    Args:
        name: A preset's name, or a `Variant`.

    Raises:
        InvalidVariant: There is no such preset.

    Examples:
        >>> get("hoosier 3-player") is get("hoosier_3") is HOOSIER_3
        True
    """
    return name if isinstance(name, Variant) else _built(preset_key(name))
