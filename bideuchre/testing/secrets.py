"""The law of secrets: changing the cards that a seat cannot see changes nothing that it gets.

What a seat has seen is worked out here from the hands alone, not by the code that builds views.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from attrs import frozen

from bideuchre import Action, Card, Deal, Deck, Discard, Game, Give, IllegalAction, Play
from bideuchre.engine.replay import DealLog, logs_of, replay
from bideuchre.engine.table_rules import totals_before
from bideuchre.rulings.kinds import Resignation
from bideuchre.testing.laws import moments, require, viewer_name


@frozen
class _Tracks:
    """A deal with each physical card numbered: hands first, then the kitty, then the rest."""

    cards: list[Card]
    moved: list[int | None]  # The card that each action moved.
    seen: dict[int | None, set[int]]


def _totals_of(deal: Deal) -> dict[str, Any]:
    return totals_before(deal.view(None))._asdict()


def _track(deal: Deal) -> _Tracks:
    variant, size = deal.variant, deal.variant.hand_size
    cards = [*chain(*deal.dealt), *deal.kitty]
    held = [list(range(seat * size, (seat + 1) * size)) for seat in range(variant.players)]
    loose = list(range(variant.players * size, len(cards)))
    cards += (Counter(Deck(variant)) - Counter(cards)).elements()
    tracks = _Tracks(cards, [], {None: set(), **dict(enumerate(map(set, held)))})
    state = Deal(variant, deal.dealt, deal.kitty, dealer=deal.dealer, **_totals_of(deal))
    for seat, action in deal.history:
        state, number = state.apply(action), None
        if isinstance(action, Discard | Give | Play):
            number = next(n for n in held[seat] if cards[n] is action.card)
            held[seat].remove(number)
        tracks.moved.append(number)
        if number is not None and isinstance(action, Play):
            for seen in tracks.seen.values():
                seen.add(number)
            continue
        loose += [] if number is None else [number]
        for taker, hand in enumerate(state.hands):
            for card in (Counter(hand) - Counter(cards[n] for n in held[taker])).elements():
                taken = next(n for n in reversed(loose) if cards[n] is card)
                loose.remove(taken)
                held[taker].append(taken)
                tracks.seen[taker].add(taken)
    return tracks


def _other_worlds(deal: Deal, tracks: _Tracks, viewer: int | None) -> Iterator[list[Card]]:
    """Two rearrangements of the cards that the viewer has not seen.

    The first mixes all suits. The second keeps each card in its suit, so that following suit stays
    legal.
    """
    trump = (deal.contract and deal.contract.trump) or deal.variant.trumps[-1]
    hidden = [n for n in range(len(tracks.cards)) if n not in tracks.seen[viewer]]
    by_suit: dict[object, list[int]] = {}
    for number in hidden:
        by_suit.setdefault(trump.suit_of(tracks.cards[number]), []).append(number)
    for groups in ([hidden], list(by_suit.values())):
        cards = tracks.cards.copy()
        for group in groups:
            for place, number in enumerate(group):
                cards[number] = tracks.cards[group[place - len(group) // 2]]
        yield cards


def _play_out(game: Game, tracks: _Tracks, cards: list[Card], seed: str) -> Game:
    """The game's last deal played again as a new game, with `cards[n]` in place of card `n`."""
    deal, variant, size = game.deals[-1], game.variant, game.variant.hand_size
    dealt = variant.players * size
    hands = [cards[start : start + size] for start in range(0, dealt, size)]
    kitty = cards[dealt : dealt + variant.kitty_size]
    actions = [
        type(action)(cards[number])
        if number is not None and isinstance(action, Discard | Give | Play)
        else action
        for (_, action), number in zip(deal.history, tracks.moved, strict=True)
    ]
    # The new game may start from other totals, and so be over before a resignation is reached.
    rulings = [r for r in logs_of(game)[-1].rulings if not isinstance(r, Resignation)]
    start = Game(variant, seed=seed, dealer=deal.dealer, **_totals_of(deal))
    return replay(start, DealLog((hands, kitty), actions, rulings))


def _refusal(rule: Callable[[Any], Game], viewer: int | None) -> object:
    try:
        return rule(viewer).view(viewer)
    except IllegalAction as error:
        return error.problems


def _all_it_gets(game: Game, viewer: int | None, probes: list[Action]) -> dict[str, object]:
    view, events = game.view(viewer), game.events(viewer)
    return {
        "view": (view, view.to_dict(), game.deals[-1].view(viewer)),
        "events": events,
        "problems": [game.check(action, seat=viewer) for action in probes],
        "refusals of rulings": [_refusal(rule, viewer) for rule in (game.claim, game.concede)],
        "repr": repr((game, game.deal, view)),
    }


def views_keep_secrets(game: Game) -> None:
    viewers = (None, *range(game.variant.players))
    probes: list[Action] = [kind(card) for kind in (Give, Play) for card in Deck(game.variant)[::9]]
    for place, state in enumerate(moments(game)[-4:]):
        deal = state.deals[-1]
        tracks = _track(deal)
        actual = _play_out(state, tracks, tracks.cards, "one")
        # Two viewers for each moment keep this quick; over many games every seat has its turn.
        for viewer in (viewers[(game.ply + place + n) % len(viewers)] for n in (0, 2)):
            expected = _all_it_gets(actual, viewer, probes)
            for cards in _other_worlds(deal, tracks, viewer):
                try:
                    other = _play_out(state, tracks, cards, "another")
                except IllegalAction:  # With these cards someone would have reneged.
                    continue
                for road, got in _all_it_gets(other, viewer, probes).items():
                    require(
                        got == expected[road],
                        f"At ply {state.ply}, the {road} for {viewer_name(game, viewer)} changed "
                        "with the seed or with cards that it cannot see.",
                    )
                break
