"""Following the written tricks: who played what, and who took each."""

from attrs import Factory, define, evolve

from bideuchre.basics.words import counted
from bideuchre.problems import Code, Problem
from bideuchre.records.notes import Noted, TrickNote
from bideuchre.records.referee.holdings import Holdings
from bideuchre.records.referee.reneges import WrittenTrick, odd_trump_aside, reneges_in
from bideuchre.rules.actions import Play
from bideuchre.rules.trick import Trick, trick_of
from bideuchre.rules.trick_rules import TrickRules


@define
class Played:
    """As much of the play as can be trusted."""

    written: list[WrittenTrick] = Factory(list)
    wrong_winners: list[Problem] = Factory(list)
    reneges: list[Problem] = Factory(list)
    unproved: list[tuple[int, int]] = Factory(list)  # The trick and seat of each doubtful card.
    fatal: Problem | None = None

    @property
    def tricks(self) -> list[Trick]:
        return [each.trick for each in self.written]

    @property
    def takers(self) -> list[int]:
        return [each.taker for each in self.written if each.taker is not None]

    @property
    def has_gaps(self) -> bool:
        is_short = any(not each.trick.is_over for each in self.written[:-1])
        return is_short or any(each.unwritten_before for each in self.written)


def follow_play(
    rules: TrickRules,
    leader: int | None,
    notes: list[Noted[TrickNote]],
    holdings: Holdings,
    *,
    may_stop_short: bool,
    trust_arrows: bool,
) -> Played:
    """`leader` is None while nobody knows whose lead it is. A trick with names then tells."""
    played, held, number, unwritten = Played(), holdings.known(), 0, 0
    room = max(rules.variant.hand_size - len(notes), 0)
    for place, (note, line) in enumerate(notes, start=1):
        number += 1
        if note.seats and (note.number or 0) > number:
            unwritten, number, leader = (
                unwritten + (note.number or 0) - number,
                note.number or 0,
                None,
            )
        elif note.seats and note.number is None and room:  # It could be any trick of the deal.
            unwritten, leader = room, None
        trick = trick_of(rules, note.seats[0] if note.seats else leader or 0, note.cards)
        may_be_short = bool(note.seats) or (may_stop_short and place == len(notes))
        problem = _shape_problem(rules, note, number, may_be_short) or _turn_problem(
            rules, note, leader
        )
        for seat, card in () if problem else trick.plays:
            if problem := holdings.take(seat, Play(card)):
                break
        if problem:
            played.fatal = evolve(problem, line=line, trick=number)
            _forget_the_doubtful(played, problem)
            break
        winner = trick.winner
        if winner is not None and note.taker not in (None, winner):
            played.wrong_winners.append(_wrong_winner(trick, note, rules.names, line, number))
        taker = note.taker if trust_arrows and note.taker is not None else winner
        played.written.append(WrittenTrick(trick, number, line, taker, unwritten))
        leader = winner if taker in trick.sitting_out else taker
    played.reneges, played.unproved = reneges_in(rules, played.written, holdings, held)
    return played


def _shape_problem(
    rules: TrickRules, note: TrickNote, number: int, may_be_short: bool
) -> Problem | None:
    variant = rules.variant
    if number > variant.hand_size:
        message = f"This is one trick too many: a deal has {variant.hand_size}."
        return Problem(Code.WRONG_TRICK_COUNT, message, expected=variant.hand_size, found=number)
    if note.number not in (None, number):
        message = f"This is trick {number} by the count, not trick {note.number}. "
        if (note.number or 0) > number:
            message += 'Write the tricks between, or put a name before each card, as in "Ann JS".'
        else:
            message += "Is a trick out of order, or written twice?"
        return Problem(Code.WRONG_TRICK_COUNT, message, expected=number, found=note.number)
    size, found = rules.trick_size, len(note.cards)
    if found > size or (found < size and not (may_be_short and note.taker is None)):
        why = " while the maker goes alone" if rules.sitting_out else ""
        message = f"Trick {number} has {counted(found, 'card')}, but {size} players play{why}."
        return Problem(Code.WRONG_CARD_COUNT, message, expected=size, found=found)
    return None


def _turn_problem(rules: TrickRules, note: TrickNote, leader: int | None) -> Problem | None:
    names = rules.names
    if not note.seats and leader is None:
        message = 'Nothing says who led to this trick. Put a name before each card, as in "Ann JS".'
        return Problem(Code.UNREADABLE, message)
    turns = rules.turns[note.seats[0] if leader is None else leader]
    for place, (seat, due) in enumerate(zip(note.seats, turns, strict=False)):
        if seat != due:
            why = f"it was {names[due]}'s {'turn' if place else 'lead'}"
            why = f"{names[seat]} sits out" if seat in rules.sitting_out else why
            message = f"{names[seat]} played {note.cards[place]} out of turn: {why}."
            return Problem(Code.OUT_OF_TURN, message, seat=seat, expected=due, found=seat)
    return None


def _forget_the_doubtful(played: Played, problem: Problem) -> None:
    """When a card appears once too often, any of its appearances may be the slip."""
    anyones = problem.code is Code.TOO_MANY_COPIES
    for place, each in enumerate(played.written):
        if any(
            card in problem.cards and (anyones or seat == problem.seat)
            for seat, card in each.trick.plays
        ):
            del played.written[place:]
            played.wrong_winners = [p for p in played.wrong_winners if (p.trick or 0) < each.number]
            return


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
