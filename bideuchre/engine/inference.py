"""What a seat can work out from its view: the cards that moved, the voids, and a sure claim."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, assert_never, get_args

from bideuchre.basics.messages import Message
from bideuchre.bidding import sequencer
from bideuchre.bidding.contract import Contract, contract_of
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import places_under
from bideuchre.moves.actions import Bid, NameTrump, Phase
from bideuchre.moves.hooks import change_of_play
from bideuchre.moves.refusals import objection_to
from bideuchre.play.trick import Trick, plays_in
from bideuchre.rulings.checking import takes_the_rest
from bideuchre.rulings.kinds import PlayRuling
from bideuchre.variant.facts import deck_of
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.engine.view import View

PILES: tuple[sequencer.Pile, ...] = get_args(sequencer.Pile)


def highest_bid(view: View) -> Contract | None:
    """The contract that the auction so far would give."""
    bids = [(seat, call) for seat, call in view.calls if isinstance(call, Bid)]
    return contract_of(view.variant, *bids[-1]) if bids else None


def moment_of(view: View) -> sequencer.Sequencer | None:
    """The sequencer as it stands in the view. None if there is no contract, or no moment fits."""
    if not (view.contract and (won := highest_bid(view))):
        return None
    moments = list(_moments(view, sequencer.after_the_auction(view.variant, won)))
    # A claim or a settlement shows that the play had begun, even if no card was played.
    if view.trick or view.tricks or any(isinstance(each, PlayRuling) for each in view.rulings):
        return None if moments[-1].step else moments[-1]
    fitting = (now for now in moments if _fits(view, now))
    return max(fitting, key=lambda now: now.contract == view.contract, default=None)


def _moments(view: View, now: sequencer.Sequencer) -> Iterator[sequencer.Sequencer]:
    """Each moment from this one on, for as long as the view gives the choices that are public."""
    assert view.contract
    yield now
    while now.step:
        match now.step:
            case sequencer.ChooseTrump(_, trumps):
                if view.contract.trump not in trumps:
                    return
                now = now.after(NameTrump(view.contract.trump))
            case sequencer.AnswerOffers(seat):
                answers = view.answers[len(now.answers) :]
                if not answers or answers[0][0] != seat or now.objection(answers[0][1], view.names):
                    return
                now = now.after(answers[0][1])
            case sequencer.DiscardCard() | sequencer.GiveCard():
                now = now.after(None)
            case _:
                assert_never(now.step)
        yield now


def _fits(view: View, now: sequencer.Sequencer) -> bool:
    """Only one moment fits a deal in progress. After a misdeal, any that fits looks the same."""
    assert view.contract
    waits_for = now.step.phase if now.step else Phase.PLAY
    return (
        view.phase in (waits_for, Phase.DEAL, Phase.OVER)
        and now.answers == view.answers
        and now.card_counts == view.card_counts
        and now.contract.trump is view.contract.trump
        and pile_sizes(now.done, view.seat) == {pile: len(getattr(view, pile)) for pile in PILES}
    )


def pile_sizes(steps: tuple[sequencer.Step, ...], viewer: int | None) -> dict[sequencer.Pile, int]:
    """How many cards each of a view's piles has after these steps."""
    sizes = dict.fromkeys(PILES, 0)
    for step in steps:
        if isinstance(step, sequencer.CardStep) and (pile := step.pile_of(viewer)):
            sizes[pile] += step.count
    return sizes


