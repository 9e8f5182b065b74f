"""Hand evaluation: the tricks that a hand should take as the maker, and its chance of a sweep.

A *sweep* is taking every trick. A *holding* is the cards of one suit in a hand. The same holdings
come up again and again, so each is evaluated once and cached. Each unseen card is taken to lie with
a given other seat with the same chance, which is called the *share*.

The four holdings are summed into a few features. A linear regression turns the features into
tricks, and a logistic regression turns them into the chance of a sweep. Both are fitted by
`benchmarks/fit_bot.py`, to deals that `HeuristicBot` plays out.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import comb, exp, log
from operator import add, mul
from typing import NamedTuple

from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import Trump, sort_cards
from bideuchre.rulings.checking import takes_the_rest
from bideuchre.variant.facts import deck_of, kitty_asks_for_trump, partners_each
from bideuchre.variant.variant import Variant

# Each of our higher cards removes this many threats when it is led: itself, and a little more.
_DRAWN_BY_A_LEAD = 1.5
_NEARLY_CERTAIN = 0.95  # The cap on the chance that the opponents hold a given unseen card.


class Place(NamedTuple):
    """Where a card stands under a trump: its suit, and how many cards of that suit beat it."""

    suit: Suit
    beaten_by: int


class Holding(NamedTuple):
    """What the cards of one suit are worth. A *risk* is minus the log of a chance of success.

    Attributes:
        length: How many cards it has.
        unseen: How many cards of the suit it does not have.
        top: The chance that its best card wins a trick.
        winners: The expected number of its cards that win.
        early_winners: The same, counting only the rounds in which the opponents can still follow.
        sure_winners: If the suit is trump, the tricks that it takes wherever the other cards lie.
        risks: For each card from the top, what it adds to the risk that the suit does not run.
        risk_outlasted: The risk that an opponent has more cards in the suit.
        top_cards_out: How many unseen cards would beat all of ours, if an opponent led them.
    """

    length: int
    unseen: int
    top: float
    winners: float
    early_winners: float
    sure_winners: int
    risks: tuple[float, ...]
    risk_outlasted: float
    top_cards_out: int


class Evaluator:
    """Evaluates the holdings of hands of one size, under one trump. Get one from `evaluator`."""

    def __init__(self, variant: Variant, trump: Trump, hand_size: int) -> None:
        self._place, self._whole = places(variant, trump), whole_suits(variant, trump)
        self.opponents = variant.players - partners_each(variant) - 1
        self.share = variant.hand_size / max(variant.deck_size - hand_size, 1)

    def holdings(self, hand: Iterable[Card]) -> dict[Suit, Holding]:
        """The holding in every suit, even a void."""
        held: dict[Suit, list[int]] = {suit: [] for suit in self._whole}
        for suit, beaten_by in sorted(map(self._place.__getitem__, hand)):
            held[suit].append(beaten_by)
        return {suit: _holding(self, suit, *own) for suit, own in held.items()}

    def evaluate(self, suit: Suit, own: Sequence[int]) -> Holding:
        """Our cards are given best first, each as the number of cards that beat it."""
        out = [*self._whole[suit]]
        for card in own:
            out.remove(card)
        # A card wins if no opponent holds any of the better cards that are left once our own
        # higher cards have been led.
        harmless = 1 - min(self.opponents * self.share, _NEARLY_CERTAIN)
        chances = [
            harmless ** max(card - ahead * _DRAWN_BY_A_LEAD, 0) for ahead, card in enumerate(own)
        ]
        rounds = len(out) * self.share
        # Of our best few cards, each one that loses uses up an unseen card that is as good.
        sure = (at + 1 - sum(other <= card for other in out) for at, card in enumerate(own))
        return Holding(
            length=len(own),
            unseen=len(out),
            top=chances[0] if own else 0,
            winners=sum(chances),
            early_winners=sum(chance * clamp(rounds - at) for at, chance in enumerate(chances)),
            sure_winners=max([0, *sure]),
            risks=self._risks(own, out),
            risk_outlasted=self._risk(self._chance_of_at_least(len(own) + 1, len(out))),
            top_cards_out=out.count(0) if not own or own[0] or 0 in out else 0,
        )

    def _risks(self, own: Sequence[int], out: Sequence[int]) -> tuple[float, ...]:
        """An unseen card stops the suit if an opponent holds it with enough guards.

        It needs one guard to follow with for each of our cards that it cannot beat. Its risk is
        charged to the first of our cards that it can beat.
        """
        risks = [0.0] * len(own)
        for threat in out:
            guards = sum(card <= threat for card in own)  # Of two equal cards, the one led wins.
            if guards < len(own):
                is_guarded = self._chance_of_at_least(guards, len(out) - 1)
                risks[guards] += self._risk(self.share * is_guarded)
        return tuple(risks)

    def _chance_of_at_least(self, count: int, cards: int) -> float:
        """The binomial chance that one other seat holds at least `count` of these unseen cards."""
        share = self.share
        counts = range(count, cards + 1)
        return sum(comb(cards, n) * share**n * (1 - share) ** (cards - n) for n in counts)

    def _risk(self, chance_for_each_opponent: float) -> float:
        return -log(1 - min(self.opponents * chance_for_each_opponent, _NEARLY_CERTAIN))


evaluator = lru_cache(maxsize=128)(Evaluator)


@lru_cache(maxsize=2**14)
def _holding(evaluator: Evaluator, suit: Suit, *own: int) -> Holding:
    return evaluator.evaluate(suit, own)


@lru_cache(maxsize=256)
def places(variant: Variant, trump: Trump) -> Mapping[Card, Place]:
    better: Counter[Suit] = Counter()
    found: dict[Card, Place] = {}
    for card in sort_cards(deck_of(variant), trump):
        suit = trump.suit_of(card)
        found.setdefault(card, Place(suit, better[suit]))
        better[suit] += 1
    return found


@lru_cache(maxsize=256)
def whole_suits(variant: Variant, trump: Trump) -> Mapping[Suit, tuple[int, ...]]:
    """The cards of each suit, best first, each as the number of cards that beat it."""
    deck = sorted(map(places(variant, trump).__getitem__, deck_of(variant)))
    return {suit: tuple(card.beaten_by for card in deck if card.suit is suit) for suit in Suit}


def clamp(share: float) -> float:
    return min(max(share, 0), 1)


class Setting(NamedTuple):
    """The circumstances in which the maker would play the hand.

    Attributes:
        has_partner: Whether a partner plays too.
        leads: Whether the maker leads to the first trick.
        gifts: The cards that partners will give.
        kitty: The cards that are still to come from the kitty.
    """

    has_partner: bool
    leads: bool = True
    gifts: int = 0
    kitty: int = 0

    @property
    def help(self) -> str:
        """What the maker gets from its side: "partner", "gifts" or "nothing"."""
        return "partner" if self.has_partner else "gifts" if self.gifts else "nothing"


class TrickFeatures(NamedTuple):
    """What predicts the makers' tricks. The weights have the same shape.

    Attributes:
        fair_share: The tricks of the deal, divided by the number of teams.
        trump_winners: The expected winners among the trumps.
        extra_length: Trumps beyond the average length. With no trump suit, the extra length of each
            suit, times the chance that its top card wins.
        early_winners: The expected winners in other suits, while the opponents can still follow.
        late_winners: The other side winners, as far as there are spare trumps to protect them.
        cards_to_come: Cards that the maker will get from the kitty or a partner.
        winners_waiting: The side winners, times the chance that another seat leads and wins the
            first trick.
    """

    fair_share: float
    trump_winners: float
    extra_length: float
    early_winners: float
    late_winners: float
    cards_to_come: float
    winners_waiting: float


class SweepFeatures(NamedTuple):
    """What predicts a sweep. A *risk* is minus the log of a chance of success.

    Attributes:
        intercept: Always 1.
        log_total_risk: The log of all the risks together. It tells a few losers from none at all.
        trump_risk: The risk that the trumps do not run from the top.
        side_risk: The same for the side cards that the maker will keep after any exchange.
        risk_outlasted: The risk that an opponent has more trumps than the maker.
        lead_risk: The risk that another seat leads and wins the first trick.
        gifts: The cards that partners will give.
        kitty: The cards of the kitty.
        kitty_relief: If there is a kitty, how far the side risk would fall with one more discard.
    """

    intercept: float
    log_total_risk: float
    trump_risk: float
    side_risk: float
    risk_outlasted: float
    lead_risk: float
    gifts: float
    kitty: float
    kitty_relief: float


# The key is whether there is a trump suit, and `help_with_tricks`.
TRICK_WEIGHTS = {
    (True, "partner"): TrickFeatures(0.77, 0.39, 0.51, 0.41, 0.86, 0.26, -0.15),
    (True, "gifts"): TrickFeatures(0.62, 0.38, 0.65, 0.5, 0.74, 0.32, -0.03),
    (True, "nothing"): TrickFeatures(0.23, 0.41, 0.85, 0.69, 0.75, 0.39, -0.06),
    (True, "no partners"): TrickFeatures(0.46, 0.4, 0.7, 0.61, 0.8, 0.47, -0.03),
    (False, "partner"): TrickFeatures(0.73, 0.0, -0.1, 0.55, 0.0, 0.16, -0.09),
    (False, "gifts"): TrickFeatures(0.48, 0.0, -0.04, 0.7, 0.0, 0.22, -0.12),
    (False, "nothing"): TrickFeatures(0.07, 0.0, 0.22, 0.83, 0.0, 0.16, -0.09),
    (False, "no partners"): TrickFeatures(0.31, 0.0, -0.24, 0.85, 0.0, 0.33, -0.25),
}
# These give log odds. The key is whether there is a trump suit, and `Setting.help`.
SWEEP_WEIGHTS = {
    (True, "partner"): SweepFeatures(0.45, -0.88, -0.39, -0.06, -1.62, -0.59, 0.0, 0.1, 0.13),
    (True, "nothing"): SweepFeatures(0.59, -0.71, -0.75, -0.36, -1.73, -0.57, 0.0, 0.2, 0.52),
    (True, "gifts"): SweepFeatures(0.76, -1.19, -0.37, -0.3, -0.49, 0.0, 0.1, 0.11, 0.53),
    (False, "partner"): SweepFeatures(-0.09, -1.54, 0.0, 0.04, 0.0, -0.43, 0.0, -0.02, 0.27),
    (False, "nothing"): SweepFeatures(0.54, -0.77, 0.0, -0.49, 0.0, -0.95, 0.0, 0.07, 0.66),
    (False, "gifts"): SweepFeatures(0.56, -1.06, 0.0, -0.26, 0.0, -0.65, -0.4, 0.0, 0.74),
}
# The weights are fitted with trump fixed. A maker who may change trump after seeing the kitty takes
# more tricks: this number, times the size of the kitty, divided by the size of a hand. It is not
# added where there are partners, because there it made the bots overbid and be set too often.
_TRUMP_CHANGE = 0.8
_TRUMPS_TO_PROTECT_ALL = 3  # With this many spare trumps, every late winner counts in full.
_SWEEP_WITH_NO_TRUMPS = 0.02  # The cap on the chance of a sweep by a hand that holds no trump.
# What goes into `log_total_risk`, besides the risks of the cards in the hand.
_BASE_RISK, _RISK_PER_GIFT = 0.05, 0.2
_LEAST_CHANCE = 0.001  # This keeps a risk finite.


class HandStrength:
    """One hand, evaluated for one trump."""

    def __init__(self, variant: Variant, hand: tuple[Card, ...], trump: Trump) -> None:
        self._variant, self._hand, self._trump = variant, hand, trump
        self._evaluator = evaluator(variant, trump, len(hand))
        holdings = self._evaluator.holdings(hand)
        self._trumps = holdings.pop(trump.suit) if trump.suit else None
        self._side = [*holdings.values()]
        self._features = self._features_on_lead()
        self.size = variant.hand_size
        self.sure_tricks = self._trumps.sure_winners if self._trumps else 0

    def tricks(self, setting: Setting) -> float:
        """How many tricks the team can expect as makers."""
        weights = TRICK_WEIGHTS[self._trumps is not None, self.help_with_tricks(setting)]
        tricks = float(sum(map(mul, weights, self.trick_features(setting))))
        variant = self._variant
        if setting.kitty and kitty_asks_for_trump(variant) and not partners_each(variant):
            tricks += _TRUMP_CHANGE * setting.kitty / variant.hand_size
        return tricks

    def help_with_tricks(self, setting: Setting) -> str:
        """A maker who is alone meets one team, but one with no partners meets several."""
        return setting.help if partners_each(self._variant) else "no partners"

    def trick_features(self, setting: Setting) -> tuple[float, ...]:
        """The features, in the order of `TrickFeatures`."""
        waiting = 0.0
        if not setting.leads:
            waiting = (1 - self._chance_to_win_the_lead()) * sum(s.winners for s in self._side)
        return (*self._features, setting.gifts + setting.kitty, waiting)

    def _features_on_lead(self) -> tuple[float, ...]:
        size, trumps = self._variant.hand_size, self._trumps
        fair, average_length = size / self._variant.teams, size / len(Suit)
        winners = early = length = 0.0
        for suit in self._side:
            winners, early = winners + suit.winners, early + suit.early_winners
            if suit.length > average_length:
                length += (suit.length - average_length) * suit.top
        if not trumps:
            return fair, 0, length, winners, 0
        spare_trumps = trumps.length - trumps.unseen * self._evaluator.share
        late = (winners - early) * clamp(spare_trumps / _TRUMPS_TO_PROTECT_ALL)
        return fair, trumps.winners, trumps.length - average_length, early, late

    def _chance_to_win_the_lead(self) -> float:
        """The chance that the maker wins the first trick, when another seat leads to it.

        The leader is taken to cash a top card if it has one, and otherwise to lead any card.
        """
        can_ruff = bool(self._trumps and self._trumps.length)
        exposed = [suit for suit in self._side if suit.length or not can_ruff]
        top_cards = sum(suit.top_cards_out for suit in exposed)
        losing_leads = sum(suit.unseen * (1 - suit.top) for suit in exposed)
        unseen = max(self._variant.deck_size - len(self._hand), 1)
        return (1 - self._evaluator.share) ** top_cards * (1 - losing_leads / unseen)

    def chance_of_sweep(self, setting: Setting) -> float:
        trumps, features = self._trumps, self.sweep_features(setting)
        # An exchange can spoil a perfect hand, since the gifts may be worse than the discards.
        if not setting.gifts and self._is_sure_to_sweep(setting, features):
            return 1.0
        weights = SWEEP_WEIGHTS[trumps is not None, setting.help]
        chance = 1 / (1 + exp(-max(sum(map(mul, weights, features)), -50)))
        if not trumps:
            return chance
        # We cannot take every trick if an opponent holds a higher trump, so cap the chance at that
        # of holding the highest.
        return min(chance, trumps.top or _SWEEP_WITH_NO_TRUMPS)

    def sweep_features(self, setting: Setting) -> SweepFeatures:
        trumps, gifts, kitty = self._trumps, setting.gifts, setting.kitty
        discards = len(self._hand) + gifts - self._variant.hand_size
        side_risk = self._side_risk(discards)
        relief = side_risk - self._side_risk(discards + 1) if kitty else 0
        trump_risk, outlasted = (sum(trumps.risks), trumps.risk_outlasted) if trumps else (0, 0)
        lead_risk = 0 if setting.leads else -log(max(self._chance_to_win_the_lead(), _LEAST_CHANCE))
        total = trump_risk + side_risk + outlasted + lead_risk + _BASE_RISK + _RISK_PER_GIFT * gifts
        return SweepFeatures(
            1, log(total), trump_risk, side_risk, outlasted, lead_risk, gifts, kitty, relief
        )

    def _side_risk(self, discards: int) -> float:
        """The least risk that discarding can leave. Each suit is discarded from the bottom up."""
        if discards <= 0:
            return sum([sum(suit.risks) for suit in self._side])
        # This is a small knapsack problem: `least[n]` is the risk so far if n cards have gone.
        least = [0.0] * (discards + 1)
        for suit in self._side:
            if any(suit.risks):
                left = [sum(suit.risks[: suit.length - n]) for n in range(suit.length + 1)]
                least = [min(map(add, least[n::-1], left)) for n in range(discards + 1)]
        return least[-1]

    def _is_sure_to_sweep(self, setting: Setting, features: SweepFeatures) -> bool:
        """Whether the hand takes every trick, whatever the others hold."""
        if self.sure_tricks >= self._variant.hand_size:
            return True
        if not setting.leads or features.trump_risk or features.side_risk:
            return False
        unseen = Counter(deck_of(self._variant)) - Counter(self._hand)
        return takes_the_rest(self._trump, self._hand, [*unseen.elements()])


def ordinary_setting(variant: Variant, kitty: int = 0) -> Setting:
    """The setting of an ordinary contract, in which the maker leads."""
    return Setting(has_partner=partners_each(variant) > 0, kitty=kitty)
