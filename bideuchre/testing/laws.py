"""The laws of play. Each takes a game, and asserts something of it and of its past.

For the law of secrets, what a seat has seen is worked out here from the hands alone. It does not
rely on the code that builds views.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice, product
from typing import Any, TypeVar

from attrs import frozen

from bideuchre import (
    Action,
    Bid,
    Card,
    Deal,
    Deck,
    Declare,
    Decline,
    Discard,
    Game,
    Give,
    IllegalAction,
    NameTrump,
    Pass,
    Play,
    Problem,
    Record,
    StartDeal,
    Trump,
    Variant,
    every_action,
    validate_record,
)
from bideuchre.analysis.steering import MOST_ACTIONS
from bideuchre.basics.words import by_team, spaced
from bideuchre.engine.replay import DealLog, logs_of, replay, replay_states
from bideuchre.engine.table_rules import totals_before
from bideuchre.rulings import kinds
from bideuchre.testing.hook_watcher import side
from bideuchre.variant.facts import declarations_of

T = TypeVar("T")


def require(condition: object, message: str) -> None:
    """`assert`, but also under python -O."""
    if not condition:
        raise AssertionError(message)


def states_of(game: Game, turn: int = 0) -> Iterator[Game]:
    """Every state of the game from its first deal on, with all seats moved `turn` places left."""
    start, variant = game.at(0), game.variant
    assert start.to_act is not None
    state = Game(
        variant,
        seed=game.seed,
        dealer=(start.to_act + turn) % variant.players,
        scores=_turned(start.scores, turn),
        deals_played=start.deal_number,
    )
    logs = [
        DealLog(
            cards and (_turned(tuple(cards[0]), turn), cards[1]),
            actions,
            [_turned_ruling(ruling, turn, variant.players) for ruling in rulings],
        )
        for cards, actions, rulings in logs_of(game)
    ]
    return islice(replay_states(state, *logs), 1, None)


def _turned_ruling(ruling: kinds.AnyRuling, turn: int, players: int) -> kinds.AnyRuling:
    parts: dict[str, Any] = {
        "seat": None if ruling.seat is None else (ruling.seat + turn) % players,
        "tricks_won": _turned(ruling.tricks_won or (), turn),
        "points": _turned(ruling.points or (), turn),
    }
    return kinds.ruling_of(ruling.type, parts)


def _turned(items: tuple[T, ...], turn: int) -> tuple[T, ...]:
    return items[-turn:] + items[:-turn]


def viewer_name(game: Game, seat: int | None) -> str:
    return "a spectator" if seat is None else game.names[seat]


def moments(game: Game) -> list[Game]:
    """The game, and the last state of each phase that it went through."""
    return list({state.phase: state for state in (*states_of(game), game)}.values())


def cards_are_conserved(game: Game) -> None:
    for state in moments(game):
        deal = state.deals[-1]
        played = (action.card for _, action in deal.history if isinstance(action, Play))
        now = Counter(chain(*deal.hands, deal.face_down, played))
        dealt = Counter(chain(*deal.dealt, deal.kitty))
        require(
            now == dealt,
            f"Lost: [{spaced((dealt - now).elements())}]. "
            f"From nowhere: [{spaced((now - dealt).elements())}].",
        )


def a_deal_ends(game: Game) -> None:
    deal = game.deals[-1]
    for _ in range(MOST_ACTIONS):
        if deal.is_over:
            require(deal.points is not None, "The deal is over, but has no points.")
            return
        require(deal.legal_actions(), f"In the phase {deal.phase}, nothing is legal.")
        deal = deal.apply(deal.legal_actions()[0])
    require(False, f"The deal is not over after {MOST_ACTIONS} more actions.")


def _any_action(variant: Variant) -> list[Action]:
    """All that could be legal, and much that could not."""
    trumps, names = (None, *Trump), [special.name for special in variant.special_bids]
    return [
        StartDeal(),
        Pass(),
        *map(NameTrump, Trump),
        Decline(),
        *map(Declare, ("nothing at all", *declarations_of(variant))),
        *(Bid(tricks, trump) for tricks, trump in product(range(variant.hand_size + 2), trumps)),
        *(Bid(special=name, trump=trump) for name, trump in product(names, trumps)),
        *(kind(card) for kind in (Discard, Give, Play) for card in dict.fromkeys(Deck(variant))),
    ]


def check_agrees_with_legal_actions(game: Game) -> None:
    actions, possible = _any_action(game.variant), set(every_action(game.variant))
    for state in (game, *moments(game)[:3]):
        legal = state.legal_actions()
        require(len(set(legal)) == len(legal), "An action is listed twice.")
        require(possible.issuperset(legal), "A legal action is missing from every_action.")
        for action in set(legal) ^ {each for each in actions if not state.check(each)}:
            listing = "lists" if action in legal else "leaves out"
            verdict = state.check(action) or "it is legal"
            require(False, f"At ply {state.ply} legal_actions {listing} {action}; check: {verdict}")


def apply_agrees_with_check(game: Game) -> None:
    """From every seat and from a spectator, in the game and in its deal."""
    others = _any_action(game.variant)[game.ply % 47 :: 47]
    for moment in moments(game):
        for state in (moment, moment.deals[-1]):
            legal = state.legal_actions()
            for action, seat in product(
                (*legal[:2], *others), (None, *range(game.variant.players))
            ):
                problem = state.check(action, seat=seat)
                try:
                    state.apply(action, seat=seat)
                    raised: tuple[Problem | None, ...] = (None,)
                except IllegalAction as refusal:
                    raised = refusal.problems
                if raised != (problem,) or not (problem or seat == state.to_act):
                    raise AssertionError(
                        f"At ply {moment.ply}, {action} from {viewer_name(game, seat)} "
                        f"gets {problem} from check and {raised[0]} from apply."
                    )


def saves_round_trip(game: Game) -> None:
    restored = Game.from_json(game.to_json())
    require(restored == game, "The game that was loaded is not the game that was saved.")


def records_round_trip(game: Game) -> None:
    record = Record.from_game(game)
    require(Record.parse(str(record)) == record, "The record reads back as another.")
    require(Record.parse(game) == record, "The record's data reads back as another.")
    report = validate_record(record)
    require(report.ok, f"The referee objects to the record: {report}")
    require(report.is_over == game.is_over, "The referee differs on whether the game is over.")
    require(report.scores == game.scores, f"The referee makes the score {report.scores}.")
    replayed = record.to_game()
    require(
        (replayed.history, replayed.rulings) == (game.history, game.rulings),
        "The record replays as another game.",
    )


def turning_the_table_turns_the_result(game: Game) -> None:
    try:
        *_, turned = states_of(game, turn=1)
    except IllegalAction as error:
        message = f"With everyone one seat to the left, the same moves are not legal. {error}"
        raise AssertionError(message) from None
    seats = [(seat + 1) % game.variant.players for seat, _ in game.history]
    require(
        seats == [seat for seat, _ in turned.history],
        "With everyone one seat to the left, the players take their turns in another order.",
    )
    opening = "If every player moves one seat to the left and the same cards are played,"
    require(
        turned.scores == (scores := _turned(game.scores, 1)),
        f"{opening} the scores should move with them, from {by_team(game.scores)} to "
        f"{by_team(scores)}. But they are {by_team(turned.scores)}.",
    )
    winner = None if game.winning_team is None else (game.winning_team + 1) % game.variant.teams
    require(
        turned.winning_team == winner,
        f"{opening} {side(game.variant, winner)} should have won, and not "
        f"{side(game.variant, turned.winning_team)}.",
    )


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
    rulings = [r for r in logs_of(game)[-1].rulings if not isinstance(r, kinds.Resignation)]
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
