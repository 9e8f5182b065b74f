"""A deal told as events, as one seat saw it, and its cards turned face up once it is over."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, assert_never

from attrs import frozen

from bideuchre import events
from bideuchre.basics.values import fields_to_json_data
from bideuchre.basics.words import listed
from bideuchre.bidding.contract import as_verb
from bideuchre.bidding.sequencer import (
    AnswerOffers,
    ChooseTrump,
    DiscardCard,
    GiveCard,
    PickUp,
    Step,
)
from bideuchre.cards.card import Card
from bideuchre.cards.trump import sort_cards
from bideuchre.engine.card_moves import cards_seen
from bideuchre.engine.deal import Deal, steps_taken
from bideuchre.moves.actions import Action, Discard, Give, NameTrump
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import seats_of
from bideuchre.problems import IllegalAction
from bideuchre.rulings import kinds

if TYPE_CHECKING:
    from bideuchre.engine.game import Game


def narrate(deal: Deal, viewer: int | None, number: int, ply: int) -> Iterator[events.Event]:
    """The events from the dealing, which is at this ply, to the last card played."""
    hand, auction = () if viewer is None else sort_cards(deal.dealt[viewer]), deal.auction
    yield events.DealStarted(ply=ply, deal_number=number, dealer=deal.dealer, hand=hand)
    for seat, call in auction.history:
        ply += 1
        yield events.Called(ply=ply, seat=seat, action=call)
    if contract := auction.contract:
        absent = contract.sitting_out(deal.variant)
        yield events.AuctionWon(ply=ply, contract=contract, sitting_out=absent)
        for step, action, cards in steps_taken(deal):
            ply += action is not None
            yield (event := _as_seen(step, action, cards_seen(step, cards, viewer), absent, ply))
            absent = event.sitting_out if isinstance(event, events.Declared) else absent
    elif auction.is_over:
        yield events.ThrownIn(ply=ply)
    for trick_number, trick in enumerate(filter(None, (*deal.tricks, deal.trick)), start=1):
        for seat, card in trick.plays:
            ply += 1
            yield events.CardPlayed(ply=ply, seat=seat, card=card)
        if trick.winner is not None:
            best = dict(trick.plays)[trick.winner]
            first, *later = (seat for seat, card in trick.plays if card is best)
            twin = best if later and first == trick.winner else None
            yield events.TrickWon(ply=ply, seat=trick.winner, trick_number=trick_number, twin=twin)


def closing_events(game: Game, ruling: kinds.AnyRuling | None) -> Iterator[events.Event]:
    """The events of a ruling, if the game's last ply was one, and of any score or ending."""
    ply, score = game.ply, game.deal.score if game.deal else None
    if ruling:
        yield ruling_event(ruling, game.scores, is_over=game.is_over)
    # An adjustment or a resignation follows a deal whose score was told already.
    if score and not isinstance(ruling, kinds.Adjustment | kinds.Resignation):
        yield events.DealScored(ply=ply, score=score, scores=game.scores)
    if (team := game.winning_team) is not None:
        yield events.GameWon(ply=ply, team=team, seats=seats_of(game.variant, team))
    elif game.is_over:
        yield events.GameDrawn(ply=ply)


def ruling_event(
    ruling: kinds.AnyRuling, scores: tuple[int, ...], *, is_over: bool
) -> events.Event:
    ply = ruling.ply
    match ruling:
        case kinds.Claim(seat):
            return events.Claimed(ply=ply, seat=seat)
        case kinds.Concession(seat):
            return events.Conceded(ply=ply, seat=seat)
        case kinds.Settlement(tricks_won):
            return events.Settled(ply=ply, tricks_won=tricks_won)
        case kinds.CaughtRenege(seat):
            return events.RenegeRuled(ply=ply, seat=seat)
        case kinds.Misdeal():
            return events.Misdealt(ply=ply)
        case kinds.Adjustment(points):
            return events.Adjusted(ply=ply, points=points, scores=scores, is_over=is_over)
        case kinds.Resignation(seat):
            return events.Resigned(ply=ply, seat=seat)
        case _:
            assert_never(ruling)


def _as_seen(
    step: Step, action: Action | None, cards: tuple[Card, ...], absent: tuple[int, ...], ply: int
) -> events.Event:
    card = cards[0] if cards else None
    match step:
        case ChooseTrump(seat):
            assert isinstance(action, NameTrump)
            return events.TrumpNamed(ply=ply, seat=seat, trump=action.trump)
        case AnswerOffers(seat):
            taken = step.offer_taken_by(action)
            return events.Declared(
                ply=ply,
                seat=seat,
                name=taken.name if taken else None,
                sitting_out=tuple(sorted({*absent, *(taken.sit_out if taken else ())})),
                verbs=listed(map(as_verb, [taken] if taken else step.offers), "or"),
                out_before=absent,
            )
        case PickUp(seat, count, in_exchange):
            kind = events.DiscardsTaken if in_exchange else events.KittyTaken
            return kind(ply=ply, seat=seat, count=count, cards=cards or None)
        case DiscardCard(seat):
            return events.CardDiscarded(ply=ply, seat=seat, card=card)
        case GiveCard(seat, to):
            return events.CardGiven(ply=ply, seat=seat, to=to, card=card)
        case _:
            assert_never(step)


@frozen(kw_only=True)
class Reveal:
    """What `Game.reveal` shows. It is safe to send to anyone.

    Attributes:
        dealt: Each seat's hand as it was dealt.
        kitty: The kitty as it was dealt.
        discards: The maker's discards, in order.
        gifts: The cards given to the maker, in order, as (seat, card).

    Examples:
        >>> from bideuchre import Game
        >>> shown = Game("kitty").apply("deal").misdeal().reveal()
        >>> len(shown.dealt), len(shown.kitty)
        (4, 4)
    """

    dealt: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]
    discards: tuple[Card, ...]
    gifts: tuple[tuple[int, Card], ...]

    def to_dict(self) -> dict[str, Any]:
        """The cards as plain JSON data."""
        gifts = [{"seat": seat, "card": str(card)} for seat, card in self.gifts]
        return fields_to_json_data(self) | {"gifts": gifts}


def reveal(deal: Deal | None) -> Reveal:
    if not (deal and deal.is_over):
        raise IllegalAction(refusal("nothing_to_reveal"))
    history = deal.history
    return Reveal(
        dealt=deal.dealt,
        kitty=deal.kitty,
        discards=tuple(action.card for _, action in history if isinstance(action, Discard)),
        gifts=tuple((seat, action.card) for seat, action in history if isinstance(action, Give)),
    )
