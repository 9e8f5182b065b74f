"""Tracking who can hold which cards, when a record may leave out hands or moves.

Each seat has some known cards and a number of unknown ones. The players get the benefit of the
doubt: a card is refused, or counted as proof of a renege, only if no way of filling in the unknown
cards could excuse it.
"""

from collections import Counter
from collections.abc import Iterable, Set
from itertools import chain

from attrs import define

from bideuchre.bidding.sequencer import CardChoice, CardStep
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.dealing.dealt import Owner, Piles, cards_in_deck, size_of
from bideuchre.dealing.deck import Deck
from bideuchre.moves.actions import CardAction, Play
from bideuchre.play.trick_rules import card_not_held, card_not_in_deck, card_too_often
from bideuchre.problems import Problem
from bideuchre.variant.facts import cards_out_of_play, copies_of
from bideuchre.variant.variant import Variant


@define
class _Stock:
    """The cards of one seat, or of one team: those that are known, and a count of the others."""

    known: Counter[Card]
    unknown: int = 0

    def take(self, card: Card) -> bool | None:
        """Remove a card. True if it was a known one, False if unknown, and None if not here."""
        if self.known.get(card):
            self.known[card] -= 1
            return True
        if self.unknown:
            self.unknown -= 1
            return False
        return None


class Holdings:
    """The stock of each seat through one deal. It changes as cards are moved and played."""

    def __init__(
        self, variant: Variant, names: tuple[str, ...], written: Piles, in_part: Set[Owner]
    ) -> None:
        self._variant, self._names, self._deck = variant, names, cards_in_deck(variant)
        piles = {**written, **({} if in_part else _missing_pile(variant, written))}
        self._seen = Counter(chain(*piles.values()))
        # A hand that was deduced from the rest of the deck may still play unknown cards. A card
        # that is played too often is then reported as that, and not as missing from a hand that
        # nobody wrote.
        self._stocks = [
            _Stock(Counter(piles.get(seat, ())), variant.hand_size - len(written.get(seat, ())))
            for seat in range(variant.players)
        ]
        kitty = piles.get("kitty", ())
        unknown = (None,) * (variant.kitty_size - len(kitty))
        self._face_down: tuple[Card | None, ...] = (*kitty, *unknown)
        # In the same way, a kitty that was deduced gives its taker room for unknown cards.
        self._spare_kitty = 0 if "kitty" in written or "kitty" not in piles else variant.kitty_size
        # For each seat, how many of its known cards may have left it by moves that are not written.
        self._may_be_gone = [0] * variant.players
        # When the written piles make up the whole deck, each confirms the others. That holds for a
        # seat until it gives or takes a card.
        adds_up = sum(map(len, written.values())) == variant.deck_size
        self._confirmed = set(range(variant.players) if adds_up else ())
        self._pooled: dict[int, _Stock] = {}

    def allow_for_any_contract(self) -> None:
        """With the contract unknown, any seat may have taken the kitty or made an exchange."""
        exchanges = (
            special.exchange for special in self._variant.special_bids if not special.alone
        )
        moved = self._variant.kitty_size + max(exchanges, default=0)
        for seat, stock in enumerate(self._stocks if moved else ()):
            stock.unknown += moved
            self._may_be_gone[seat] += moved
        if moved:
            self._seen.clear()

    def is_known(self, seat: int) -> bool:
        """Whether every card that the seat holds is known."""
        return not (self._stocks[seat].unknown or self._may_be_gone[seat])

    def whole_hand(self, seat: int) -> list[Card] | None:
        """The cards that the seat holds now, or None if any of them is unknown."""
        return list(self._stocks[seat].known.elements()) if self.is_known(seat) else None

    def may_have_lost_cards(self, seat: int) -> bool:
        """Whether some of the seat's known cards may have left it by moves that are not written."""
        return self._may_be_gone[seat] > 0

    def pool(self, seats: Iterable[int]) -> None:
        """Track these partners' cards together too, since their exchange is not all written."""
        if self._pooled:
            return
        team = _Stock(Counter())
        for seat in seats:
            team.known += self._stocks[seat].known
            team.unknown += self._stocks[seat].unknown
            self._pooled[seat] = team

    def move(self, step: CardStep, card: Card | None) -> Problem | None:
        """Move the cards of a step before the play, and return the problem if one was not held.

        `card` is None if the step needs no choice of card, or if the record leaves it out.
        """
        seats = range(self._variant.players)
        if isinstance(step, CardChoice):
            self._confirmed -= {seat for seat in seats if step.direction(seat)}
            if card is None:
                self._may_be_gone[step.seat] += 1
            elif problem := self.take(step.seat, step.action(card)):
                return problem
        cards, self._face_down = step.move((card,), self._face_down)
        for receiver in (seat for seat in seats if step.direction(seat) > 0):
            for received in cards:
                self._receive(receiver, received)
            self._stocks[receiver].unknown += 0 if step.in_exchange else self._spare_kitty
        return None

    def _receive(self, seat: int, card: Card | None) -> None:
        if card is None:
            self._stocks[seat].unknown += 1
        else:
            self._stocks[seat].known[card] += 1

    def take(self, seat: int, action: CardAction) -> Problem | None:
        """Remove the action's card from the seat, or return why the seat cannot have held it."""
        card = action.card
        known = self._stocks[seat].take(card)
        if known is not None and seat in self._pooled:
            # A card that only changes hands is counted when it is played.
            known = self._pooled[seat].take(card) if isinstance(action, Play) else True
        if known is None:
            # The mistake may be on an earlier line, which has some other card in this one's place.
            # That other card must then not be used to prove a renege.
            self._may_be_gone[seat] += seat not in self._confirmed
            return card_not_held(self._names, seat, action)
        if card not in self._deck:
            return card_not_in_deck(self._variant, self._names, seat, action)
        if not known:
            self._seen[card] += 1
            if (count := self._seen[card]) > copies_of(self._variant, card):
                return card_too_often(self._variant, self._names, seat, action, count)
        return None

    def known(self) -> list[Counter[Card]]:
        return [stock.known.copy() for stock in self._stocks]

    def surely_kept(
        self, seat: int, unplayed: Counter[Card], trump: Trump, unwritten: int
    ) -> list[Card]:
        """Those of the seat's unplayed cards that prove that it still held their suit.

        Some of its cards may have gone in moves that are not written, or in the `unwritten` tricks.
        A suit is proved only if the seat has more cards of it than may have gone.
        """
        cards = list(unplayed.elements())
        suits = [trump.suit_of(card) for card in cards]
        gone = self._may_be_gone[seat] + unwritten
        return [card for card, suit in zip(cards, suits, strict=True) if suits.count(suit) > gone]


def _missing_pile(variant: Variant, written: Piles) -> Piles:
    """Where the whole deck is dealt, one pile that was left out is the rest of the deck."""
    owners: list[Owner] = [*range(variant.players), "kitty"]
    missing = [owner for owner in owners if owner not in written and size_of(variant, owner)]
    if len(missing) != 1 or cards_out_of_play(variant):
        return {}
    return {
        missing[0]: tuple((Counter(Deck(variant)) - Counter(chain(*written.values()))).elements())
    }
