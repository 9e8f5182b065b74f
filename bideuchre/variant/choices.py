"""The fields that are a choice among a few options. You can pass each option as its text."""

from enum import StrEnum, auto


class AuctionStyle(StrEnum):
    """Who may call in the auction: the choices for `Variant.auction_style`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(auction_style="open").auction_style
        <AuctionStyle.OPEN: 'open'>
    """

    ONCE = auto()
    UNTIL_PASSED = auto()
    OPEN = auto()
    TWICE = auto()


class TrumpNaming(StrEnum):
    """When trump is named: the choices for `Variant.name_trump`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(name_trump="after_auction").name_trump
        <TrumpNaming.AFTER_AUCTION: 'after_auction'>
    """

    WITH_BID = auto()
    AFTER_AUCTION = auto()
    SPECIALS_AFTER = auto()


class TrumpOrder(StrEnum):
    """Whether one trump outbids another: the choices for `Variant.trump_order`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(trump_order="low_suit_high").trump_order
        <TrumpOrder.LOW_SUIT_HIGH: 'low_suit_high'>
    """

    EQUAL = auto()
    LOW_SUIT_HIGH = auto()


class DealerMayMatch(StrEnum):
    """Which bids the dealer may take by equalling: the choices for `Variant.dealer_may_match`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(dealer_may_match="special").dealer_may_match
        <DealerMayMatch.SPECIAL: 'special'>
    """

    NEVER = auto()
    SPECIAL = auto()
    ANY = auto()


class AllPass(StrEnum):
    """What follows when nobody bids: the choices for `Variant.all_pass`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(all_pass="dealer_bids").all_pass
        <AllPass.DEALER_BIDS: 'dealer_bids'>
    """

    REDEAL = auto()
    DEALER_BIDS = auto()
    SAME_DEALER = auto()


class ExchangeOrder(StrEnum):
    """Who goes first in an exchange: the choices for `Variant.exchange_order`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(exchange_order="give_first").exchange_order
        <ExchangeOrder.GIVE_FIRST: 'give_first'>
    """

    BLIND = auto()
    RECEIVE_FIRST = auto()
    GIVE_FIRST = auto()
    WITH_KITTY = auto()


class FirstLead(StrEnum):
    """Who leads to the first trick: the choices for `Variant.first_lead`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(first_lead="dealer_left").first_lead
        <FirstLead.DEALER_LEFT: 'dealer_left'>
    """

    MAKER = auto()
    DEALER_LEFT = auto()
    MAKER_LEFT = auto()


class MakersScore(StrEnum):
    """What a made number bid scores: the choices for `Variant.makers_score`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(makers_score="tricks").makers_score
        <MakersScore.TRICKS: 'tricks'>
    """

    BID = auto()
    TRICKS = auto()


class DefendersScore(StrEnum):
    """What the defenders score: the choices for `Variant.defenders_score`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(defenders_score="never").defenders_score
        <DefendersScore.NEVER: 'never'>
    """

    ALWAYS = auto()
    WHEN_SET = auto()
    NEVER = auto()
    BID_WHEN_SET = auto()


class RenegeRuling(StrEnum):
    """How a deal with a renege is scored: the choices for `Variant.renege_ruling`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(renege_ruling="all_tricks").renege_ruling
        <RenegeRuling.ALL_TRICKS: 'all_tricks'>
    """

    LOSE_DEAL = auto()
    ALL_TRICKS = auto()


class WinBy(StrEnum):
    """How a team that reaches the target may win: the choices for `Variant.win_by`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(win_by="points").win_by
        <WinBy.POINTS: 'points'>
    """

    CROSSING_WITH_BID = auto()
    POINTS = auto()
    MAKING_BID = auto()
    MAKING_OR_SETTING = auto()


class BothOver(StrEnum):
    """Who wins if several teams reach the target: the choices for `Variant.both_over`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(both_over="makers").both_over
        <BothOver.MAKERS: 'makers'>
    """

    HIGHER = auto()
    MAKERS = auto()


