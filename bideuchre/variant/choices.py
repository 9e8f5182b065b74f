"""The rules that are a choice among a few. Their plain strings work wherever they do."""

from enum import StrEnum, auto


class AuctionStyle(StrEnum):
    """Who speaks in the auction: the choices for `Variant.auction_style`."""

    ONCE = auto()
    UNTIL_PASSED = auto()
    OPEN = auto()


class TrumpNaming(StrEnum):
    """When trump is named: the choices for `Variant.name_trump`."""

    WITH_BID = auto()
    AFTER_AUCTION = auto()


class AllPass(StrEnum):
    """What follows when nobody bids: the choices for `Variant.all_pass`."""

    REDEAL = auto()
    DEALER_BIDS = auto()


class ExchangeOrder(StrEnum):
    """Who goes first in an exchange: the choices for `Variant.exchange_order`."""

    BLIND = auto()
    RECEIVE_FIRST = auto()
    GIVE_FIRST = auto()


class FirstLead(StrEnum):
    """Who leads to the first trick: the choices for `Variant.first_lead`."""

    MAKER = auto()
    DEALER_LEFT = auto()


class MakersScore(StrEnum):
    """What a made number bid scores: the choices for `Variant.makers_score`."""

    BID = auto()
    TRICKS = auto()


class DefendersScore(StrEnum):
    """When defenders score their tricks: the choices for `Variant.defenders_score`."""

    ALWAYS = auto()
    WHEN_SET = auto()
    NEVER = auto()


class WinBy(StrEnum):
    """What lets a team at the target go out: the choices for `Variant.win_by`."""

    CROSSING_WITH_BID = auto()
    POINTS = auto()
    MAKING_BID = auto()
    MAKING_OR_SETTING = auto()


class BothOver(StrEnum):
    """Who wins when several teams go out at once: the choices for `Variant.both_over`."""

    HIGHER = auto()
    MAKERS = auto()
