"""Following the written tricks: who played what, who took each, and who reneged."""

from collections.abc import Iterator

from attrs import Factory, define, evolve

from bideuchre.basics.problems import Code, Problem
from bideuchre.basics.words import counted, listed
from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.packed import CardSet
from bideuchre.cards.trump import Trump
from bideuchre.records.notes import Noted, TrickNote
from bideuchre.records.referee.holdings import Holdings
from bideuchre.rules.actions import Play
from bideuchre.rules.card_problems import odd_trump
from bideuchre.rules.trick import Trick, trick_of
from bideuchre.rules.trick_rules import TrickRules, playable

# Plain tuples, since there is one for each card: the trick's number, the seat and the card.
_Play = tuple[int, int, Card]


@define
class Played:
    """As much of the play as can be trusted."""

    tricks: list[Trick] = Factory(list)
    takers: list[int] = Factory(list)
    wrong_winners: list[Problem] = Factory(list)
    reneges: list[Problem] = Factory(list)
    fatal: Problem | None = None


def follow_play(
    rules: TrickRules,
    leader: int,
    notes: list[Noted[TrickNote]],
    holdings: Holdings,
    *,
    may_stop_short: bool,
    trust_arrows: bool,
) -> Played:
    played, plays, held = Played(), list[_Play](), holdings.known()
    for number, (note, line) in enumerate(notes, start=1):
        trick = trick_of(rules, leader, note.cards)
        problem = _shape_problem(rules, note, number, may_stop_short and number == len(notes))
        for seat, card in () if problem else trick.plays:
            if problem := holdings.take(seat, Play(card)):
                break
            plays.append((number, seat, card))
        if problem:
            played.fatal = evolve(problem, line=line, trick=number)
            _forget_from(_first_in_doubt(problem, plays, number), played, plays)
            break
        played.tricks.append(trick)
        if (winner := trick.winner) is not None:
            if note.taker not in (None, winner):
                played.wrong_winners.append(_wrong_winner(trick, note, rules.names, line, number))
            taker = note.taker if trust_arrows and note.taker is not None else winner
            played.takers.append(taker)
            leader = winner if taker in trick.sitting_out else taker
    for _, seat, card in plays:
        if held[seat].get(card):
            held[seat][card] -= 1
    kept = [
        packed.among(holdings.surely_kept(s, cards, rules.trump)) for s, cards in enumerate(held)
    ]
    played.reneges = [
        evolve(problem, line=notes[(problem.trick or 1) - 1].line)
        for problem in _reneges(rules, played.tricks, plays, kept)
    ][::-1]
    return played


def _shape_problem(
    rules: TrickRules, note: TrickNote, number: int, may_be_short: bool
) -> Problem | None:
    variant = rules.variant
    if number > variant.hand_size:
        message = f"This is one trick too many: a deal has {variant.hand_size}."
        return Problem(Code.WRONG_TRICK_COUNT, message, expected=variant.hand_size, found=number)
    if note.number not in (None, number):
        message = (
            f"This is trick {number} by the count, not trick {note.number}. "
            "Is a trick missing, or written twice?"
        )
        return Problem(Code.WRONG_TRICK_COUNT, message, expected=number, found=note.number)
    size, found = rules.trick_size, len(note.cards)
    if found > size or (found < size and not (may_be_short and note.taker is None)):
        why = " while the maker goes alone" if rules.sitting_out else ""
        message = f"Trick {number} has {counted(found, 'card')}, but {size} players play{why}."
        return Problem(Code.WRONG_CARD_COUNT, message, expected=size, found=found)
    return None


def _first_in_doubt(problem: Problem, plays: list[_Play], number: int) -> int:
    """When a card appears once too often, any of its appearances may be the slip."""
    anyones = problem.code is Code.TOO_MANY_COPIES
    suspects = (
        earlier
        for earlier, seat, card in plays
        if card in problem.cards and (anyones or seat == problem.seat)
    )
    return next(suspects, number)


def _forget_from(number: int, played: Played, plays: list[_Play]) -> None:
    plays[:] = [play for play in plays if play[0] < number]
    del played.tricks[number - 1 :], played.takers[number - 1 :]
    played.wrong_winners = [p for p in played.wrong_winners if (p.trick or 0) < number]


def _wrong_winner(
    trick: Trick, note: TrickNote, names: tuple[str, ...], line: int, number: int
) -> Problem:
    winner, taker, cards = trick.winner, note.taker, dict(trick.plays)
    assert winner is not None
    assert taker is not None
    best, claimed = cards[winner], cards.get(taker)
    if claimed is None:
        why = f"{names[taker]} sits out."
    elif claimed is best:
        why = "Of equal cards the first played wins."
    else:
        why = f"{best} beats {claimed} in {trick.trump}, with {trick.suit_led} led."
        why += odd_trump_aside(trick.trump, best)
    return Problem(
        Code.WRONG_WINNER,
        f"Trick {number} was given to {names[taker]}, but {names[winner]} won it. {why}",
        seat=taker,
        cards=(best,),
        expected=winner,
        found=taker,
        line=line,
        trick=number,
    )


def _reneges(
    rules: TrickRules, tricks: list[Trick], plays: list[_Play], hands: list[CardSet]
) -> Iterator[Problem]:
    """Last first: going backwards, each card played joins the hand that it must have been in."""
    for number, seat, card in reversed(plays):
        hands[seat] = packed.joined(hands[seat], card)
        allowed = playable(hands[seat], rules.following[tricks[number - 1].cards[0]])
        if not packed.holds(allowed, card):
            later = [play for play in plays if play[0] > number and play[1] == seat]
            yield _renege(
                rules.names[seat], tricks[number - 1], (number, seat, card), allowed, later
            )


def _renege(name: str, trick: Trick, play: _Play, allowed: CardSet, later: list[_Play]) -> Problem:
    (number, seat, card), cards = play, packed.distinct_cards(allowed)
    held = listed(cards, "or")
    for proof_number, _, proof in later:
        if proof in cards:
            cards, held = (proof,), f"{proof}, and played it in trick {proof_number}"
            break
    aside = odd_trump_aside(trick.trump, trick.cards[0], card, *cards)
    return Problem(
        Code.MUST_FOLLOW_SUIT,
        f"{name} reneged in trick {number}: {trick.suit_led} were led and {name} played {card}, "
        f"but still held {held}.{aside}",
        seat=seat,
        cards=cards,
        expected=trick.suit_led,
        found=card,
        trick=number,
    )


def odd_trump_aside(trump: Trump, *cards: Card) -> str:
    odd = odd_trump(trump, *cards)
    what = "The joker is the best" if odd is Card.JOKER else f"{odd} is the left bower: it is a"
    return f" {what} {trump[:-1]} while {trump} are trump." if odd else ""
