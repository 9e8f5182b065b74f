"""Rules from published games that need code. The TOML files beside this one name them.

bideuchre rules examples/house_rules/mmbp.toml --plugin examples/house_rules/published.py
"""

from bideuchre import Contract, HouseRule, Standing, Trump, Variant


class LeadByTrump(HouseRule):
    """The maker leads in a suit, the maker's right at high, and the maker's left at low."""

    def first_leader(self, seat: int, variant: Variant, contract: Contract, /) -> int:
        seats_to_the_left = {Trump.HIGH: -1, Trump.LOW: 1}
        assert contract.trump
        return (contract.maker + seats_to_the_left.get(contract.trump, 0)) % variant.players


class DefendersGoOutFromTarget(HouseRule):
    """Defenders win by setting the makers only if they had reached the target before that deal."""

    def winning_team(self, team: int | None, variant: Variant, standing: Standing, /) -> int | None:
        if team is None or team == standing.outcome.makers or variant.target is None:
            return team
        return team if standing.before[team] >= variant.target else None
