"""A player's choice in words: a label for each answer to an offer, and what each would bring."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from bideuchre.basics.words import capitalized, counted, listed
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.offers import Offer, label_of
from bideuchre.bidding.steps import AnswerOffers
from bideuchre.bidding.terms import as_it_stands, defenders_of, exchange_of, needs_play
from bideuchre.engine.known_moves import moment_of
from bideuchre.engine.table_rules import totals_before
from bideuchre.moves.actions import Action, Declare, Decline, Phase
from bideuchre.moves.seats import partners_of, team_name
from bideuchre.rulings.early_ends import tricks_after
from bideuchre.rulings.kinds import Concession
from bideuchre.scoring.scorer import Scorer
from bideuchre.variant.facts import team_of
from bideuchre.variant.house_rule import sentence_of

if TYPE_CHECKING:
    from bideuchre.engine.view import View


def labels_of(view: View) -> dict[Action, str]:
    """The label of each legal answer, with the decline last."""
    now = moment_of(view) if view.phase is Phase.DECLARE else None
    if not now or not isinstance(now.step, AnswerOffers):
        return {}
    labels: dict[Action, str] = {Declare(offer.name): label_of(offer) for offer in now.step.offers}
    labels[Decline()] = _decline_label(view, now.contract, now.step.offers)
    return {answer: label for answer, label in labels.items() if answer in view.legal_actions}


def _decline_label(view: View, contract: Contract, offers: Sequence[Offer]) -> str:
    if own := next((offer.decline_label for offer in offers if offer.decline_label), None):
        return own
    leaving = {seat for offer in offers for seat in offer.sit_out}
    if view.seat in leaving:
        return "Play on"
    if partners := [s for s in partners_of(view.variant, view.seat or 0) if s in leaving]:
        return f"Play with {listed(view.names[seat] for seat in partners)}"
    if all(offer.exchange is not None for offer in offers) and exchange_of(contract):
        return f"Take {exchange_of(contract)}"
    return "None of these" if offers[1:] else f"No {offers[0].name}"


def consequences(view: View, answer: Declare | Decline) -> Iterator[str]:
    """What the answer does, and what this seat's side then scores if nothing more is declared."""
    variant, now = view.variant, moment_of(view)
    assert now
    contract, team = as_it_stands(now.after(answer).contract), team_of(variant, view.seat or 0)
    leaving = [seat for seat in contract.sitting_out(variant) if seat not in view.sitting_out]
    changes_exchange = exchange_of(contract) != exchange_of(now.contract)
    if changes_exchange:
        yield f"Each partner gives the maker {counted(exchange_of(contract), 'card')}."
    if leaving:
        others = [view.names[seat] for seat in leaving if seat != view.seat]
        absent = ["you", *others] if view.seat in leaving else others
        yield capitalized(f"{listed(absent)} {'sits' if absent == others[:1] else 'sit'} out.")
    elif isinstance(answer, Declare) and not changes_exchange:
        yield from (sentence_of(r) for r in variant.house_rules if answer.name in r.declarations)
    if not needs_play(variant, contract):
        (points,) = points_if(view, contract, variant.hand_size)
        makers = team_of(variant, contract.maker)
        yield (
            f"The deal ends at once. Your side {gain(points[team], 'scores', 'loses')}, "
            f"against {points[makers]} for {team_name(variant, view.names, makers)}."
        )
        return

    def own(counts: range) -> str:
        return _span([each[team] for taken in counts for each in points_if(view, contract, taken)])

    made, failed = own(range(contract.tricks, variant.hand_size + 1)), own(range(contract.tricks))
    if made == failed:
        yield f"Your side {made}, whether the bid is made or set."
    else:
        yield f"If the bid is made, your side {made}. If it is set, your side {failed}."


def cost_of_conceding(view: View) -> str:
    assert view.contract
    assert view.seat is not None
    variant, team = view.variant, team_of(view.variant, view.seat)
    tricks = tricks_after(variant, Concession(view.seat), view.tricks_won, view.sitting_out)
    score = Scorer(variant).score(view.contract, tricks, **totals_before(view)._asdict())
    is_shut_out = team != score.makers and not tricks[team] and score.points[team] < 0
    return (
        "If you concede, the other side takes every trick that is left. Your side then "
        f"{gain(score.points[team], 'scores', 'loses')}"
        f"{', because it is shut out with no trick' if is_shut_out else ''}."
    )


def points_if(view: View, contract: Contract, taken: int) -> list[tuple[int, ...]]:
    """The points if the makers take so many tricks, and any one other team takes the rest."""
    variant, totals = view.variant, totals_before(view)._asdict()
    makers, teams = team_of(variant, contract.maker), range(variant.teams)
    splits = [
        [{other: variant.hand_size - taken, makers: taken}.get(team, 0) for team in teams]
        for other in defenders_of(variant, contract) or [makers]
    ]
    return [Scorer(variant).score(contract, each, **totals).points for each in splits]


def gain(points: int, scores: str, loses: str) -> str:
    return f"{loses} {-points}" if points < 0 else f"{scores} {points}"


def _span(points: Sequence[int]) -> str:
    least, most = min(points), max(points)
    if least == most:
        return gain(least, "scores", "loses")
    if least < 0 <= most:
        return f"may lose up to {-least}" + (f", or score up to {most}" if most else "")
    return f"loses {-most} to {-least}" if most < 0 else f"scores {least} to {most}"
