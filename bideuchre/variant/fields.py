"""The declaration of every field: its name, default, kind of value, title and meaning."""

from collections.abc import Iterable
from typing import Any, cast

from attrs import field, frozen

from bideuchre.basics.mixins import FieldsToDict
from bideuchre.cards.card import Rank, new_deck
from bideuchre.cards.trump import Trump
from bideuchre.variant import choices
from bideuchre.variant.house_rule import HouseRules
from bideuchre.variant.kinds import Flag, Kind, Names, OneOf, Ranks, Text, Whole


def _rule(default: object, kind: Kind | None, title: str, meaning: str) -> Any:
    return field(default=default, metadata=_about(kind, title, meaning))


def _about(kind: Kind | None, title: str, meaning: str) -> dict[str, object]:
    return {"kind": kind, "title": title, "meaning": meaning}


def _as_tuple(names: Iterable[str]) -> tuple[str, ...]:
    """Turn a list into a tuple. Any other value is kept, so that `Variant` can report it."""
    return cast("tuple[str, ...]", tuple(names) if isinstance(names, list) else names)


@frozen(kw_only=True)
class SpecialBid(FieldsToDict):
    """A bid with a name, such as Moon or Alone. It beats every number bid, unless it has `below`.

    It is checked by the `Variant` that takes it, so that all faults are listed together.

    Attributes:
        name: What the table calls it.
        points: Scored when it is made, however many tricks were taken.
        penalty: Lost when it is set. If None, its points.
        tricks: The tricks needed. If None, all of them.
        alone: The maker's partners sit out.
        exchange: How many cards each partner gives the maker.
        allow_no_trump: If false, only a suit may be trump for this bid.
        over_previous: It may be called only over the special bid listed just before it.
        below: It ranks just below this number bid, and not above them all.
        shutout_penalty: Lost by defenders who take no trick against this bid.
        also_called: Other names that are read as this bid, and never written.

    Examples:
        >>> from bideuchre import Variant
        >>> club = Variant(special_bids=[SpecialBid(name="Pepper", points=14, exchange=2)])
        >>> club.special_bids[0].alone
        True
    """

    name: str = field(metadata=_about(Text(), "Name", "What the table calls it."))
    points: int = field(
        metadata=_about(Whole(1), "Points if made", "Scored when made, whatever was taken.")
    )
    penalty: int | None = _rule(
        None, Whole(0, optional=True), "Points lost if set", "Lost when set. If none, its points."
    )
    tricks: int | None = _rule(
        None, Whole(1, optional=True), "Tricks needed", "Tricks needed. If none, all of them."
    )
    alone: bool = _rule(True, Flag(), "Played alone", "The maker's partners sit out.")
    exchange: int = _rule(
        0, Whole(0), "Cards from each partner", "Cards that each partner gives the maker."
    )
    allow_no_trump: bool = _rule(
        True, Flag(), "High and low allowed", "If not, only a suit may be trump for this bid."
    )
    over_previous: bool = _rule(
        False,
        Flag(),
        "Only over the bid before",
        "May be called only over the special bid listed just before it.",
    )
    below: int | None = _rule(
        None,
        Whole(1, optional=True),
        "Ranks just below",
        "The number bid that it ranks just below. If none, it beats them all.",
    )
    shutout_penalty: int | None = _rule(
        None,
        Whole(1, optional=True),
        "Penalty for taking no trick",
        "Lost by defenders who take no trick against this bid.",
    )
    also_called: tuple[str, ...] = field(
        default=(),
        converter=_as_tuple,
        metadata=_about(
            Names(), "Other names", "Other names that are read as this bid, and never written."
        ),
    )


