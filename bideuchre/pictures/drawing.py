"""The public drawing functions, from one card up to a whole table."""

from collections.abc import Iterable, Sequence

from bideuchre.basics.words import listed
from bideuchre.cards.card import Card, CardLike, CardsLike, parse_cards
from bideuchre.cards.trump import sort_cards
from bideuchre.engine.deal import Deal
from bideuchre.engine.view import View
from bideuchre.moves.seats import shares, team_names
from bideuchre.pictures.figure import (
    BACK,
    GOLD_EDGE,
    HEIGHT,
    WIDTH,
    Figure,
    Svg,
    across,
    down,
    face,
    on_felt,
    spoken,
    words,
)
from bideuchre.play.trick import Trick
from bideuchre.problems import unreadable

_SHOWING, _SHOWING_OF_A_BACK = 28, 12  # How much of each card's width shows in a fan.


def card(card: CardLike | None) -> Svg:
    """One card, 60 by 84 pixels.

    Args:
        card: The card or its text, or None for the back of a card.

    Raises:
        ParseError: The text is not one card.

    Examples:
        >>> "<title>jack of spades</title>" in card("JS")
        True
    """
    if card is None:
        return BACK.titled("a card, face down")
    return face(read := Card.parse(card)).titled(spoken(read))


def hand(cards: CardsLike) -> Svg:
    """Some cards in a fan.

    Args:
        cards: The cards, in the order to draw them. `sort_cards` gives a player's order.

    Raises:
        ParseError: Something in it is not a card.

    Examples:
        >>> "<title>jack of hearts and ace of hearts</title>" in hand("JH AH")
        True
    """
    cards = parse_cards(cards)
    return _fan(cards).titled(listed(map(spoken, cards)) or "no cards")


def trick(trick: Trick) -> Svg:
    """The cards played, each under its player's name, with a gold edge on the best so far.

    Args:
        trick: The trick, complete or not.

    Raises:
        ParseError: It is not a `Trick`.

    Examples:
        >>> led = Trick("ontario", trump="hearts", leader=0).play("JH")
        >>> "<title>Player 1: jack of hearts</title>" in trick(led)
        True
    """
    _expect(trick, Trick)
    told = listed(f"{trick.names[seat]}: {spoken(card)}" for seat, card in trick.plays)
    return on_felt(_trick(trick) if told else words("No card is led yet.")).titled(
        told or "no cards"
    )


def view(view: View) -> Svg:
    """The table as one seat or a spectator sees it. It is safe to send to that seat.

    Args:
        view: The view to draw.

    Raises:
        ParseError: It is not a `View`.

    Examples:
        >>> from bideuchre import Game
        >>> view(Game("ontario").apply("deal").view(0)).startswith("<svg")
        True
    """
    _expect(view, View)
    number = f", deal {view.deal_number}" if view.deal_number else ""
    scores = shares(team_names(view.variant, view.names), view.scores, ": ")
    heading = [f"{view.variant}{number}"]
    if any(view.scores):
        heading.append(f"Score. {scores}.")
    return _table(
        view,
        heading,
        [
            _fan(view.hand)
            if seat == view.seat
            else across([BACK] * count, _SHOWING_OF_A_BACK - WIDTH)
            for seat, count in enumerate(view.card_counts)
        ],
    )


def deal(deal: Deal) -> Svg:
    """The table with every hand face up: as held now, or as dealt once the deal is over.

    Args:
        deal: The deal to draw. The picture shows every card, so keep it from the players.

    Raises:
        ParseError: It is not a `Deal`.

    Examples:
        >>> from bideuchre import Game
        >>> "Kitty" in deal(Game("kitty").apply("deal").deal)
        True
    """
    _expect(deal, Deal)
    hands, pile = (deal.dealt, deal.kitty) if deal.is_over else (deal.hands, deal.face_down)
    trump = deal.contract.trump if deal.contract else None
    label = "Kitty" if pile == deal.kitty else "Discards"
    below = [_labelled(label, _fan(sort_cards(pile, trump)))] if pile else []
    return _table(
        deal.view(None),
        [str(deal.variant)],
        [_fan(sort_cards(cards, trump)) for cards in hands],
        *below,
    )


def _table(view: View, heading: list[str], hands: Sequence[Figure], *below: Figure) -> Svg:
    said = view.explain()
    tricks = shares(team_names(view.variant, view.names), view.tricks_won, ": ")
    lines = [*heading, said.contract, said.result or said.task]
    if view.tricks and not said.result:
        lines.append(f"Tricks. {tricks}.")
    rows = [_labelled(_seat(view, seat), cards) for seat, cards in enumerate(hands)]
    if (shown := view.last_trick or view.trick) and shown.cards:
        rows.append(_labelled("The last trick" if shown.is_over else "This trick", _trick(shown)))
    told = down(map(words, lines), 0)
    return on_felt(down([told, *rows, *below], 10)).titled(" ".join([f"{lines[0]}.", *lines[1:]]))


def _seat(view: View, seat: int) -> str:
    notes = (
        "dealer" if seat == view.dealer else "",
        "sits out" if seat in view.sitting_out else "",
    )
    calls = ", ".join(str(call) for who, call in view.calls if who == seat)
    return " · ".join(filter(None, (view.names[seat], *notes, calls)))


def _trick(trick: Trick) -> Figure:
    def played(seat: int, card: Card) -> Figure:
        edged = face(card).markup + (GOLD_EDGE if seat == trick.winner_so_far else "")
        name = words(trick.names[seat], width=12, lines=1)
        return down([name, Figure(WIDTH, HEIGHT, edged)], 2)

    return across((played(*play) for play in trick.plays), 10)


def _fan(cards: Iterable[Card]) -> Figure:
    return across(map(face, cards), _SHOWING - WIDTH)


def _labelled(label: str, figure: Figure) -> Figure:
    return down([words(label), figure], 2)


def _expect(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise unreadable(f"This draws a {kind.__name__}, not {type(value).__name__}.")
