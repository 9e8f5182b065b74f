"""Generating deals that reach a chosen bid and result, for the test kit and as test vectors.

With random moves the bidding runs to the top, and no big bid is ever made. So a `Recipe` picks the
bid to aim for, and may stack the cards so that the bid is made or is set.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, product
from random import Random
from typing import Any, NamedTuple

from attrs import evolve

from bideuchre.basics.values import to_json_data
from bideuchre.bidding.auction import Auction
from bideuchre.bidding.contract import Contract, contract_of
from bideuchre.bidding.ladder import Rung, ladder_of
from bideuchre.bidding.sequencer import AnswerOffers, after_the_auction
from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.shuffle import pick as by_seed
from bideuchre.cards.trump import Trump, sort_cards
from bideuchre.dealing.dealt import DealtCards
from bideuchre.dealing.deck import Deck
from bideuchre.engine.deal import Deal
from bideuchre.engine.table_rules import deal_options
from bideuchre.moves.actions import Action, Bid, CardAction, NameTrump, Pass, Phase
from bideuchre.moves.hooks import caches_answers
from bideuchre.moves.seats import partners_of
from bideuchre.problems import InvalidVariant
from bideuchre.variant.facts import has_offers, most_calls
from bideuchre.variant.variant import Variant, without_views

# Far more than the longest deal has, so that only a faulty engine runs into it.
MOST_ACTIONS = 2000
_FAIRLY, _FOR_THE_MAKER, _AGAINST_THE_MAKER = range(3)


class Recipe(NamedTuple):
    """All that is drawn for a deal. It is small and of fixed size, so it shrinks well."""

    goal: Rung | None
    wait: int  # Calls before the goal is bid: passes, or low bids.
    trump: int
    stacked: int  # 1: for the maker, so that any bid is made. 2: against, so that any is set.
    seed: int


class Script(NamedTuple):
    cards: DealtCards
    calls: tuple[Action, ...]
    choose: Callable[[Deal], Action]


@caches_answers(64)
def goals(variant: Variant, phase: Phase | None) -> list[Rung | None]:
    """The bids worth aiming at to pass through a phase. None is for nobody to bid."""
    rungs = ladder_of(variant).rungs
    if phase is None or phase in (Phase.DEAL, Phase.AUCTION, Phase.OVER):
        return [None, *rungs]

    return [rung for rung in rungs if phase is Phase.PLAY or phase in _phases_after(variant, rung)]


def _phases_after(variant: Variant, rung: Rung) -> set[Phase]:
    """The phases before the play that a bid leads to, with offers always or never declined."""
    phases = set()
    for trump, place in product(rung.trumps, (0, 1, -1)) if has_offers(variant) else [(None, 0)]:
        now = after_the_auction(variant, contract_of(variant, 0, rung.bid(trump)))
        while step := now.step:
            phases.add(step.phase)
            is_offer = isinstance(step, AnswerOffers)
            now = now.after(step.legal_actions(packed.EMPTY)[place] if is_offer else None)
    return phases


def script(recipe: Recipe, variant: Variant, dealer: int) -> Script:
    auction = Auction(without_views(variant), dealer=dealer)
    (calls, contract), seed = _bid_towards(recipe, auction), recipe.seed
    deck = Deck(variant).shuffled(seed=seed) if seed else Deck(variant)
    if contract and recipe.stacked:
        favoured = (contract.maker + recipe.stacked - 1) % variant.players
        return Script(_stacked(deck, contract, favoured), calls, partial(_best_first, seed=seed))
    return Script(deck.deal(dealer=dealer), calls, partial(_by_chance, seed=seed))


def _bid_towards(recipe: Recipe, auction: Auction) -> tuple[tuple[Action, ...], Contract | None]:
    """The calls of an auction that aims at the recipe's goal, and the contract that they give."""
    ladder, goal, calls = ladder_of(auction.variant), recipe.goal, list[Action]()
    aim = goal.height if goal else 0
    # A bid that is reached in steps may need every call, and no number bid is one of the steps.
    is_in_steps = goal and goal.special and goal.special.over_previous
    wait = 0 if is_in_steps else recipe.wait
    while legal := auction.legal_actions():
        bids: dict[int, list[Pass | Bid]] = {}
        for bid in legal:
            rung = ladder.rung_of(bid) if isinstance(bid, Bid) else None
            if rung and rung.height <= aim and (rung.special or not is_in_steps):
                bids.setdefault(rung.height, []).append(bid)
        turn, standing = len(auction.history), auction.standing_bid
        is_bold = recipe.seed >> turn % 16 & 1
        # A goal that has been bid is sometimes taken over, by a better trump or by the dealer.
        is_reached = standing is not None and ladder.rung_of(standing[1]) == goal
        if (
            not bids
            or (is_reached and not is_bold)
            or (turn < wait and not (len(bids) > 1 and is_bold))
        ):
            call = legal[0]  # A pass, unless the dealer is stuck.
        elif turn < wait:
            # Half of the bids on the way are the least raise, and the others may jump.
            heights = [min(bids)] * len(bids) + sorted(bids)[:-1]
            height = by_seed(str(recipe.seed), f"height {turn}", heights)
            call = by_seed(str(recipe.seed), f"trump {turn}", bids[height])
        else:
            trumps = bids[max(bids)]
            call = trumps[recipe.trump % len(trumps)]
        calls.append(call)
        try:
            auction = auction.apply(call)
        except InvalidVariant:  # A faulty house rule will raise again in the deal, to be reported.
            break
    return tuple(calls), auction.contract


