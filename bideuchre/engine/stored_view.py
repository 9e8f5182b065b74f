"""Reading the dict of a view, and checking that some game could have given it.

The dict may have been damaged or forged. So what it shows of the deal is replayed, from the auction
to the tricks. Each part that follows from that replay must be what the view says.
"""

from __future__ import annotations

from collections import Counter
from functools import partial, reduce
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import evolve

from bideuchre.basics.values import to_json_data
from bideuchre.basics.words import counted, quote, spaced
from bideuchre.bidding.auction import Auction
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.sequencer import CardStep, PickUp, Step, card_counts_after
from bideuchre.bidding.terms import every_trick_to_the_makers, needs_play
from bideuchre.cards import packed
from bideuchre.cards.card import Card, Suit, parse_cards
from bideuchre.engine import inference
from bideuchre.engine.table_rules import allowed_actions, totals_before, totals_without
from bideuchre.moves.action_reading import Calls, parse_action
from bideuchre.moves.actions import Action, Phase, Play, StartDeal
from bideuchre.moves.seats import count_by_team, read_names, read_seat
from bideuchre.moves.stored import StoredDict
from bideuchre.play.trick import Trick, plays_in
from bideuchre.problems import Code, ParseError, read_count, unreadable
from bideuchre.rulings.checking import play_ruling_problem, read_ruling, tricks_after
from bideuchre.rulings.kinds import Adjustment, CaughtRenege, PlayRuling, Resignation
from bideuchre.scoring.outcome import Score
from bideuchre.scoring.scorer import Scorer, one_for_each_team
from bideuchre.variant.facts import deck_of
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.engine.view import View

_PILES = ("hand", "kitty", "discarded", "given", "received")
_count = partial(read_count, field="It", least=0)


def read_view(variant: Variant, data: Any) -> dict[str, Any]:
    """Raises BidEuchreError, naming the first key that is missing or unfit."""
    stored = StoredDict(data, "this view")
    names = stored.read("names", partial(read_names, variant))
    seat = partial(read_seat, variant, field="seat")
    dealer, absent = stored.read("dealer", seat), stored.read_each("sitting_out", seat)
    contract = stored.read_optional("contract", partial(Contract.from_dict, variant, names=names))

    def trick(data: Any) -> Trick:
        # The tricks in the views of the first two releases lack these two keys.
        lacking = {"trump": contract and contract.trump, "sitting_out": absent}
        return Trick.from_dict(variant, lacking | data if type(data) is dict else data, names=names)

    def calls(_: object) -> object:
        return Auction.from_dict(variant, data, names=names).history

    def ruling(data: Any) -> object:
        return read_ruling(variant, StoredDict(data, "a ruling"))

    def answer(data: Any) -> object:
        entry = StoredDict(data, "an answer")
        return seat(entry["seat"]), parse_action(variant, entry["action"])

    actions = stored.read_each("legal_actions", partial(parse_action, variant))
    parts = {
        "variant": variant,
        "names": names,
        "dealer": dealer,
        "sitting_out": absent,
        "contract": contract,
        "legal_actions": Calls.of(variant, actions),
        **{key: stored.read(key, _count) for key in ("ply", "deal_number", "deals_played")},
        **{key: stored.read(key, parse_cards) for key in _PILES},
        **{key: stored.read_optional(key, seat) for key in ("seat", "to_act")},
        **{key: stored.read(key, partial(_by_team, variant)) for key in ("tricks_won", "scores")},
        **{key: stored.read_optional(key, trick) for key in ("trick", "last_trick")},
        "tricks": stored.read_each("tricks", trick),
        "calls": stored.read("calls", calls),
        "phase": stored.read("phase", partial(_one_of, list(Phase))),
        "winning_team": stored.read_optional(
            "winning_team", partial(_one_of, range(variant.teams))
        ),
        "card_counts": stored.read_each("card_counts", _count),
        # The views of earlier releases lack some of these keys.
        "answers": stored.read_each("answers", answer) if "answers" in stored else (),
        "cards_to_move": stored.read("cards_to_move", _count) if "cards_to_move" in stored else 0,
        "rulings": stored.read_each("rulings", ruling) if "rulings" in stored else (),
    }
    return parts | {"score": stored.read_optional("score", partial(_score, variant, parts))}


def _one_of(choices: Any, value: object) -> Any:
    if isinstance(value, bool) or not isinstance(value, str | int) or value not in choices:
        raise unreadable(f"It cannot be {quote(value)}.")
    return choices[choices.index(value)]


def _by_team(variant: Variant, numbers: Any) -> tuple[int, ...]:
    if (read := one_for_each_team(variant, numbers)) is None:
        raise unreadable(f"{quote(numbers)} is not a whole number for each team.")
    return read


