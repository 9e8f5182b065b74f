"""Why a deal scored what it did: the points by the fields, and then each rule that changed them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from bideuchre.basics.words import by_team, counted, listed
from bideuchre.bidding.terms import needs_play, plays_alone
from bideuchre.scoring.outcome import Outcome
from bideuchre.variant.house_rule import HouseRule, sentence_of
from bideuchre.variant.variant import Variant

# The points after each house rule has run.
Changes: TypeAlias = Sequence[tuple[HouseRule, tuple[int, ...]]]


def reason_for(
    variant: Variant, outcome: Outcome, points: tuple[int, ...], changes: Changes
) -> str:
    contract, makers = outcome.contract, outcome.makers
    if outcome.reneged_by is not None:
        cause = "A defender reneged" if outcome.made else "The makers reneged"
    elif not needs_play(variant, contract):
        cause = "No defender stayed in against the makers"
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

    who = "the makers" if outcome.made and outcome.reneged_by is not None else "they"
    verdict = "" if outcome.made else "are set and "
    said = [f"{cause}, so {who} {verdict}{gain([makers])}; the defenders {gain(defenders)}."]
    if names := dict.fromkeys(offer.name for _, offer in contract.declarations):
        said.append(f"Declared: {listed(names)}.")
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
            f"{by_team(after[team] for team in teams)} for {side}"
            for side, teams in sides.items()
            if any(after[team] != points[team] for team in teams)
        ]
        if parts:
            yield f"{_cause(variant, outcome, rule)} makes it {', and '.join(parts)}."
        points = after


def _cause(variant: Variant, outcome: Outcome, rule: HouseRule) -> str:
    contract = outcome.contract
    for seat, offer in contract.declarations:
        is_going_alone = seat == contract.maker and offer.sit_out and plays_alone(variant, contract)
        if is_going_alone and offer.name in rule.declarations:
            return "Going alone"
    return f"{sentence_of(rule)} That rule"