def _stacked(deck: Deck, contract: Contract, favoured: int) -> DealtCards:
    """Deal the best cards to one seat, and the next best to the kitty and that seat's partners."""
    variant, trump = deck.variant, contract.trump or Trump.SPADES
    cards = iter(sort_cards(deck, trump))

    def take(count: int) -> tuple[Card, ...]:
        return tuple(next(cards) for _ in range(count))

    hands = {favoured: take(variant.hand_size)}
    kitty = take(variant.kitty_size)
    for seat in (*partners_of(variant, favoured), *range(variant.players)):
        hands[seat] = hands.get(seat) or take(variant.hand_size)
    return DealtCards(tuple(hands[seat] for seat in range(variant.players)), kitty)


def _best_first(deal: Deal, seed: int) -> Action:
    """Keep the trump that the cards were stacked for, discard the worst, and part with the best."""
    legal, trump = deal.legal_actions(), (deal.contract and deal.contract.trump) or Trump.SPADES
    if deal.phase is Phase.DECLARE:
        return _by_chance(deal, seed)
    if not (by_card := {action.card: action for action in legal if isinstance(action, CardAction)}):
        return NameTrump(trump) if NameTrump(trump) in legal else legal[0]
    return by_card[sort_cards(list(by_card), trump)[-1 if deal.phase is Phase.DISCARD else 0]]


def _by_chance(deal: Deal, seed: int) -> Action:
    legal = deal.legal_actions()
    moment = f"{sum(deal.tricks_won)} {deal.to_act}"
    if deal.phase is Phase.DECLARE:  # A seat may be asked several times.
        moment += f" {len(deal.history)}"
    return by_seed(str(seed), moment, legal) if seed else legal[0]


def follow(script: Script, deal: Deal) -> Iterator[Deal]:
    """The deal as dealt, and after each action."""
    for _ in range(MOST_ACTIONS):
        yield deal
        if not deal.legal_actions():
            return
        deal = deal.apply(next_action(script, deal))


def next_action(script: Script, deal: Deal) -> Action:
    if deal.phase is Phase.AUCTION and (made := len(deal.history)) < len(script.calls):
        return _nearest_call(script.calls[made], deal)
    return script.choose(deal)


def _nearest_call(planned: Action, deal: Deal) -> Action:
    """The calls were planned without the cards, so a rule that sees those may forbid one."""
    if planned in (legal := deal.legal_actions()):
        return planned
    in_other_trumps = (evolve(planned, trump=t) for t in Trump) if isinstance(planned, Bid) else ()
    return next((call for call in in_other_trumps if call in legal), legal[0])


def vectors(variant: Variant, seed: str) -> Iterator[dict[str, Any]]:
    """An endless run of records as data, each of one deal."""
    chance = Random(seed)
    for goals, stacked in cycle(_schedule(variant)):
        recipe = Recipe(
            goal=chance.choice(goals),
            wait=chance.randrange(most_calls(variant) or variant.players),
            trump=chance.randrange(len(Trump)),
            stacked=stacked,
            seed=chance.randrange(1, 2**63),
        )
        dealer = chance.randrange(variant.players)
        planned = script(recipe, variant, dealer)
        deal = Deal(variant, *planned.cards, dealer=dealer, **deal_options(variant))
        states = list(follow(planned, deal))
        yield {"variant": variant.to_dict(), "deals": [_as_data(states)]}


def _schedule(variant: Variant) -> list[tuple[list[Rung | None], int]]:
    """For each deal of one round, the bids that it may aim at and how its cards are stacked."""
    rungs = ladder_of(variant).rungs
    numbers: list[Rung | None] = [rung for rung in rungs if not rung.special]
    specials: list[list[Rung | None]] = [[rung] for rung in rungs if rung.special]
    schedule: list[tuple[list[Rung | None], int]] = []
    for goals in filter(None, [numbers, *specials]):
        # Fair deals come most often, since stacked hands seldom have to discard or to overtrump.
        schedule += [(numbers or goals, _FAIRLY), (goals, _FOR_THE_MAKER)]
        schedule += [(goals, _FAIRLY), (goals, _AGAINST_THE_MAKER), (numbers or goals, _FAIRLY)]
    return [*schedule, ([None], _FAIRLY)]


def _as_data(states: list[Deal]) -> dict[str, Any]:
    deal = states[-1]
    actions = [
        {"seat": seat, "action": str(action), "legal": list(map(str, before.legal_actions()))}
        for before, (seat, action) in zip(states, deal.history, strict=False)
    ]
    return {
        "dealer": deal.dealer,
        "hands": to_json_data(deal.dealt),
        "kitty": to_json_data(deal.kitty),
        "actions": actions,
        "took": to_json_data(deal.tricks_won),
        "points": to_json_data(deal.points),
    }