class KnownMoves:
    """What the viewer knows of the cards that moved before the play.

    Attributes:
        moves: Each step that has been taken, with those of its cards that the viewer knows.
        face_down: The cards that lie face down, with None for each that is not known.
        receiver: The seat that the viewer's cards went to, if any did.
        passed: The cards that went to it.
        moved_on: The places in `moves` at which the receiver then parted with a card. That may have
            been one of `passed`.
        returned: The cards that it parted with, if they came to the viewer.
    """

    def __init__(self, view: View) -> None:
        now, piles = moment_of(view), {pile: iter(getattr(view, pile)) for pile in PILES}
        self.moves: list[tuple[sequencer.Step, tuple[Card, ...]]] = []
        self.face_down: tuple[Card | None, ...] = (None,) * view.variant.kitty_size
        self.receiver: int | None = None
        self.passed, self.moved_on = Counter[Card](), list[int]()
        for step in now.done if now else ():
            cards: tuple[Card, ...] = ()
            if isinstance(step, sequencer.CardStep):
                pile = step.pile_of(view.seat)
                seen = tuple(islice(piles[pile], step.count)) if pile else ()
                moved, self.face_down = step.move(seen or (None,), self.face_down)
                cards = seen or tuple(filter(None, moved))
                self._note_where_cards_went(view, step, cards)
            self.moves.append((step, cards))
        self.returned = Counter(view.received if self.moved_on else ())

    def _note_where_cards_went(
        self, view: View, step: sequencer.CardStep, cards: tuple[Card, ...]
    ) -> None:
        others = (seat for seat in range(view.variant.players) if seat != view.seat)
        receiver = next((seat for seat in others if step.direction(seat) > 0), None)
        if cards and receiver is not None:
            self.receiver = receiver
            self.passed.update(cards)
        elif self.passed and step.direction(self.receiver) < 0:
            self.moved_on.append(len(self.moves))

    @property
    def own_face_down(self) -> tuple[Card, ...]:
        """The viewer's own discards that still lie face down."""
        return tuple(filter(None, self.face_down))


def placed_cards(view: View) -> list[Card]:
    """The cards whose place the seat knows."""
    placed = [*view.hand]
    for trick in filter(None, (*view.tricks, view.trick)):
        placed += trick.cards
    if view.discarded or view.given:
        known = KnownMoves(view)
        placed += (*known.own_face_down, *_with_the_receiver(view, known))
    return placed


def unseen_cards(view: View) -> list[Card]:
    counts = _counts_in_deck(view.variant).copy()
    for card in placed_cards(view):
        counts[card] -= 1
    return [card for card, count in counts.items() if count > 0 for _ in range(count)]


@lru_cache(maxsize=64)
def _counts_in_deck(variant: Variant) -> dict[Card, int]:
    return dict(Counter(deck_of(variant)))


def voids(view: View) -> set[tuple[int, Suit | None]]:
    """Each seat that has failed to follow, with the suit."""
    return {void for trick in (*view.tricks, view.trick) if trick for void in voids_shown_in(trick)}


def voids_shown_in(trick: Trick) -> list[tuple[int, Suit | None]]:
    places = places_under(trick.trump)
    suits = [places[card][0] for card in trick.cards]
    if len(set(suits)) < 2:
        return []
    plays = zip(trick.plays, suits, strict=True)
    return [(seat, suits[0]) for (seat, _), suit in plays if suit != suits[0]]


def claim_objection(view: View) -> Message | None:
    """Why the seat cannot be sure of every trick by leading its trumps, and then the rest."""
    trick = view.trick
    if view.phase is not Phase.PLAY or trick is None:
        return objection_to("not_in_play")
    if objection := change_of_play(view.variant, "claim_under_house_rule"):
        return objection
    if trick.cards or view.seat != trick.leader:
        return objection_to("claim_off_lead")
    held = possible_holdings(view).values()
    is_sure = all(takes_the_rest(trick.trump, view.hand, cards) for cards in held)
    return None if is_sure else objection_to("claim_not_sure")


def possible_holdings(view: View) -> dict[int, list[Card]]:
    """For each other seat in play, every card that it might hold."""
    assert view.trick
    unseen, shown_out, places = unseen_cards(view), voids(view), places_under(view.trick.trump)
    held = dict.fromkeys(set(range(view.variant.players)) - {view.seat, *view.sitting_out}, unseen)
    if (view.discarded or view.given) and (known := KnownMoves(view)).receiver in held:
        held[known.receiver] = unseen + _with_the_receiver(view, known)
    return {
        seat: [card for card in cards if (seat, places[card][0]) not in shown_out]
        for seat, cards in held.items()
    }


def _with_the_receiver(view: View, known: KnownMoves) -> list[Card]:
    """The cards that this seat handed to another, and has not seen since."""
    # A card like one that was handed over may be that very card, so its twin counts as unseen.
    played = (card for seat, card in plays_in(*view.tricks, view.trick) if seat == known.receiver)
    return [*(known.passed - known.returned - Counter(played)).elements()]
