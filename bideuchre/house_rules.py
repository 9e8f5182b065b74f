"""The built-in house rules. In a file, each goes by its name in snake case, such as "must_trump".

They use only the public hooks of `HouseRule`, so they are also examples to copy from.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from bideuchre.basics.words import counted, listed
from bideuchre.bidding.auction import Auction
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import Offer
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump, TrumpLike
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action, Bid, NameTrump, Pass
from bideuchre.play.trick import Trick
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.scoring.outcome import Outcome
from bideuchre.variant.facts import rules_with, tricks_of_every_bid
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.variant import Variant

__all__ = [
    "DefendersMayFold",
    "LastTwinWins",
    "MayGoAlone",
    "MayTakeFewer",
    "MinBidIn",
    "MultiplyPoints",
    "MustHoldTrump",
    "MustOpen",
    "MustTrump",
    "ScoreFloor",
    "ShutoutCostsBid",
]


class ShutoutCostsBid(HouseRule):
    """Defenders who take no trick lose the number bid, or the points of a special bid.

    It does not apply to a deal that a renege decided, nor to a team that sits out.

    Examples:
        >>> from bideuchre import Scorer
        >>> club = Variant(house_rules=[ShutoutCostsBid()])
        >>> Scorer(club).score(Contract.parse(club, "7 clubs", maker=0), (12, 0)).points
        (7, -7)
    """

    def points(
        self, points: tuple[int, ...], variant: Variant, outcome: Outcome, /
    ) -> Iterable[int]:
        if outcome.reneged_by is not None:
            return points
        contract = outcome.contract
        loss = contract.special.points if contract.special else contract.tricks
        playing = set(range(variant.players)) - set(contract.sitting_out(variant))
        defenders = set(map(variant.team_of, playing)) - {outcome.makers}
        return [
            -loss if team in defenders and not outcome.tricks_won[team] else scored
            for team, scored in enumerate(points)
        ]


class MultiplyPoints(HouseRule):
    """Every team's points are multiplied in some trumps.

    A contract with no trump, as a score pad may have, cannot be scored and raises `InvalidDeal`.

    Attributes:
        times: What the points are multiplied by.
        trumps: The trumps in which they are. You can pass them as text.

    Examples:
        >>> MultiplyPoints(times=2, trumps=["spades", "high"]).describe()
        'In spades or high, all points are multiplied by 2.'
    """

    times: int
    trumps: tuple[Trump, ...]

    if TYPE_CHECKING:

        def __init__(self, *, times: int, trumps: Iterable[TrumpLike]) -> None: ...

    def describe(self) -> str:
        trumps = listed(self.trumps, "or") or "none of the trumps"
        return f"In {trumps}, all points are multiplied by {self.times}."

    def points(
        self, points: tuple[int, ...], variant: Variant, outcome: Outcome, /
    ) -> Iterable[int]:
        if (trump := outcome.contract.trump) is None:
            message = f"{outcome.contract} cannot be scored without its trump. {self.describe()}"
            raise InvalidDeal(Problem(Code.TRUMP_NOT_ALLOWED, message, field="contract"))
        return [scored * self.times for scored in points] if trump in self.trumps else points

    def _doubts(self, variant: Variant, /) -> Iterator[str]:
        if self.times < 2:
            effect = {1: "has no effect", 0: "scores nothing"}.get(self.times, "makes gains losses")
            yield f"{effect} with times = {self.times}. Give 2 or more."
        if not set(self.trumps) & set(variant.trumps):
            yield "has no effect: it lists no trump that is played here."


class MinBidIn(HouseRule):
    """One trump needs a contract for at least so many tricks.

    Attributes:
        trump: The trump. You can pass it as text.
        tricks: The fewest tricks that it may be played for.

    Examples:
        >>> MinBidIn(trump="low", tricks=7).describe()
        'To play low, the bid must be for at least 7 tricks.'
    """

    trump: Trump
    tricks: int

    if TYPE_CHECKING:

        def __init__(self, *, trump: TrumpLike, tricks: int) -> None: ...

    def describe(self) -> str:
        tricks = counted(self.tricks, "trick")
        return f"To play {self.trump}, the bid must be for at least {tricks}."

    def legal_trumps(
        self,
        trumps: tuple[Trump, ...],
        variant: Variant,
        tricks: int,
        special: SpecialBid | None,
        /,
    ) -> Iterable[Trump]:
        return [trump for trump in trumps if trump is not self.trump or tricks >= self.tricks]

    def _doubts(self, variant: Variant, /) -> Iterator[str]:
        levels = tricks_of_every_bid(variant)
        if self.trump not in variant.trumps:
            yield f"has no effect: {self.trump} is not played here."
        elif self.tricks <= min(levels):
            yield f"has no effect: every bid is for at least {counted(self.tricks, 'trick')}."
        elif self.tricks > max(levels):
            yield f"rules out {self.trump}: no bid is for {self.tricks} tricks or more."


class MustTrump(HouseRule):
    """A player who cannot follow suit must play a trump, if they hold one.

    Examples:
        >>> trick = Trick(Variant(house_rules=[MustTrump()]), trump="hearts", leader=0)
        >>> print(*trick.play("AS", hand=None).legal_cards("JD AC 9H"))
        JD 9H
    """

    def legal_cards(
        self, cards: tuple[Card, ...], trick: Trick, hand: tuple[Card, ...], /
    ) -> Iterable[Card]:
        # A seat that can follow suit has only that suit in `cards`, so it is not affected.
        trumps = [card for card in cards if trick.trump.suit_of(card) is trick.trump.suit]
        return trumps if trick.cards and trumps else cards


class LastTwinWins(HouseRule):
    """Of identical best cards, the last one played wins the trick.

    Examples:
        >>> trick = Trick(Variant(house_rules=[LastTwinWins()]), trump="hearts", leader=0)
        >>> trick.play("AS").play("AS").winner_so_far
        1
    """

    def trick_winner(self, seat: int, trick: Trick, /) -> int:
        best = dict(trick.plays)[seat]
        return [player for player, card in trick.plays if card == best][-1]

    def _doubts(self, variant: Variant, /) -> Iterator[str]:
        if variant.copies == 1:
            yield "has no effect: the deck has only one of each card."


class DefendersMayFold(HouseRule):
    """Defenders may fold, and then sit out.

    Attributes:
        unless_trump: The trumps against which they may not. You can pass them as text.
        each: Each defender folds alone. Otherwise the first on the maker's left decides for the
            whole team.
        after_exchange: They decide after any discards and gifts, and not before.

    Examples:
        >>> from bideuchre import Scorer
        >>> club = Variant(house_rules=[DefendersMayFold()])
        >>> folded = Contract.parse(club, "7 clubs", maker=0, declarations=[(1, "fold")])
        >>> folded.sitting_out(club), Scorer(club).score(folded).points
        ((1, 3), (7, 0))
    """

    declarations = ("fold",)

    unless_trump: tuple[Trump, ...] = ()
    each: bool = False
    after_exchange: bool = False

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            unless_trump: Iterable[TrumpLike] = (),
            each: bool = False,
            after_exchange: bool = False,
        ) -> None: ...

    def describe(self) -> str:
        when = "Just before the first lead" if self.after_exchange else "Once trump is settled"
        unless = f", except against {listed(self.unless_trump, 'or')}" if self.unless_trump else ""
        if self.each:
            return f"{when}, each defender may fold and sit out{unless}."
        return (
            f"{when}, a defending side may fold and sit out{unless}. Its first player on the "
            "maker's left decides."
        )

    def offers(
        self, offers: tuple[Offer, ...], variant: Variant, contract: Contract, seat: int, /
    ) -> Iterable[Offer]:
        team, from_the_maker = variant.team_of(seat), (seat - contract.maker) % variant.players
        # The teams sit in turn, so the first seat of each is less than one round of them away.
        decides = self.each or from_the_maker < variant.teams
        is_defender = team != variant.team_of(contract.maker)
        if not (is_defender and decides) or contract.trump in self.unless_trump:
            return offers
        seats = [seat] if self.each else _seats_of(variant, team)
        return [*offers, Offer("fold", sit_out=seats, after_exchange=self.after_exchange)]

    def _known_offers(self, largest_exchange: int, /) -> dict[str, int]:
        return dict.fromkeys(self.declarations, 0)

    def _doubts(self, variant: Variant, /) -> Iterator[str]:
        if set(self.unless_trump) >= set(variant.trumps):
            yield "has no effect: unless_trump lists every trump that is played here."


class MayGoAlone(HouseRule):
    """The maker may go alone on any bid, and the partners then sit out.

    Attributes:
        exchange: The cards that each partner gives the maker first.
        times: What the makers' points are multiplied by, whether they make the bid or are set.

    Examples:
        >>> from bideuchre import Scorer
        >>> club = Variant(house_rules=[MayGoAlone(times=2)])
        >>> alone = Contract.parse(club, "7 clubs", maker=0, declarations=[(0, "alone")])
        >>> Scorer(club).score(alone, (8, 4)).points
        (14, 4)
    """

    declarations = ("alone",)

    exchange: int = 0
    times: int = 1

    def describe(self) -> str:
        gives = f"gives the maker {counted(self.exchange, 'card')} and " if self.exchange else ""
        stakes = f" The makers' points, made or set, are multiplied by {self.times}."
        return (
            f"Once trump is settled, the maker may go alone. Each partner then {gives}sits out."
            f"{stakes if self.times != 1 else ''}"
        )

    def offers(
        self, offers: tuple[Offer, ...], variant: Variant, contract: Contract, seat: int, /
    ) -> Iterable[Offer]:
        partners = set(_seats_of(variant, variant.team_of(seat))) - {seat}
        if seat != contract.maker or not partners or (contract.special and contract.special.alone):
            return offers
        return [*offers, Offer("alone", sit_out=partners, exchange=self.exchange, label="Go alone")]

    def points(
        self, points: tuple[int, ...], variant: Variant, outcome: Outcome, /
    ) -> Iterable[int]:
        times = self.times if outcome.contract.declared("alone") else 1
        return [n * times if team == outcome.makers else n for team, n in enumerate(points)]

    def _known_offers(self, largest_exchange: int, /) -> dict[str, int]:
        return dict.fromkeys(self.declarations, self.exchange)

    def _doubts(self, variant: Variant, /) -> Iterator[str]:
        if variant.players == variant.teams:
            yield "has no effect: there are no partners."
        if self.times < 1:
            yield f"makes going alone worthless with times = {self.times}. Give 1 or more."


class MayTakeFewer(HouseRule):
    """The maker of a bid with an exchange may declare a smaller one, such as "take 1".

    Attributes:
        fewest: The smallest exchange on offer. The largest is 3, or one less than the bid's.

    Examples:
        >>> club = Variant(house_rules=[MayTakeFewer(fewest=1)])
        >>> contract = Contract.parse(club, "Alone clubs", maker=0, declarations=[(0, "take 2")])
        >>> contract.declarations[0][1].exchange
        2
    """

    declarations = ("take 0", "take 1", "take 2", "take 3")

    fewest: int = 0

    def describe(self) -> str:
        least = f", but at least {self.fewest}" if self.fewest > 0 else ", or none"
        return f"Where a bid has an exchange, the maker may choose to take fewer cards{least}."

    def offers(
        self, offers: tuple[Offer, ...], variant: Variant, contract: Contract, seat: int, /
    ) -> Iterable[Offer]:
        has_chosen = any(map(contract.declared, self.declarations))
        if seat != contract.maker or not contract.special or has_chosen:
            return offers
        smaller = self._known_offers(contract.special.exchange)
        return [*offers, *(Offer(name, exchange=cards) for name, cards in smaller.items())]

    def _known_offers(self, largest_exchange: int, /) -> dict[str, int]:
        sizes = enumerate(self.declarations)
        return {name: cards for cards, name in sizes if self.fewest <= cards < largest_exchange}

    def _doubts(self, variant: Variant, /) -> Iterator[str]:
        if not any(self._known_offers(special.exchange) for special in variant.special_bids):
            yield f"has no effect: with fewest = {self.fewest}, no exchange can be made smaller."


class MustOpen(HouseRule):
    """The first player to speak may not pass.

    Examples:
        >>> Auction(Variant(house_rules=[MustOpen()]), dealer=3).is_legal("pass")
        False
    """

    def legal_calls(
        self, calls: tuple[Pass | Bid, ...], auction: Auction, /
    ) -> Iterable[Pass | Bid]:
        bids = [call for call in calls if isinstance(call, Bid)]
        return bids if bids and not auction.history else calls


class MustHoldTrump(HouseRule):
    """A player may bid or name a suit only while holding a card of that suit.

    It is the printed suit that counts, and the joker has none. If that would leave the player no
    action, it forbids nothing.

    Examples:
        >>> from bideuchre import Game
        >>> small = Variant(players=2, hand_size=2, special_bids=[], house_rules=[MustHoldTrump()])
        >>> game = Game(small, dealer=1).deal_cards(["JD AS", "AH KH"])
        >>> game.is_legal("1 spades"), game.is_legal("1 hearts")
        (True, False)
    """

    phases = ("auction", "trump")

    def legal_actions(self, actions: tuple[Action, ...], view: View, /) -> Iterable[Action]:
        held = {card.suit for card in view.hand if not card.is_joker}

        def is_allowed(action: Action) -> bool:
            trump = action.trump if isinstance(action, Bid | NameTrump) else None
            return trump is None or trump.suit is None or trump.suit in held

        return [action for action in actions if is_allowed(action)] or actions


class ScoreFloor(HouseRule):
    """A loss stops where the team's total reaches a floor.

    Attributes:
        lowest: The floor. A total that is already below it falls no further.

    Examples:
        >>> from bideuchre import ScoreSheet
        >>> club = Variant(house_rules=[ScoreFloor()])
        >>> ScoreSheet(club, (3, 0)).add(Contract.parse(club, "7 clubs", maker=0), (6, 6)).scores
        (0, 6)
    """

    reads_totals = True
    lowest: int = 0

    def describe(self) -> str:
        return f"A loss never takes a side's total below {self.lowest}."

    def points(
        self, points: tuple[int, ...], variant: Variant, outcome: Outcome, /
    ) -> Iterable[int]:
        most_to_lose = (max(total - self.lowest, 0) for total in outcome.scores_before)
        return [max(scored, -most) for scored, most in zip(points, most_to_lose, strict=True)]

    def _doubts(self, variant: Variant, /) -> Iterator[str]:
        if rules_with(variant, "points")[-1] is not self:
            yield "is followed by a rule for the points, which may break the floor. List it last."


def _seats_of(variant: Variant, team: int) -> list[int]:
    return [seat for seat in range(variant.players) if variant.team_of(seat) == team]
