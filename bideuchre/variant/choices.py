"""The fields that are a choice among a few options. You can pass each option as its text."""

from enum import StrEnum
from typing import Self


class Choice(StrEnum):
    """Each member is declared as its text, and a sentence on what it means."""

    _value_: str
    meaning: str

    def __new__(cls, value: str, meaning: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_, member.meaning = value, meaning
        return member


class AuctionStyle(Choice):
    """Who may call in the auction: the choices for `Variant.auction_style`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(auction_style="open").auction_style
        <AuctionStyle.OPEN: 'open'>
    """

    ONCE = "once", "Each player speaks once."
    UNTIL_PASSED = "until_passed", "It goes round until one is left; a pass is final."
    OPEN = "open", "It goes round until nobody answers a bid; a pass is not final."
    TWICE = "twice", "It goes round twice at most."


class TrumpNaming(Choice):
    """When trump is named: the choices for `Variant.name_trump`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(name_trump="after_auction").name_trump
        <TrumpNaming.AFTER_AUCTION: 'after_auction'>
    """

    WITH_BID = "with_bid", "Every bid names its trump."
    AFTER_AUCTION = "after_auction", "The maker names trump after the bidding."
    SPECIALS_AFTER = "specials_after", "Number bids name a trump, and special bids name it later."


class TrumpOrder(Choice):
    """Whether one trump outbids another: the choices for `Variant.trump_order`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(trump_order="low_suit_high").trump_order
        <TrumpOrder.LOW_SUIT_HIGH: 'low_suit_high'>
    """

    EQUAL = "equal", "All trumps rank equally."
    LOW_SUIT_HIGH = "low_suit_high", "For the same number, a suit beats low, and high beats a suit."


class DealerMayMatch(Choice):
    """Which bids the dealer may take by equalling: the choices for `Variant.dealer_may_match`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(dealer_may_match="special").dealer_may_match
        <DealerMayMatch.SPECIAL: 'special'>
    """

    NEVER = "never", "The dealer must go higher, like anyone else."
    SPECIAL = "special", "The dealer may take a special bid by equalling it."
    ANY = "any", "The dealer may take any bid by equalling it."


class AllPass(Choice):
    """What follows when nobody bids: the choices for `Variant.all_pass`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(all_pass="dealer_bids").all_pass
        <AllPass.DEALER_BIDS: 'dealer_bids'>
    """

    REDEAL = "redeal", "The deal is thrown in, and the next player deals."
    DEALER_BIDS = "dealer_bids", "The dealer must bid."
    SAME_DEALER = "same_dealer", "The deal is thrown in, and the same player deals again."


class ExchangeOrder(Choice):
    """Who goes first in an exchange: the choices for `Variant.exchange_order`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(exchange_order="give_first").exchange_order
        <ExchangeOrder.GIVE_FIRST: 'give_first'>
    """

    BLIND = "blind", "The maker and the partner choose without seeing the other's cards."
    RECEIVE_FIRST = "receive_first", "The maker sees the partner's cards, and then discards."
    GIVE_FIRST = "give_first", "The partner sees the maker's discards, and then gives."
    WITH_KITTY = "with_kitty", "The maker sees the kitty and the gifts, and then discards."


class FirstBidder(Choice):
    """Who speaks first in the auction: the choices for `Variant.first_bidder`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(first_bidder="dealer").first_bidder
        <FirstBidder.DEALER: 'dealer'>
    """

    DEALER_LEFT = "dealer_left", "The player on the dealer's left speaks first."
    DEALER = "dealer", "The dealer speaks first."


class FirstLead(Choice):
    """Who leads to the first trick: the choices for `Variant.first_lead`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(first_lead="dealer_left").first_lead
        <FirstLead.DEALER_LEFT: 'dealer_left'>
    """

    MAKER = "maker", "The maker leads."
    DEALER_LEFT = "dealer_left", "The player on the dealer's left leads."
    MAKER_LEFT = "maker_left", "The player on the maker's left leads."


class MakersScore(Choice):
    """What a made number bid scores: the choices for `Variant.makers_score`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(makers_score="tricks").makers_score
        <MakersScore.TRICKS: 'tricks'>
    """

    BID = "bid", "The makers score the number that they bid."
    TRICKS = "tricks", "The makers score every trick that they take."


class DefendersScore(Choice):
    """What the defenders score: the choices for `Variant.defenders_score`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(defenders_score="never").defenders_score
        <DefendersScore.NEVER: 'never'>
    """

    ALWAYS = "always", "Defenders always score their tricks."
    WHEN_SET = "when_set", "Defenders score their tricks only if the makers are set."
    NEVER = "never", "Defenders score nothing."
    BID_WHEN_SET = "bid_when_set", "Defenders score the bid if the makers are set."


class RenegeRuling(Choice):
    """How a deal with a renege is scored: the choices for `Variant.renege_ruling`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(renege_ruling="all_tricks").renege_ruling
        <RenegeRuling.ALL_TRICKS: 'all_tricks'>
    """

    LOSE_DEAL = "lose_deal", "The offender's side loses the deal."
    ALL_TRICKS = "all_tricks", "The other side scores as if it had taken every trick."


class WinBy(Choice):
    """How a team that reaches the target may win: the choices for `Variant.win_by`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(win_by="points").win_by
        <WinBy.POINTS: 'points'>
    """

    CROSSING_WITH_BID = "crossing_with_bid", "A side must pass the target with a bid that it makes."
    POINTS = "points", "Any side that reaches the target wins."
    MAKING_BID = "making_bid", "A side at the target must make a bid."
    MAKING_OR_SETTING = (
        "making_or_setting",
        "A side at the target must make a bid or set the makers.",
    )


class BothOver(Choice):
    """Who wins if several teams reach the target: the choices for `Variant.both_over`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(both_over="makers").both_over
        <BothOver.MAKERS: 'makers'>
    """

    HIGHER = "higher", "The higher total wins."
    MAKERS = "makers", "Makers who made their bid win."


class Ties(Choice):
    """What a tie for the win means: the choices for `Variant.ties`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(ties="stand").ties
        <Ties.STAND: 'stand'>
    """

    PLAY_ON = "play_on", "Another deal is played."
    STAND = "stand", "The game is a draw."
