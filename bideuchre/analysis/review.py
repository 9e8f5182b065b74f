"""`analyse`: comparing a deal with how it would have gone with perfect, double-dummy play."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

from attrs import evolve, field, frozen

from bideuchre.basics.mixins import FieldsToDict, HtmlDisplay
from bideuchre.basics.values import fields_to_json_data
from bideuchre.basics.words import Rows, counted, listed, table
from bideuchre.bidding.contract import Contract, declarations_told
from bideuchre.bidding.sequencer import CardChoice
from bideuchre.bidding.terms import needs_play
from bideuchre.bots.heuristic import HeuristicBot
from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump, sort_cards
from bideuchre.dealing.dealt import read_as_dealt
from bideuchre.engine.card_moves import CardMoves
from bideuchre.engine.deal import Deal
from bideuchre.engine.table_rules import deal_options
from bideuchre.moves.actions import Action, Bid, CardAction, Declare, Decline, Pass, Phase
from bideuchre.moves.seats import read_names
from bideuchre.play.trick import Trick, plays_in, trick_of, trick_rules
from bideuchre.play.trick_rules import first_leader
from bideuchre.problems import IllegalAction, unreadable
from bideuchre.records.report import DealReport, RecordReport, rulings_in
from bideuchre.rulings.kinds import Misdeal
from bideuchre.solver.position import Position
from bideuchre.solver.queries import trick_table
from bideuchre.solver.session import Session
from bideuchre.variant.choices import FirstLead
from bideuchre.variant.facts import changes_the_play
from bideuchre.variant.variant import Variant, without_views

ASSUMES = "This assumes open hands, perfect play by both sides, and the discards as they were made."


@frozen(kw_only=True)
class Slip(FieldsToDict):
    """A card that cost its side a trick, as seen with all hands open.

    Attributes:
        trick: The number of the trick, from 1.
        seat: Who played it.
        card: The card.
        cost: How many tricks it cost.
        better: The cards that would have cost none.
        message: All that in a sentence.

    Examples:
        >>> from bideuchre import Deal, Variant
        >>> small = Variant(players=2, hand_size=2, special_bids=[])
        >>> deal = Deal(small, ["AS 9H", "AH KH"], dealer=1)
        >>> for action in ("1 high", "pass", "play 9H"):
        ...     deal = deal.apply(action)
        >>> print(*analyse(deal).slips)
        In trick 1 Player 1 led 9H, which cost a trick and the contract. Better was AS.
    """

    trick: int
    seat: int
    card: Card
    cost: int
    better: tuple[Card, ...]
    message: str

    def __str__(self) -> str:
        return self.message


@frozen(kw_only=True)
class Analysis(HtmlDisplay):
    """What `analyse` found. It assumes open hands, and the discards and gifts as they were made.

    Args:
        is_undefended: For the verdict only: no defender stayed in.

    Attributes:
        names: The players' names, by seat.
        contract: The contract, if there is one.
        best_tricks: The makers' tricks with perfect play from the first lead. None if the play
            has not begun. If no defender stayed in, they are counted as if all had played.
        line: One perfect play, trick by trick.
        slips: Each card played so far that cost a trick.
        table: If no card has been played, `solver.trick_table` for the hands as dealt.

    Examples:
        >>> from bideuchre import Deal, Variant
        >>> small = Variant(players=2, hand_size=2, special_bids=[])
        >>> deal = Deal(small, ["AS 9H", "AH KH"], dealer=1).apply("2 high").apply("play AS")
        >>> analyse(deal).verdict
        'It could not be made: against the best defence the makers take 1 trick.'
    """

    names: tuple[str, ...]
    contract: Contract | None = None
    best_tricks: int | None = None
    line: tuple[Trick, ...] = ()
    slips: tuple[Slip, ...] = ()
    table: Mapping[tuple[int, Trump], int] | None = field(default=None, hash=False)
    _is_undefended: bool = field(default=False, repr=False)

    @property
    def could_make(self) -> bool | None:
        """Whether the contract could be made against the best defence."""
        if self.contract is None or self.best_tricks is None:
            return None
        return self.best_tricks >= self.contract.tricks

    @property
    def verdict(self) -> str:
        """`could_make` and `best_tricks` in a sentence."""
        if self.contract is None or self.best_tricks is None:
            return "No contract has come into play."
        could = "could" if self.could_make else "could not"
        made = f"It {could} be made"
        if self._is_undefended:
            made = f"If the defenders had played, it {could} have been made"
        best = f"against the best defence the makers take {counted(self.best_tricks, 'trick')}"
        return " ".join([*declarations_told(self.contract, self.names), f"{made}: {best}."])

    def to_dict(self) -> dict[str, Any]:
        """The analysis as plain JSON data."""
        table = self.table and [
            {"maker": maker, "trump": str(trump), "tricks": tricks}
            for (maker, trump), tricks in self.table.items()
        ]
        return fields_to_json_data(self) | {
            "could_make": self.could_make,
            "verdict": self.verdict,
            "table": table,
        }

    def __str__(self) -> str:
        lines = [self.verdict, *map(str, self.slips)]
        for title, rows in tables_of(self):
            lines += [title, *table(rows)]
        return "\n".join([*lines, ASSUMES])


def analyse(deal: Deal, *, max_work: int | None = None) -> Analysis:
    """Whether the contract could have been made, by what line, and which cards cost a trick.

    Args:
        deal: A deal at any moment.
        max_work: The most positions for each search to look at.

    Raises:
        InvalidDeal: The hands have more than 15 cards.
        TooMuchWork: `max_work` was not enough.

    Examples:
        >>> from bideuchre import Game
        >>> game = Game("ontario", seed=1).apply("deal").apply("Moon spades")
        >>> analyse(game.deal).could_make
        False
    """
    if not isinstance(deal, Deal):
        raise unreadable(
            f"analyse takes a Deal, such as game.deal, not {type(deal).__name__}.", "deal"
        )
    if deal.score and not needs_play(deal.variant, deal.score.contract):
        as_dealt = deal.to_dict() | {"actions": (), "points": None}
        start = Deal.from_dict(deal.variant, as_dealt, names=deal.names)
        if defended := _if_defended(start, deal.score.contract, deal.history, max_work):
            return defended
    plays = plays_in(*deal.tricks, deal.trick)
    found = Analysis(names=deal.names, contract=deal.contract)
    # A deal that was conceded at the first lead has a score, but no trick.
    has_begun = plays or deal.trick or deal.score
    if deal.contract and has_begun and needs_play(deal.variant, deal.contract):
        hands = [
            hand + tuple(card for who, card in plays if who == seat)
            for seat, hand in enumerate(deal.hands)
        ]
        leader = first_leader(deal.variant, deal.contract, deal.dealer)
        found = review(deal.variant, deal.names, deal.contract, hands, leader, plays, max_work)
    if plays:
        return found
    return evolve(
        found, table=trick_table(deal.variant, deal.dealt, dealer=deal.dealer, max_work=max_work)
    )


def _if_defended(
    deal: Deal, contract: Contract, history: Iterable[tuple[int, Action]], max_work: int | None
) -> Analysis | None:
    """Replay the history until a defender would leave. A bot makes any moves that remain."""
    exits = [
        (seat, Declare(offer.name))
        for seat, offer in contract.declarations
        if offer.sit_out and deal.variant.team_of(seat) != deal.variant.team_of(contract.maker)
    ]
    for _, action in takewhile(lambda move: move not in exits, history):
        deal = deal.apply(action)
    while deal.phase not in (Phase.PLAY, Phase.OVER):
        view = deal.view(deal.to_act)
        deal = deal.apply(Decline() if deal.is_legal(Decline()) else HeuristicBot().choose(view))
    if deal.is_over:
        return None
    return evolve(analyse(deal, max_work=max_work), contract=contract, is_undefended=True)


def tables_of(found: Analysis) -> Iterator[tuple[str, Rows]]:
    """The title and the rows of each table that the analysis has."""
    names = found.names
    if found.line:
        seats = sorted(seat for seat, _ in found.line[0].plays)
        rows = (
            (number, names[trick.leader], *(card for _, card in sorted(trick.plays)))
            for number, trick in enumerate(found.line, start=1)
        )
        yield "One perfect line:", [("Trick", "Led by", *(names[seat] for seat in seats)), *rows]
    if tricks := found.table:
        makers, trumps = (dict.fromkeys(keys) for keys in zip(*tricks, strict=True))
        by_maker = ((names[seat], *(tricks[seat, trump] for trump in trumps)) for seat in makers)
        yield "Tricks for each maker, with the hands as dealt:", [("", *trumps), *by_maker]


def review(
    variant: Variant,
    names: tuple[str, ...],
    contract: Contract,
    hands: Sequence[Sequence[Card]],
    leader: int,
    plays: Sequence[tuple[int, Card]],
    max_work: int | None,
) -> Analysis:
    """Analyse from the hands at the first lead. The plays are followed while they are legal."""
    assert contract.trump
    absent = contract.sitting_out(variant)
    start = Position(
        variant,
        hands,
        trump=contract.trump,
        maker=contract.maker,
        leader=leader,
        sitting_out=absent,
    )
    best = (perfect := Session(start, max_work)).tricks()
    perfect.perfect_line(best)
    rules = trick_rules(variant, contract.trump, absent, names)
    line = tuple(trick_of(rules, led_by, cards) for led_by, cards, _ in perfect.play.taken)
    del perfect  # This frees its transposition table before the next one is allocated.
    slips = _slips(Session(start, max_work), best, plays, names, contract.tricks)
    return Analysis(names=names, contract=contract, best_tricks=best, line=line, slips=tuple(slips))


def _slips(
    session: Session,
    tricks: int,
    plays: Sequence[tuple[int, Card]],
    names: Sequence[str],
    needed: int,
) -> Iterator[Slip]:
    for seat, card in plays:
        legal = session.play.legal()
        if seat != session.play.to_act or card not in legal:
            return
        if len(legal) > 1 and not session.is_optimal(card, tricks):
            better = sort_cards(
                [c for c in legal if session.is_optimal(c, tricks)], session.play.rules.trump
            )
            before, tricks = tricks, session.tricks(card, guess=tricks)
            number = len(session.play.taken) + 1
            cost, verb = abs(tricks - before), "played" if session.play.cards else "led"
            effect = {(True, False): " and the contract", (False, True): " and let the makers home"}
            price = "a trick" if cost == 1 else f"{cost} tricks"
            price += effect.get((before >= needed, tricks >= needed), "")
            message = (
                f"In trick {number} {names[seat]} {verb} {card}, which cost {price}. "
                f"Better was {listed(better, 'or')}."
            )
            yield Slip(
                trick=number, seat=seat, card=card, cost=cost, better=better, message=message
            )
        session.advance(card)


def analyse_written(
    report: RecordReport, deal: DealReport, max_work: int | None
) -> Analysis | None:
    """Analyse one deal of a record. None if the hands are neither written nor all played."""
    variant, contract = report.variant, deal.contract
    assert variant
    if Misdeal() in rulings_in(deal):
        return None
    lacks_the_dealer = deal.dealer is None and variant.first_lead is FirstLead.DEALER_LEFT
    if contract and not needs_play(variant, contract):
        if _has_every_card(variant, deal) and deal.maker_is_known and not lacks_the_dealer:
            with suppress(IllegalAction):  # The record may lack a move.
                start = _as_dealt(variant, report.names, deal, contract)
                return _if_defended(start, contract, deal.actions, max_work)
        return None
    is_from_the_start = deal.trick_numbers == tuple(range(1, len(deal.tricks) + 1))
    plays = [play for trick in deal.tricks for play in trick.plays] if is_from_the_start else []
    found = None
    if (
        contract
        and contract.trump
        and deal.maker_is_known
        and (held := _at_first_lead(variant, deal, plays))
    ):
        leader = plays[0][0] if plays else first_leader(variant, contract, deal.dealer or 0)
        if plays or not lacks_the_dealer:
            found = review(variant, report.names, contract, held, leader, plays, max_work)
    if (plays and found) or lacks_the_dealer or not _has_every_hand(variant, deal):
        return found
    table = trick_table(
        variant, [hand or () for hand in deal.dealt], dealer=deal.dealer, max_work=max_work
    )
    return evolve(found or Analysis(names=report.names, contract=contract), table=table)


def _as_dealt(
    variant: Variant, names: tuple[str, ...], written: DealReport, contract: Contract
) -> Deal:
    """The deal before its first written action. If no call is written, only the maker has bid."""
    # The referee has already checked these actions, so the replay needs no views or real totals.
    rules = variant if changes_the_play(variant) else without_views(variant)
    dealer = (contract.maker - 1) % variant.players if written.dealer is None else written.dealer
    hands = [hand or () for hand in written.dealt]
    deal = Deal(rules, hands, written.kitty, dealer=dealer, names=names, **deal_options(rules))
    while not deal.contract and not any(isinstance(call, Bid) for _, call in written.actions):
        bid = contract.bid if deal.is_legal(contract.bid) else evolve(contract.bid, trump=None)
        deal = deal.apply(bid if deal.to_act == contract.maker else Pass())
    return deal


def _has_every_hand(variant: Variant, deal: DealReport) -> bool:
    return all(len(hand or ()) == variant.hand_size for hand in deal.dealt)


def _has_every_card(variant: Variant, deal: DealReport) -> bool:
    return _has_every_hand(variant, deal) and len(deal.kitty or ()) >= variant.kitty_size


def _at_first_lead(
    variant: Variant, deal: DealReport, plays: Sequence[tuple[int, Card]]
) -> list[list[Card]] | None:
    """The hands after any kitty and exchange, or None if the record does not show them."""
    if len(deal.tricks) == variant.hand_size and all(trick.is_over for trick in deal.tricks):
        return [[card for who, card in plays if who == seat] for seat in range(variant.players)]
    if not (deal.contract and _has_every_card(variant, deal)):
        return None
    hands, names = [hand or () for hand in deal.dealt], read_names(variant, None)
    state = CardMoves.begin(read_as_dealt(variant, hands, deal.kitty, names), deal.contract)
    moves = deque(action for _, action in deal.actions if isinstance(action, CardAction))
    while step := state.sequencer.step:
        if not isinstance(step, CardChoice):  # The contract has the result of this step already.
            state = state.after(None)
        elif moves and moves[0] in state.legal():
            state = state.after(moves.popleft())
        else:
            return None
    return [list(packed.unpack(hand)) for hand in state.hands]