def _score(variant: Variant, view: dict[str, Any], data: Any) -> Score:
    stored = StoredDict(data, "its score")
    contract = Contract.from_dict(variant, stored["contract"])
    gains = [_by_team(variant, stored["points"]), *(r.points for r in view["rulings"] if r.points)]
    totals = totals_without(view["scores"], view["deals_played"], gains)._asdict()
    tricks, reneged_by = stored["tricks_won"], stored["reneged_by"]
    score = Scorer(variant).score(contract, tricks, reneged_by=reneged_by, **totals)
    stored.check_results(
        Code.WRONG_SCORE, makers=score.makers, made=score.made, points=score.points
    )
    return score


class _Turn(NamedTuple):
    """What the deal was last waiting for. `legal` is right only for the viewer's own turn."""

    phase: Phase = Phase.OVER
    seat: int | None = None
    legal: tuple[Action, ...] = ()
    cards_to_move: int = 0


def check_view(variant: Variant, view: View) -> None:
    """Raise ParseError, naming a part of the view that no game could have given.

    The view's own variant is this one without the hook `legal_actions`.
    """
    if not view.calls and not any(view.card_counts):
        _check_undealt(view)
        turn = _Turn()
    else:
        turn = _replay(view)
    turn = _after_rulings(view, turn)
    is_own = view.seat == turn.seat
    if turn.phase is Phase.OVER and view.phase is Phase.DEAL and view.to_act is not None:
        turn, is_own = _Turn(Phase.DEAL, view.to_act, (StartDeal(),)), view.seat == view.to_act
    _expect(view, phase=turn.phase, to_act=turn.seat, cards_to_move=turn.cards_to_move)
    legal = turn.legal if is_own else ()
    if is_own and turn.phase in variant.house_rules.by_phase:
        legal = allowed_actions(variant, _as_a_deal_gives_it(view, legal))
    _expect(view, legal_actions=legal)
    if turn.phase is not Phase.OVER:
        _expect(view, winning_team=None)


def _as_a_deal_gives_it(view: View, legal: tuple[Action, ...]) -> View:
    """A game counts its plies from its start, and also numbers the deals that were thrown in."""
    now, plays = inference.moment_of(view), plays_in(*view.tricks, view.trick)
    moves = [step for step in (now.done if now else ()) if not isinstance(step, PickUp)]
    return evolve(
        view,
        ply=len(view.calls) + len(moves) + len(plays),
        deal_number=view.deals_played + 1,
        legal_actions=Calls.of(view.variant, legal),
    )


def _check_undealt(view: View) -> None:
    _expect(view, card_counts=(0,) * view.variant.players, contract=None, hand=())
    _expect(view, **dict.fromkeys((*inference.PILES, "answers", "sitting_out", "tricks"), ()))
    _expect(view, trick=None, last_trick=None)


def _replay(view: View) -> _Turn:
    variant, now = view.variant, inference.moment_of(view)
    start = Auction(variant, dealer=view.dealer, names=view.names)
    auction = reduce(Auction.apply, (call for _, call in view.calls), start)
    if not (auction.contract and view.contract):
        _expect(view, contract=auction.contract, answers=(), sitting_out=())
        _check_cards(view, ())
        _expect(view, tricks=(), trick=None, last_trick=None)
        if auction.is_over:
            return _Turn()
        return _Turn(Phase.AUCTION, auction.to_act, auction.legal_actions())
    if now is None:
        why = "Its trump, its answers, its phase and its cards fit no moment after this auction."
        raise _impossible("contract", why)
    _expect(view, contract=now.contract, sitting_out=now.contract.sitting_out(variant))
    _expect(view, answers=now.answers)
    _check_cards(view, now.done)
    if not needs_play(variant, now.contract):
        _expect(view, tricks=(), trick=None, last_trick=None)
        return _Turn()
    if now.step is None:
        return _replay_tricks(view)
    _expect(view, last_trick=None)
    legal = now.step.legal_actions(packed.pack(view.hand))
    return _Turn(now.step.phase, now.step.seat, legal, now.cards_to_move(view.seat))


def _check_cards(view: View, done: tuple[Step, ...]) -> None:
    """The viewer's cards must lead back, through the moves that it saw, to a hand as dealt."""
    plays = plays_in(*view.tricks, view.trick)
    played, counts = Counter(seat for seat, _ in plays), card_counts_after(view.variant, done)
    _expect(view, card_counts=tuple(count - played[seat] for seat, count in enumerate(counts)))
    in_hand = 0 if view.seat is None else view.card_counts[view.seat]
    for key, size in (*inference.pile_sizes(done, view.seat).items(), ("hand", in_hand)):
        if len(getattr(view, key)) != size:
            raise _impossible(key, f"It should have {counted(size, 'card')}.")
    hand = Counter((*view.hand, *(card for seat, card in plays if seat == view.seat)))
    deck = Counter(deck_of(view.variant))
    for step, cards in reversed(inference.KnownMoves(view).moves):
        if not (isinstance(step, CardStep) and (pile := step.pile_of(view.seat))):
            continue
        if step.direction(view.seat) < 0:
            hand += Counter(cards)
        elif lost := Counter(cards) - hand:
            raise _impossible(pile, f"The seat got {spaced(lost)}, which is now nowhere.")
        else:
            hand -= Counter(cards)
        if surplus := hand - deck:
            raise _too_many(surplus)
    for held in (hand + Counter(view.kitty), Counter(inference.placed_cards(view))):
        if surplus := held - deck:
            raise _too_many(surplus)


