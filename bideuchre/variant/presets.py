"""The eight published variants."""

from typing import Final

from bideuchre.variant.preset_data import PRESET_KEYS, preset_key
from bideuchre.variant.variant import Variant

_BY_KEY = {key: Variant.from_dict({"base": key}) for key in PRESET_KEYS}

STANDARD: Final = _BY_KEY["standard"]
"""Standard: 48 cards, high and low, and Alone with an exchange of three."""
ONTARIO: Final = _BY_KEY["ontario"]
"""Ontario: 32 cards, three ways to go alone, and only a made bid wins the game."""
HOOSIER: Final = _BY_KEY["hoosier"]
"""Hoosier: 40 cards, with Moon and Alone, played to 32."""
HOOSIER_3: Final = _BY_KEY["hoosier_3"]
"""Hoosier 3-player: no partners, and a kitty of two."""
KITTY: Final = _BY_KEY["kitty"]
"""Kitty: the maker takes four cards and may change trump."""
KITTY_3: Final = _BY_KEY["kitty_3"]
"""3-player kitty: one 24-card deck, and a kitty of three."""
MORE: Final = _BY_KEY["more"]
"""More Bid Euchre: bids from three, and the dealer must bid if nobody else does."""
DOUBLE: Final = _BY_KEY["double"]
"""Double Bid Euchre: number bids only, and a team wins by making a bid or by setting one."""
ALL: Final = tuple(_BY_KEY.values())
"""All eight presets, as a tuple."""


def get(name: str | Variant) -> Variant:
    """The preset with this name, or this constant's name, in any case and punctuation.

    A `Variant` is handed back as it is, so a function can take either.

    Args:
        name: A preset's name, or a `Variant`.

    Raises:
        InvalidVariant: There is no such preset.

    Examples:
        >>> get("hoosier 3-player") is get("hoosier_3") is HOOSIER_3
        True
    """
    return name if isinstance(name, Variant) else _BY_KEY[preset_key(name)]
