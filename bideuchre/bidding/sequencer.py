"""The steps from the auction to the first lead, and `Sequencer`, which alone knows their order.

Each step knows who acts, what is legal, which cards it moves and who sees them. None holds a card.
The kitty starts a face-down pile. Discards join that pile, and cards are picked up from its top.

The sequencer is a state machine that needs no hidden card. `Preparation` runs it with every hand, a
view with one hand, and the referee with whatever a record gives. Its order is a list of *stages*.
A stage is turned into steps only when its time comes, so they can depend on what was decided.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias, TypeVar, assert_never

from attrs import evolve, frozen

from bideuchre.bidding import terms
from bideuchre.bidding.terms import Offer, offers_to
from bideuchre.cards import packed
from bideuchre.cards.packed import EMPTY, Hand
from bideuchre.cards.trump import Trump
from bideuchre.moves.actions import (
    Action,
    Answer,
    CardAction,
    Declare,
    Decline,
    Discard,
    Give,
    NameTrump,
    Phase,
)
from bideuchre.moves.hooks import caches_answers
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import clockwise_from, partners_of
from bideuchre.problems import Problem
from bideuchre.variant.choices import ExchangeOrder
from bideuchre.variant.facts import auction_asks_for_trump, has_offers, kitty_asks_for_trump
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.bidding.contract import Contract

# A card, or whatever stands for one, such as None for a card that is not known.
C = TypeVar("C")
Some: TypeAlias = tuple[C, ...]
# A field of a view that lists cards which came to the seat or left it.
Pile: TypeAlias = Literal["kitty", "discarded", "given", "received"]

_discards, _gifts = packed.one_for_each_card(Discard), packed.one_for_each_card(Give)
_Stage: TypeAlias = Callable[["Sequencer"], Sequence["Step | _Stage"]]


@frozen
class ChooseTrump:
    """The maker names one of these trumps."""

    phase: ClassVar[Phase] = Phase.TRUMP
    seat: int
    trumps: tuple[Trump, ...]

    def legal_actions(self, hand: Hand) -> tuple[NameTrump, ...]:
        return tuple(map(NameTrump, self.trumps))


@frozen
class AnswerOffers:
    """A seat makes one of these declarations, or declines them all."""

    phase: ClassVar[Phase] = Phase.DECLARE
    seat: int
    offers: tuple[Offer, ...]

    def legal_actions(self, hand: Hand) -> tuple[Answer, ...]:
        return Decline(), *(Declare(offer.name) for offer in self.offers)

    def offer_taken_by(self, action: Action | None) -> Offer | None:
        name = action.name if isinstance(action, Declare) else None
        return next((offer for offer in self.offers if offer.name == name), None)


class _MovesCards:
    __slots__ = ()

    @abstractmethod
    def directions(self) -> tuple[tuple[int, int], ...]:
        """Each seat whose hand changes, with 1 if it gets the cards or -1 if it parts with them."""

    def direction(self, seat: int | None) -> int:
        return next((sign for other, sign in self.directions() if other == seat), 0)


@frozen
class PickUp(_MovesCards):
    """A seat takes the kitty, or in an exchange the maker's discards. This needs no action."""

    seat: int
    count: int
    in_exchange: bool

    def move(self, chosen: Some[C], face_down: Some[C]) -> tuple[Some[C], Some[C]]:
        """The cards that move, given any that were chosen, and those that then lie face down."""
        return face_down[-self.count :], face_down[: -self.count]

    def directions(self) -> tuple[tuple[int, int], ...]:
        return ((self.seat, 1),)

    def pile_of(self, viewer: int | None) -> Pile | None:
        """Where the viewer's view shows the cards. None if they are hidden from it."""
        if viewer != self.seat:
            return None
        return "received" if self.in_exchange else "kitty"


@frozen
class DiscardCard(_MovesCards):
    """The maker lays one card face down."""

    phase: ClassVar[Phase] = Phase.DISCARD
    action: ClassVar[type[Discard]] = Discard
    count: ClassVar[int] = 1
    seat: int
    in_exchange: bool

    def legal_actions(self, hand: Hand) -> tuple[Discard, ...]:
        return _discards(hand)

    def move(self, chosen: Some[C], face_down: Some[C]) -> tuple[Some[C], Some[C]]:
        return chosen, face_down + chosen

    def directions(self) -> tuple[tuple[int, int], ...]:
        return ((self.seat, -1),)

    def pile_of(self, viewer: int | None) -> Pile | None:
        return "discarded" if viewer == self.seat else None


@frozen
class GiveCard(_MovesCards):
    """A partner gives one card to the maker."""

    phase: ClassVar[Phase] = Phase.GIVE
    action: ClassVar[type[Give]] = Give
    count: ClassVar[int] = 1
    in_exchange: ClassVar[bool] = True
    seat: int
    to: int

    def legal_actions(self, hand: Hand) -> tuple[Give, ...]:
        return _gifts(hand)

    def move(self, chosen: Some[C], face_down: Some[C]) -> tuple[Some[C], Some[C]]:
        return chosen, face_down

    def directions(self) -> tuple[tuple[int, int], ...]:
        return (self.seat, -1), (self.to, 1)

    def pile_of(self, viewer: int | None) -> Pile | None:
        if viewer == self.seat:
            return "given"
        return "received" if viewer == self.to else None


CardChoice: TypeAlias = DiscardCard | GiveCard
CardStep: TypeAlias = PickUp | CardChoice
# The steps that wait for an action.
Decision: TypeAlias = ChooseTrump | AnswerOffers | CardChoice
Step: TypeAlias = Decision | PickUp


