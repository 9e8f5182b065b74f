"""The rules of Bid Euchre and its variants."""

from bideuchre import bots, events, house_rules, presets, solver, svg
from bideuchre.analysis.estimate import Estimate
from bideuchre.analysis.review import Analysis, Slip, analyse
from bideuchre.analysis.simulation import (
    BidFigures,
    Comparison,
    DeclarationFigures,
    Simulation,
    compare,
    simulate,
)
from bideuchre.bidding.auction import Auction
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.every_action import every_action
from bideuchre.bidding.terms import Offer
from bideuchre.cards.card import Card, CardsLike, Rank, Suit, parse_cards
from bideuchre.cards.trump import Trump, sort_cards
from bideuchre.dealing.dealt import DealtCards, validate_deal, validate_hand
from bideuchre.dealing.deck import Deck
from bideuchre.engine.deal import Deal
from bideuchre.engine.explanation import Explanation
from bideuchre.engine.game import Game
from bideuchre.engine.narration import Reveal
from bideuchre.engine.preparation import Preparation
from bideuchre.engine.view import View
from bideuchre.moves.action_reading import parse_action
from bideuchre.moves.actions import (
    Action,
    Bid,
    Declare,
    Decline,
    Discard,
    Give,
    NameTrump,
    Pass,
    Phase,
    Play,
    StartDeal,
)
from bideuchre.pictures import notebook as _notebook  # noqa: F401  # It registers the displays.
from bideuchre.pictures.html import rules_page
from bideuchre.play.trick import Trick
from bideuchre.problems import (
    BidEuchreError,
    Code,
    IllegalAction,
    InvalidDeal,
    InvalidSave,
    InvalidVariant,
    ParseError,
    Problem,
    Report,
)
from bideuchre.records.record import Record, validate_record
from bideuchre.records.report import DealReport, Depth, RecordReport
from bideuchre.rulings.kinds import Ruling
from bideuchre.scoring.outcome import Outcome, Score, Standing
from bideuchre.scoring.score_sheet import ScoreRow, ScoreSheet
from bideuchre.scoring.scorer import Scorer
from bideuchre.variant.choices import (
    AllPass,
    AuctionStyle,
    BothOver,
    DealerMayMatch,
    DefendersScore,
    ExchangeOrder,
    FirstBidder,
    FirstLead,
    MakersScore,
    RenegeRuling,
    Ties,
    TrumpNaming,
    TrumpOrder,
    WinBy,
)
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.variant import Variant, load_variant

__version__ = "0.5.0"

__all__ = [
    "Action",
    "AllPass",
    "Analysis",
    "Auction",
    "AuctionStyle",
    "Bid",
    "BidEuchreError",
    "BidFigures",
    "BothOver",
    "Card",
    "CardsLike",
    "Code",
    "Comparison",
    "Contract",
    "Deal",
    "DealReport",
    "DealerMayMatch",
    "DealtCards",
    "Deck",
    "DeclarationFigures",
    "Declare",
    "Decline",
    "DefendersScore",
    "Depth",
    "Discard",
    "Estimate",
    "ExchangeOrder",
    "Explanation",
    "FirstBidder",
    "FirstLead",
    "Game",
    "Give",
    "HouseRule",
    "IllegalAction",
    "InvalidDeal",
    "InvalidSave",
    "InvalidVariant",
    "MakersScore",
    "NameTrump",
    "Offer",
    "Outcome",
    "ParseError",
    "Pass",
    "Phase",
    "Play",
    "Preparation",
    "Problem",
    "Rank",
    "Record",
    "RecordReport",
    "RenegeRuling",
    "Report",
    "Reveal",
    "Ruling",
    "Score",
    "ScoreRow",
    "ScoreSheet",
    "Scorer",
    "Simulation",
    "Slip",
    "SpecialBid",
    "Standing",
    "StartDeal",
    "Suit",
    "Ties",
    "Trick",
    "Trump",
    "TrumpNaming",
    "TrumpOrder",
    "Variant",
    "View",
    "WinBy",
    "analyse",
    "bots",
    "compare",
    "events",
    "every_action",
    "house_rules",
    "load_variant",
    "parse_action",
    "parse_cards",
    "presets",
    "rules_page",
    "simulate",
    "solver",
    "sort_cards",
    "svg",
    "validate_deal",
    "validate_hand",
    "validate_record",
]
