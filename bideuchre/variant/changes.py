"""Written by `make generate` from fields.py."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from bideuchre.cards.card import Rank
from bideuchre.variant import choices
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.house_rule import HouseRule


class Changes(TypedDict, total=False):
    """The keywords of `Variant` and `derive`, for type checkers."""

    name: str
    players: int
    teams: int
    ranks: str | Iterable[Rank | str]
    copies: int
    jokers: int
    hand_size: int
    kitty_size: int
    packet: int
    auction_style: choices.AuctionStyle | Literal["once", "until_passed", "open", "twice"]
    first_bidder: choices.FirstBidder | Literal["dealer_left", "dealer"]
    min_bid: int
    max_bid: int | None
    min_no_trump_bid: int | None
    allow_high: bool
    allow_low: bool
    name_trump: choices.TrumpNaming | Literal["with_bid", "after_auction", "specials_after"]
    trump_order: choices.TrumpOrder | Literal["equal", "low_suit_high"]
    dealer_may_match: choices.DealerMayMatch | Literal["never", "special", "any"]
    all_pass: choices.AllPass | Literal["redeal", "dealer_bids", "same_dealer"]
    stuck_bid: int | None
    special_bids: Iterable[SpecialBid | Mapping[str, object]]
    kitty_changes_trump: bool
    exchange_order: choices.ExchangeOrder | Literal["blind", "receive_first", "give_first", "with_kitty"]
    first_lead: choices.FirstLead | Literal["maker", "dealer_left", "maker_left"]
    makers_score: choices.MakersScore | Literal["bid", "tricks"]
    made_bonus: int
    set_penalty: int | None
    defenders_score: choices.DefendersScore | Literal["always", "when_set", "never", "bid_when_set"]
    shutout_penalty: int | None
    renege_ruling: choices.RenegeRuling | Literal["lose_deal", "all_tricks"]
    renege_points: int | None
    target: int | None
    win_by: choices.WinBy | Literal["crossing_with_bid", "points", "making_bid", "making_or_setting"]
    outright_target: int | None
    both_over: choices.BothOver | Literal["higher", "makers"]
    losing_score: int | None
    deal_limit: int | None
    ties: choices.Ties | Literal["play_on", "stand"]
    house_rules: Iterable[HouseRule | str | Mapping[str, object]]
