"""The points of a deal by a variant's fields, and the words that say why it scored as it did."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from attrs import evolve

from bideuchre.basics.words import by_team, counted
from bideuchre.bidding.terms import defenders_of, needs_play, plays_alone, teams_in_play
from bideuchre.scoring.outcome import Outcome
from bideuchre.variant.choices import DefendersScore, MakersScore, RenegeRuling
from bideuchre.variant.facts import penalty_of, team_of
from bideuchre.variant.house_rule import HouseRule, sentence_of
from bideuchre.variant.variant import Variant


def points_for(variant: Variant, outcome: Outcome) -> tuple[int, ...]:
    """A team that sits out altogether scores nothing."""
    points = _points_if_all_play(variant, outcome)
    if not outcome.contract.declarations:
        return points
    in_play = teams_in_play(variant, outcome.contract.sitting_out(variant))
    return tuple(scored if team in in_play else 0 for team, scored in enumerate(points))


def _points_if_all_play(variant: Variant, outcome: Outcome) -> tuple[int, ...]:
    teams = range(variant.teams)
    offenders = None if outcome.reneged_by is None else team_of(variant, outcome.reneged_by)
    if offenders is not None and (stake := variant.renege_points):
        return tuple(-stake if team == offenders else stake for team in teams)
    if offenders is not None and variant.renege_ruling is RenegeRuling.ALL_TRICKS:
        tricks = tuple(0 if team == offenders else variant.hand_size for team in teams)
        outcome = evolve(outcome, tricks_won=tricks)

    def points_of(team: int) -> int:
        if team == outcome.makers:
            return _for_making(variant, outcome) if outcome.made else -_for_a_set(variant, outcome)
        return 0 if team == offenders else for_defending(variant, outcome, team)[0]

    return tuple(map(points_of, teams))


def _for_making(variant: Variant, outcome: Outcome) -> int:
    special, bid = outcome.contract.special, outcome.contract.tricks
    if special:
        return special.points
    # After a defender's renege the makers count as having taken at least the bid.
    taken = max(bid, outcome.tricks_won[outcome.makers])
    return (bid if variant.makers_score is MakersScore.BID else taken) + variant.made_bonus


def _for_a_set(variant: Variant, outcome: Outcome) -> int:
    if special := outcome.contract.special:
        return penalty_of(special)
    return outcome.contract.tricks if variant.set_penalty is None else variant.set_penalty


def for_defending(variant: Variant, outcome: Outcome, team: int) -> tuple[int, str]:
    """A defending team's points, and words that can follow "scored 3" to say why."""
    special, taken = outcome.contract.special, outcome.tricks_won[team]
    shutout_penalty = (special or variant).shutout_penalty
    for_tricks = taken, f" for taking {counted(taken, 'trick') if taken else 'no trick'}"
    if shutout_penalty and not taken and outcome.reneged_by is None:
        return -shutout_penalty, " for taking no trick"
    if variant.defenders_score is DefendersScore.ALWAYS:
        return for_tricks
    if variant.defenders_score is DefendersScore.NEVER:
        return 0, ", as defenders never score"
    if outcome.made:
        return 0, ", as defenders score only for a set"
    if variant.defenders_score is DefendersScore.WHEN_SET:
        return for_tricks
    return special.points if special else outcome.contract.tricks, " for setting the bid"


# The points after each house rule has run.
Changes: TypeAlias = Sequence[tuple[HouseRule, tuple[int, ...]]]


def reason_for(
    variant: Variant, outcome: Outcome, points: tuple[int, ...], changes: Changes
) -> str:
    contract, makers = outcome.contract, outcome.makers
    is_played, is_renege = needs_play(variant, contract), outcome.reneged_by is not None
    who = "they" if is_played and not (is_renege and outcome.made) else "the makers"
    if is_renege:
        cause = "A defender reneged" if outcome.made else "The makers reneged"
    elif not is_played:
        cause = "No defender stayed in"
    else:
        needed = counted(contract.tricks, "trick")
        needed += f" for {contract.special.name}" if contract.special else ""
        cause = f"The makers needed {needed} and took {outcome.tricks_won[makers]}"
    defenders = [team for team in range(variant.teams) if team != makers]
    sides = {"the makers": [makers], "the defenders": defenders}
    changed = [*changes_told(variant, outcome, points, changes, sides)]

    def gain(teams: Sequence[int]) -> str:
        own, would = [points[team] for team in teams], "would " if changed else ""
        if max(own) < 0:
            return f"{would}lose {by_team(map(abs, own))}"
        return f"{would}score {by_team(own)}"

    verdict = "" if outcome.made else "are set and "
    said = [f"{cause}, so {who} {verdict}{gain([makers])}; the defenders {gain(defenders)}."]
    if is_played and contract.declarations and defenders_of(variant, contract) != defenders:
        said.append("A team that sits out scores nothing.")
    return " ".join(said + changed)


def changes_told(
    variant: Variant,
    outcome: Outcome,
    points: tuple[int, ...],
    changes: Changes,
    sides: Mapping[str, Sequence[int]],
) -> Iterator[str]:
    """What each rule made of the points. `sides` gives the teams that each name stands for."""
    for rule, after in changes:
        parts = [
            f"{by_team(after[team] for team in teams)} to {side}"
            for side, teams in sides.items()
            if any(after[team] != points[team] for team in teams)
        ]
        if parts:
            yield f"{_cause(variant, outcome, rule)} makes the deal worth {', and '.join(parts)}."
        points = after


def _cause(variant: Variant, outcome: Outcome, rule: HouseRule) -> str:
    contract = outcome.contract
    for seat, offer in contract.declarations:
        is_going_alone = seat == contract.maker and offer.sit_out and plays_alone(variant, contract)
        if is_going_alone and offer.name in rule.declarations:
            return "Going alone"
    return f"{sentence_of(rule)} That rule"