@frozen(kw_only=True, init=False, repr=False, eq=False)
class Rules:
    """The fields of a `Variant`.

    They are a base class of their own so that the modules which `Variant` calls, such as
    `describe`, can use them without importing it.
    """

    name: str = _rule("Standard", Text(), "Name", "For people. It changes no rule.")
    players: int = _rule(4, Whole(2, 8), "Players", "Seats at the table.")
    teams: int = _rule(
        2,
        Whole(2, 8),
        "Teams",
        "Must divide the players. As many as there are players means no partners.",
    )
    ranks: tuple[Rank, ...] = _rule("9 10 J Q K A", Ranks(), "Ranks", "The ranks in each suit.")
    copies: int = _rule(
        2, Whole(1, 4), "Copies of each card", "How many of each card the deck holds."
    )
    jokers: int = _rule(
        0, Whole(0, 1), "Jokers", "A joker is the best trump. It rules out high and low."
    )
    hand_size: int = _rule(
        12, Whole(1), "Cards in a hand", "Cards dealt to each seat, and tricks in a deal."
    )
    kitty_size: int = _rule(0, Whole(0), "Cards in the kitty", "Cards set aside for the maker.")
    packet: int = _rule(
        1, Whole(1), "Cards dealt at a time", "Cards dealt at a time. The last packet may be short."
    )
    auction_style: choices.AuctionStyle = _rule(
        "once",
        OneOf(choices.AuctionStyle),
        "Rounds of bidding",
        "Whether a seat may speak again, and after a pass.",
    )
    first_bidder: choices.FirstBidder = _rule(
        "dealer_left",
        OneOf(choices.FirstBidder),
        "First to bid",
        "Who speaks first in the auction.",
    )
    min_bid: int = _rule(1, Whole(1), "Lowest bid", "The lowest number bid.")
    max_bid: int | None = _rule(
        None,
        Whole(1, optional=True),
        "Highest bid",
        "The highest number bid. If none, all the tricks.",
    )
    min_no_trump_bid: int | None = _rule(
        None,
        Whole(1, optional=True),
        "Lowest no-trump bid",
        "High and low need a contract for this many tricks.",
    )
    allow_high: bool = _rule(
        True, Flag(), "High may be played", "No trump with aces best may be named."
    )
    allow_low: bool = _rule(
        True, Flag(), "Low may be played", "No trump with aces worst may be named."
    )
    name_trump: choices.TrumpNaming = _rule(
        "with_bid",
        OneOf(choices.TrumpNaming),
        "When trump is named",
        "Whether bids carry a trump, or the maker names it later.",
    )
    trump_order: choices.TrumpOrder = _rule(
        "equal",
        OneOf(choices.TrumpOrder),
        "Ranking of trumps",
        "Whether a better trump beats a bid of the same number.",
    )
    dealer_may_match: choices.DealerMayMatch = _rule(
        "never",
        OneOf(choices.DealerMayMatch),
        "Dealer may match",
        "Which bids the dealer may take by equalling them.",
    )
    all_pass: choices.AllPass = _rule(
        "redeal",
        OneOf(choices.AllPass),
        "If everyone passes",
        "Whether the deal is thrown in, or the dealer is stuck.",
    )
    stuck_bid: int | None = _rule(
        None,
        Whole(1, optional=True),
        "Stuck dealer's bid",
        "A bid below the lowest, for a stuck dealer only.",
    )
    special_bids: tuple[SpecialBid, ...] = _rule(
        (SpecialBid(name="Alone", points=24, exchange=3),),
        None,
        "Special bids",
        "Bids with names, in rising order.",
    )
    kitty_changes_trump: bool = _rule(
        True,
        Flag(),
        "Trump after the kitty",
        "The maker names trump, or names it again, after seeing the kitty.",
    )
    exchange_order: choices.ExchangeOrder = _rule(
        "blind",
        OneOf(choices.ExchangeOrder),
        "Order of an exchange",
        "Who sees the other's cards before choosing.",
    )
    first_lead: choices.FirstLead = _rule(
        "maker", OneOf(choices.FirstLead), "First lead", "Who leads to the first trick."
    )
    makers_score: choices.MakersScore = _rule(
        "bid", OneOf(choices.MakersScore), "Makers score", "What a made number bid scores."
    )
    made_bonus: int = _rule(
        0, Whole(0), "Bonus for making", "Added to the makers' points for a made number bid."
    )
    set_penalty: int | None = _rule(
        None,
        Whole(0, optional=True),
        "Cost of a set",
        "What a failed number bid costs. If none, the bid.",
    )
    defenders_score: choices.DefendersScore = _rule(
        "always",
        OneOf(choices.DefendersScore),
        "Defenders score",
        "Whether defenders score their tricks, or the bid.",
    )
    shutout_penalty: int | None = _rule(
        None,
        Whole(1, optional=True),
        "Penalty for taking no trick",
        "Lost by defenders who take no trick against a number bid.",
    )
    renege_ruling: choices.RenegeRuling = _rule(
        "lose_deal",
        OneOf(choices.RenegeRuling),
        "Ruling on a renege",
        "How a deal is scored after a renege.",
    )
    renege_points: int | None = _rule(
        None,
        Whole(1, optional=True),
        "Points for a renege",
        "A renege costs this, and gives it to each other team.",
    )
    target: int | None = _rule(
        52, Whole(1, optional=True), "Game is played to", "The total that the game is played to."
    )
    win_by: choices.WinBy = _rule(
        "crossing_with_bid",
        OneOf(choices.WinBy),
        "How to go out",
        "What a team at the target must do to go out.",
    )
    outright_target: int | None = _rule(
        60,
        Whole(1, optional=True),
        "Total that always wins",
        "A higher total that wins however it was reached.",
    )
    both_over: choices.BothOver = _rule(
        "higher",
        OneOf(choices.BothOver),
        "If several go out",
        "Who wins when several teams go out on one deal.",
    )
    losing_score: int | None = _rule(
        None,
        Whole(most=-1, optional=True),
        "Total that loses",
        "A negative total that ends the game.",
    )
    deal_limit: int | None = _rule(
        None,
        Whole(1, optional=True),
        "Number of deals",
        "The game ends after this many scored deals.",
    )
    ties: choices.Ties = _rule(
        "play_on",
        OneOf(choices.Ties),
        "A tie for the win",
        "Whether a tie for the win is played on, or drawn.",
    )
    house_rules: HouseRules = _rule(
        HouseRules(),
        None,
        "Other house rules",
        "Rules that no field can express. They run in this order.",
    )

    @property
    def deck_size(self) -> int:
        """How many cards the deck holds."""
        return len(new_deck(self.ranks, self.copies, self.jokers))

    @property
    def highest_bid(self) -> int:
        """The highest number bid: `max_bid`, or else all the tricks."""
        return self.max_bid or self.hand_size

    @property
    def trumps(self) -> tuple[Trump, ...]:
        """The trumps that may be named, though a small or special bid may allow fewer."""
        banned = {Trump.HIGH: not self.allow_high, Trump.LOW: not self.allow_low}
        return tuple(trump for trump in Trump if not banned.get(trump))