class Ties(StrEnum):
    """What a tie for the win means: the choices for `Variant.ties`.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(ties="stand").ties
        <Ties.STAND: 'stand'>
    """

    PLAY_ON = auto()
    STAND = auto()


# This is keyed by the enum first, because members of two enums can be equal as text.
MEANINGS: dict[type[StrEnum], dict[str, str]] = {
    AuctionStyle: {
        AuctionStyle.ONCE: "Each player speaks once.",
        AuctionStyle.UNTIL_PASSED: "It goes round until one is left; a pass is final.",
        AuctionStyle.OPEN: "It goes round until nobody answers a bid; a pass is not final.",
        AuctionStyle.TWICE: "It goes round twice at most.",
    },
    TrumpNaming: {
        TrumpNaming.WITH_BID: "Every bid names its trump.",
        TrumpNaming.AFTER_AUCTION: "The maker names trump after the bidding.",
        TrumpNaming.SPECIALS_AFTER: "Number bids name a trump, and special bids name it later.",
    },
    TrumpOrder: {
        TrumpOrder.EQUAL: "No trump outbids another.",
        TrumpOrder.LOW_SUIT_HIGH: "For the same number, a suit beats low, and high beats a suit.",
    },
    DealerMayMatch: {
        DealerMayMatch.NEVER: "The dealer must go higher, like anyone else.",
        DealerMayMatch.SPECIAL: "The dealer may take a special bid by equalling it.",
        DealerMayMatch.ANY: "The dealer may take any bid by equalling it.",
    },
    AllPass: {
        AllPass.REDEAL: "The deal is thrown in, and the next player deals.",
        AllPass.DEALER_BIDS: "The dealer must bid.",
        AllPass.SAME_DEALER: "The deal is thrown in, and the same player deals again.",
    },
    ExchangeOrder: {
        ExchangeOrder.BLIND: "The maker and the partner choose without seeing the other's cards.",
        ExchangeOrder.RECEIVE_FIRST: "The maker sees the partner's cards, and then discards.",
        ExchangeOrder.GIVE_FIRST: "The partner sees the maker's discards, and then gives.",
        ExchangeOrder.WITH_KITTY: "The maker sees the kitty and the gifts, and then discards.",
    },
    FirstLead: {
        FirstLead.MAKER: "The maker leads.",
        FirstLead.DEALER_LEFT: "The player on the dealer's left leads.",
        FirstLead.MAKER_LEFT: "The player on the maker's left leads.",
    },
    MakersScore: {
        MakersScore.BID: "The makers score the number that they bid.",
        MakersScore.TRICKS: "The makers score every trick that they take.",
    },
    DefendersScore: {
        DefendersScore.ALWAYS: "Defenders always score their tricks.",
        DefendersScore.WHEN_SET: "Defenders score their tricks only if the makers are set.",
        DefendersScore.NEVER: "Defenders score nothing.",
        DefendersScore.BID_WHEN_SET: "Defenders score the bid if the makers are set.",
    },
    RenegeRuling: {
        RenegeRuling.LOSE_DEAL: "The offender's side loses the deal.",
        RenegeRuling.ALL_TRICKS: "The other side scores as if it had taken every trick.",
    },
    WinBy: {
        WinBy.CROSSING_WITH_BID: "A side must pass the target with a bid that it makes.",
        WinBy.POINTS: "Any side that reaches the target wins.",
        WinBy.MAKING_BID: "A side at the target must make a bid.",
        WinBy.MAKING_OR_SETTING: "A side at the target must make a bid or set the makers.",
    },
    BothOver: {
        BothOver.HIGHER: "The higher total wins.",
        BothOver.MAKERS: "Makers who made their bid win.",
    },
    Ties: {
        Ties.PLAY_ON: "Another deal is played.",
        Ties.STAND: "The game is a draw.",
    },
}
