"""The rules that are a choice among a few. Their plain strings work wherever they do."""

from enum import StrEnum, auto


class AuctionStyle(StrEnum):
    """Who speaks in the auction: the choices for `Variant.auction_style`."""

    ONCE = auto()
    UNTIL_PASSED = auto()
    OPEN = auto()
    TWICE = auto()


class TrumpNaming(StrEnum):
    """When trump is named: the choices for `Variant.name_trump`."""

    WITH_BID = auto()
    AFTER_AUCTION = auto()
    SPECIALS_AFTER = auto()


class TrumpOrder(StrEnum):
    """Whether one trump outbids another: the choices for `Variant.trump_order`."""

    EQUAL = auto()
    LOW_SUIT_HIGH = auto()


class DealerMayMatch(StrEnum):
    """Which bids the dealer may take by equalling: the choices for `Variant.dealer_may_match`."""

    NEVER = auto()
    SPECIAL = auto()
    ANY = auto()


class AllPass(StrEnum):
    """What follows when nobody bids: the choices for `Variant.all_pass`."""

    REDEAL = auto()
    DEALER_BIDS = auto()
    SAME_DEALER = auto()


class ExchangeOrder(StrEnum):
    """Who goes first in an exchange: the choices for `Variant.exchange_order`."""

    BLIND = auto()
    RECEIVE_FIRST = auto()
    GIVE_FIRST = auto()
    WITH_KITTY = auto()


class FirstLead(StrEnum):
    """Who leads to the first trick: the choices for `Variant.first_lead`."""

    MAKER = auto()
    DEALER_LEFT = auto()
    MAKER_LEFT = auto()


class MakersScore(StrEnum):
    """What a made number bid scores: the choices for `Variant.makers_score`."""

    BID = auto()
    TRICKS = auto()


class DefendersScore(StrEnum):
    """What the defenders score: the choices for `Variant.defenders_score`."""

    ALWAYS = auto()
    WHEN_SET = auto()
    NEVER = auto()
    BID_WHEN_SET = auto()


class RenegeRuling(StrEnum):
    """How a deal with a renege is scored: the choices for `Variant.renege_ruling`."""

    LOSE_DEAL = auto()
    ALL_TRICKS = auto()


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


class Ties(StrEnum):
    """What a tie for the win means: the choices for `Variant.ties`."""

    PLAY_ON = auto()
    STAND = auto()