def _replay_tricks(view: View) -> _Turn:
    assert view.contract
    variant, contract = view.variant, view.contract
    trick = Trick.first(
        variant, contract, dealer=view.dealer, trump=contract.trump, names=view.names
    )
    plays, tricks = plays_in(*view.tricks, view.trick), []
    own = [*view.hand, *(card for seat, card in plays if seat == view.seat)]
    for _, card in plays:
        if trick.to_act != view.seat:
            trick = trick.play(card, hand=None)
        else:
            trick = trick.play(card, hand=own)
            own.remove(card)
        if trick.is_over:
            tricks.append(trick)
            trick = trick.next()
    is_waiting = len(tricks) < variant.hand_size
    shows_trick = trick.cards or (is_waiting and view.phase is Phase.PLAY)
    _expect(view, tricks=tuple(tricks), trick=trick if shows_trick else None)
    _expect(view, last_trick=tricks[-1] if tricks and not trick.cards else None)
    _check_hidden_hands(view, trick)
    if not is_waiting:
        return _Turn()
    return _Turn(Phase.PLAY, trick.to_act, tuple(map(Play, trick.legal_cards(view.hand))))


def _check_hidden_hands(view: View, trick: Trick) -> None:
    """The other seats' plays must follow suit, and the cards left over must fit their voids."""
    suit_of, shown_out = trick.trump.suit_of, set[tuple[int, Suit | None]]()
    for each in filter(None, (*view.tricks, view.trick)):
        for seat, card in each.plays:
            if (seat, suit_of(card)) in shown_out:
                raise _impossible("tricks", f"Seat {seat} plays {card} after failing to follow it.")
        shown_out.update(inference.voids_shown_in(each))
    played = Counter(card for _, card in plays_in(*view.tricks, view.trick))
    hidden = Counter(deck_of(view.variant)) - played - Counter(view.hand)
    others = [seat for seat in range(view.variant.players) if seat != view.seat]
    # By Hall's theorem the cards can be dealt unless, for some suits, the seats that can hold
    # nothing else need more cards than those suits have.
    for suits in (set(some) for size in range(len(Suit)) for some in combinations(Suit, size)):
        limited = (s for s in others if all((s, suit) in shown_out for suit in set(Suit) - suits))
        supply = sum(count for card, count in hidden.items() if suit_of(card) in suits)
        if sum(view.card_counts[seat] for seat in limited) > supply:
            raise _impossible("tricks", "The cards that are left cannot fit the seats' voids.")


def _after_rulings(view: View, turn: _Turn) -> _Turn:
    """Check the rulings, the tricks won and the score. A ruling may have ended the deal."""
    variant, contract, reneged_by = view.variant, view.contract, None
    tricks_won = count_by_team(variant, (trick.winner or 0 for trick in view.tricks))
    is_scored = len(view.tricks) == variant.hand_size
    if contract and not needs_play(variant, contract):
        tricks_won, is_scored = every_trick_to_the_makers(variant, contract), True
    for ruling in view.rulings:
        if isinstance(ruling, PlayRuling):
            if turn.phase is not Phase.PLAY or play_ruling_problem(
                variant, ruling, tricks_won, view.sitting_out, view.names
            ):
                raise _impossible("rulings", f"The table could not {ruling.type} then.")
            tricks_won = tricks_after(variant, ruling, tricks_won, view.sitting_out)
            is_scored = True
            reneged_by = ruling.seat if isinstance(ruling, CaughtRenege) else None
        elif isinstance(ruling, Adjustment) and not is_scored:
            raise _impossible("rulings", "Only a scored deal can be adjusted.")
        elif isinstance(ruling, Resignation):
            _expect(view, phase=Phase.OVER)
        turn = _Turn()
    _expect(view, tricks_won=tricks_won)
    score = None
    if contract and is_scored:
        totals = totals_before(view)._asdict()
        score = Scorer(variant).score(contract, tricks_won, reneged_by=reneged_by, **totals)
    _expect(view, score=score)
    return turn


def _expect(view: View, **parts: object) -> None:
    for key, expected in parts.items():
        if getattr(view, key) != expected:
            raise _impossible(key, f"The rest of it gives {quote(to_json_data(expected))}.")


def _too_many(surplus: Counter[Card]) -> ParseError:
    return _impossible("hand", f"The view shows more of {spaced(surplus)} than the deck has.")


def _impossible(key: str, why: str) -> ParseError:
    return unreadable(f"No game could give this view's {key}. {why}", key)
