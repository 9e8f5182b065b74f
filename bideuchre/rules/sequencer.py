"""`Sequencer`: the one place that knows the order of a deal, from the auction to the first lead.

It is a state machine that needs no hidden card. `Preparation` runs it with every hand, a view with
one hand, and the referee with whatever a record gives.

The order is a list of *stages*. Each stage is turned into steps only when its time comes, so its
steps can depend on what was decided before.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias, assert_never

from attrs import evolve, frozen

from bideuchre.problems import Problem
from bideuchre.rules.actions import Action, CardAction, NameTrump, Phase
from bideuchre.rules.contract import Contract, as_won, trump_problem, trumps_for
from bideuchre.rules.seats import partners_of
from bideuchre.rules.steps import (
    CardChoice,
    CardStep,
    ChooseTrump,
    Decision,
    DiscardCard,
    GiveCard,
    PickUp,
    Step,
)
from bideuchre.variant.choices import ExchangeOrder
from bideuchre.variant.facts import auction_asks_for_trump, kitty_asks_for_trump
from bideuchre.variant.variant import Variant

_Stage: TypeAlias = Callable[["Sequencer"], Sequence["Step | _Stage"]]


@frozen(eq=False)
class Sequencer:
    """One moment before the play. It is immutable, and many deals share each one.

    Attributes:
        contract: The contract as it stands.
        done: The steps that have been taken, with any picking up of cards that followed them.
        step: The step that the deal is waiting for. None when it is time for the first lead.
    """

    variant: Variant
    contract: Contract
    done: tuple[Step, ...] = ()
    step: Decision | None = None
    _plan: tuple[Step | _Stage, ...] = ()  # What comes after `step`.

    def after(self, action: Action | None) -> Sequencer:
        """The moment after a legal action. None stands for one that is hidden or is not written.

        Trump then stays as it is.
        """
        return _after(self, None if isinstance(action, CardAction) else action)

    def objection(self, action: Action, names: tuple[str, ...]) -> Problem | None:
        """Why an action of the right phase is refused, as far as that needs no hand to tell."""
        match self.step:
            case ChooseTrump():
                assert isinstance(action, NameTrump)
                return trump_problem(self.variant, self.contract, action.trump, names)
            case DiscardCard() | GiveCard() | None:
                return None
            case _:
                assert_never(self.step)

    @property
    def card_counts(self) -> tuple[int, ...]:
        return card_counts_after(self.variant, self.done)

    def cards_to_move(self, seat: int | None) -> int:
        """How many cards in a row the seat is now asked to discard or give."""
        count, now, kind = 0, self, type(self.step)
        while isinstance(now.step, CardChoice) and (type(now.step), now.step.seat) == (kind, seat):
            count, now = count + 1, now.after(None)
        return count

    def steps_to_the_end(self) -> tuple[Step, ...]:
        """The steps done and those to come, if nobody changes the contract."""
        now = self
        while now.step:
            now = now.after(None)
        return now.done


@lru_cache(maxsize=512)
def after_the_auction(variant: Variant, contract: Contract) -> Sequencer:
    """The first moment after the auction."""
    plan = (_trump_and_kitty, _discards_and_exchange)
    return _at_next_decision(Sequencer(variant, as_won(variant, contract), plan=plan))


def has_step(variant: Variant, contract: Contract, phase: Phase) -> bool:
    """Whether a deal with this contract passes through the phase, if nobody changes it."""
    steps = after_the_auction(variant, contract).steps_to_the_end()
    return any(step.phase is phase for step in steps if not isinstance(step, PickUp))


def card_counts_after(variant: Variant, steps: Sequence[Step]) -> tuple[int, ...]:
    """How many cards each seat holds after these steps."""
    moves = [step for step in steps if isinstance(step, CardStep)]
    return tuple(
        variant.hand_size + sum(step.direction(seat) * step.count for step in moves)
        for seat in range(variant.players)
    )


@lru_cache(maxsize=4096)
def _after(now: Sequencer, action: Action | None) -> Sequencer:
    contract = now.contract
    assert now.step
    match now.step:
        case ChooseTrump():
            if isinstance(action, NameTrump):
                contract = evolve(contract, trump=action.trump)
        case DiscardCard() | GiveCard():
            pass
        case _:
            assert_never(now.step)
    return _at_next_decision(evolve(now, contract=contract, done=(*now.done, now.step), step=None))


def _at_next_decision(now: Sequencer) -> Sequencer:
    """Follow the plan until a step needs an action, or there is none left."""
    while now._plan:  # noqa: SLF001
        first, *rest = now._plan  # noqa: SLF001
        if isinstance(first, Decision):
            return evolve(now, step=first, plan=tuple(rest))
        if isinstance(first, PickUp):
            now = evolve(now, done=(*now.done, first), plan=tuple(rest))
        else:
            now = evolve(now, plan=(*first(now), *rest))
    return evolve(now, contract=evolve(now.contract, is_final=True))


def _trump_and_kitty(now: Sequencer) -> list[Step]:
    variant, contract, steps = now.variant, now.contract, list[Step]()
    choose_trump = ChooseTrump(contract.maker, trumps_for(variant, contract))
    if auction_asks_for_trump(variant, special=bool(contract.special)):
        steps.append(choose_trump)
    if variant.kitty_size:
        steps.append(PickUp(contract.maker, variant.kitty_size, in_exchange=False))
    if kitty_asks_for_trump(variant):
        steps.append(choose_trump)
    return steps


def _discards_and_exchange(now: Sequencer) -> list[CardStep]:
    variant, contract = now.variant, now.contract
    cards = contract.special.exchange if contract.special else 0
    return card_steps(variant, contract.maker, cards, contract.sitting_out(variant))


def card_steps(
    variant: Variant, maker: int, exchange: int, sitting_out: Sequence[int]
) -> list[CardStep]:
    """The discards for the kitty, and an exchange of so many cards with each partner."""
    partners, order = partners_of(variant, maker), variant.exchange_order
    gifts: list[CardStep] = [GiveCard(seat, maker) for seat in partners for _ in range(exchange)]
    for_the_kitty: list[CardStep] = [DiscardCard(maker, in_exchange=False)] * variant.kitty_size
    if not gifts:
        return for_the_kitty
    discard = DiscardCard(maker, in_exchange=True)
    discards, pick_up = [discard] * len(gifts), PickUp(partners[0], len(gifts), in_exchange=True)
    if_still_playing = [] if pick_up.seat in sitting_out else [pick_up]
    match order:
        case ExchangeOrder.BLIND:
            return [*for_the_kitty, *discards, *gifts, *if_still_playing]
        case ExchangeOrder.RECEIVE_FIRST:
            return [*for_the_kitty, *gifts, *discards, *if_still_playing]
        case ExchangeOrder.GIVE_FIRST:
            return [*for_the_kitty, *discards, pick_up, *gifts]
        case ExchangeOrder.WITH_KITTY:
            return [*gifts, *discards, *[discard] * variant.kitty_size]
        case _:
            assert_never(order)