@frozen(eq=False)
class Sequencer:
    """One moment before the play. It is immutable, and many deals share each one.

    Attributes:
        contract: The contract as it stands.
        done: The steps that have been taken, with any picking up of cards that followed them.
        step: The step that the deal is waiting for. None when it is time for the first lead, or
            when no defender is left in.
        answers: Each declaration and decline so far, as (seat, action).
        answered: Each seat, with the name of each offer that it has answered.
    """

    variant: Variant
    contract: Contract
    done: tuple[Step, ...] = ()
    step: Decision | None = None
    answers: tuple[tuple[int, Answer], ...] = ()
    answered: frozenset[tuple[int, str]] = frozenset()
    _plan: tuple[Step | _Stage, ...] = ()  # What comes after `step`.

    def after(self, action: Action | None) -> Sequencer:
        """The moment after a legal action. None stands for one that is hidden or is not written.

        Trump then stays as it is, and any offer is declined.
        """
        return self._cached_successor(None if isinstance(action, CardAction) else action)

    def objection(self, action: Action, names: tuple[str, ...]) -> Problem | None:
        """Why an action of the right phase is refused, as far as that needs no hand to tell."""
        match self.step:
            case ChooseTrump():
                assert isinstance(action, NameTrump)
                return terms.trump_problem(self.variant, self.contract, action.trump, names)
            case AnswerOffers(seat):
                if action in (legal := self.step.legal_actions(EMPTY)):
                    return None
                return refusal("not_offered", names, seat=seat, action=action, expected=legal)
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

    def _successor(self, action: Action | None) -> Sequencer:
        now, step = self, self.step
        assert step
        match step:
            case ChooseTrump():
                trump = action.trump if isinstance(action, NameTrump) else self.contract.trump
                is_final = not terms.is_open_until_the_lead(self.variant)
                now = evolve(self, contract=evolve(self.contract, trump=trump, is_final=is_final))
            case AnswerOffers():
                now = self._with_answer(step, action if isinstance(action, Declare) else Decline())
            case DiscardCard() | GiveCard():
                pass
            case _:
                assert_never(step)
        return evolve(now, done=(*now.done, step), step=None).at_next_decision()

    _cached_successor = caches_answers(4096)(_successor)

    def _with_answer(self, step: AnswerOffers, answer: Answer) -> Sequencer:
        offer = step.offer_taken_by(answer)
        contract = (
            terms.with_declaration(self.contract, step.seat, offer) if offer else self.contract
        )
        closed = {(step.seat, each.name) for each in ([offer] if offer else step.offers)}
        answers = (*self.answers, (step.seat, answer))
        return evolve(self, contract=contract, answers=answers, answered=self.answered | closed)

    def at_next_decision(self) -> Sequencer:
        """Follow the plan until a step needs an action, or there is none left."""
        now, plan = self, self._plan
        while plan:
            first, plan = plan[0], plan[1:]
            if isinstance(first, Decision):
                return evolve(now, step=first, plan=plan)
            if isinstance(first, PickUp):
                now = evolve(now, done=(*now.done, first))
            else:
                plan = (*first(now), *plan)
        return evolve(now, contract=terms.as_it_stands(now.contract), plan=())

    def steps_to_the_end(self) -> tuple[Step, ...]:
        """The steps done and those to come, if nobody changes the contract."""
        now = self
        while now.step:
            now = now.after(None)
        return now.done


@caches_answers(512)
def after_the_auction(variant: Variant, contract: Contract) -> Sequencer:
    """The first moment after the auction."""
    plan = (
        _trump_and_kitty,
        partial(_round_of_offers, after_exchange=False),
        _discards_and_exchange,
        partial(_round_of_offers, after_exchange=True),
    )
    return Sequencer(variant, terms.as_won(variant, contract), plan=plan).at_next_decision()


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


def _trump_and_kitty(now: Sequencer) -> list[Step]:
    variant, contract, steps = now.variant, now.contract, list[Step]()
    choose_trump = ChooseTrump(contract.maker, terms.trumps_for(variant, contract))
    if auction_asks_for_trump(variant, special=bool(contract.special)):
        steps.append(choose_trump)
    if variant.kitty_size:
        steps.append(PickUp(contract.maker, variant.kitty_size, in_exchange=False))
    if kitty_asks_for_trump(variant):
        steps.append(choose_trump)
    return steps


def _round_of_offers(now: Sequencer, *, after_exchange: bool) -> list[Step | _Stage]:
    """Ask the first seat from the maker that has an open offer, and then look again."""
    variant, contract = now.variant, now.contract
    # A contract lacks its trump here only if a record leaves that out.
    if not (has_offers(variant) and contract.trump and terms.needs_play(variant, contract)):
        return []
    for seat in clockwise_from(variant, contract.maker):
        offers = (
            () if seat in terms.seats_out(variant, contract) else offers_to(variant, contract, seat)
        )
        if still_open := tuple(
            offer
            for offer in offers
            if offer.after_exchange == after_exchange and (seat, offer.name) not in now.answered
        ):
            look_again = partial(_round_of_offers, after_exchange=after_exchange)
            return [AnswerOffers(seat, still_open), look_again]
    return []


def _discards_and_exchange(now: Sequencer) -> list[CardStep]:
    variant, contract = now.variant, now.contract
    if not terms.needs_play(variant, contract):
        return []
    return card_steps(
        variant, contract.maker, terms.exchange_of(contract), terms.seats_out(variant, contract)
    )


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
