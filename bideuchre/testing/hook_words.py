"""Saying in a sentence what a hook was asked, and what it made of the answer so far."""

from collections.abc import Callable
from typing import Any

from bideuchre import Auction, Bid, Contract, Outcome, Pass, Standing, Trick, Variant, View
from bideuchre.basics.words import by_team, counted, first_few, listed, spaced
from bideuchre.moves.actions import as_called
from bideuchre.moves.hooks import Question
from bideuchre.moves.seats import read_names, team_name


def sentence(question: Question[Any], answer: Any) -> str:
    """Such as "for a bid of 3, it forbids low, and leaves clubs, diamonds, hearts and spades"."""
    return f"{_situation(question)}, it {_change(question, answer)}"


def player(variant: Variant, seat: int) -> str:
    return read_names(variant, None)[seat]


def side(variant: Variant, team: int | None) -> str:
    return "nobody" if team is None else team_name(variant, read_names(variant, None), team)


def contract_by(variant: Variant, contract: Contract) -> str:
    declared = (f"{player(variant, seat)} declares {o.name}" for seat, o in contract.declarations)
    return listed((f"{player(variant, contract.maker)} plays {contract}", *declared))


def _situation(question: Question[Any]) -> str:
    match question.arguments:
        case (Auction() as auction,):
            return _calls(auction.names, auction.history)
        case (Trick() as trick,):
            return _trick(trick)
        case (Trick() as trick, tuple() as hand):
            return f"{_trick(trick)}, with {spaced(hand)} in hand"
        case (View() as view,):
            now = _calls(view.names, view.calls)
            if view.contract:
                won = [call for _, call in view.calls if isinstance(call, Bid)][-1]
                now = f"when {contract_by(view.variant, view.contract)}"
                if won.trump not in (None, view.contract.trump):
                    now += f" after bidding {won.trump}"
                now += f", {_trick(view.trick)}" if view.trick else ""
            return f"{now}, with {spaced(view.hand)} in hand and totals of {by_team(view.scores)}"
        case (Variant() as variant, Contract() as contract, *seat):
            asked = "".join(
                f", for {player(variant, each)}" for each in seat if isinstance(each, int)
            )
            return f"when {contract_by(variant, contract)}{asked}"
        case (Variant() as variant, Outcome() as outcome):
            return _outcome(variant, outcome)
        case (Variant() as variant, Standing() as standing):
            deals = counted(standing.deals_played, "deal")
            last = _outcome(variant, standing.outcome)
            return f"at totals of {by_team(standing.scores)} after {deals}, {last}"
        case _:
            _, tricks, special = question.arguments
            return f"for a bid of {getattr(special, 'name', tricks)}"


def _calls(names: tuple[str, ...], calls: tuple[tuple[int, Pass | Bid], ...]) -> str:
    said = [f"{as_called(call)} from {names[seat]}" for seat, call in calls]
    return f"after {listed(said)}" if said else "at the first call"


def _trick(trick: Trick) -> str:
    if not trick.cards:
        return f"on lead in {trick.trump}"
    return f"after {spaced(trick.cards)} in {trick.trump}, led by {trick.names[trick.leader]}"


def _outcome(variant: Variant, outcome: Outcome) -> str:
    facts = [contract_by(variant, outcome.contract), f"the tricks go {by_team(outcome.tricks_won)}"]
    if outcome.reneged_by is not None:
        facts.append(f"{player(variant, outcome.reneged_by)} reneges")
    if hasattr(outcome, "scores_before"):
        facts.append(f"deal {outcome.deals_before + 1} began at {by_team(outcome.scores_before)}")
    return f"when {listed(facts)}"


def _briefly(item: object) -> object:
    """A call or a card without its verb."""
    return as_called(item) if isinstance(item, Bid) else getattr(item, "card", item)


def _change(question: Question[Any], answer: Any) -> str:
    before, first = question.answer_so_far, question.arguments[0]
    if question.hook.startswith("legal_"):
        gone = first_few([_briefly(item) for item in before if item not in answer])
        left = first_few([*map(_briefly, answer)]) or "nothing"
        return f"forbids {gone}, and leaves {left}" if gone else "forbids nothing"
    variant: Any = first.variant if isinstance(first, Trick) else first
    words: dict[str, tuple[str, Callable[[Any], str]]] = {
        "offers": ("the offers", lambda offers: listed(o.name for o in offers) or "none"),
        "first_leader": ("the first leader", lambda seat: player(variant, seat)),
        "trick_winner": ("the trick's winner", lambda seat: player(variant, seat)),
        "points": ("the points", lambda points: f"({by_team(points)})"),
        "winning_team": ("the winner", lambda team: side(variant, team)),
    }
    what, as_text = words[question.hook]
    if answer == before:
        return f"leaves {what} as {as_text(answer)}"
    return f"changes {what} from {as_text(before)} to {as_text(answer)}"
