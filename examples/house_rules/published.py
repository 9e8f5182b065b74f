"""Rules from published games that need code. The TOML files beside this one name them.

bideuchre rules examples/house_rules/mmbp.toml --plugin examples/house_rules/published.py
"""

from collections.abc import Iterable

from bideuchre import Action, Bid, Card, Contract, HouseRule, Pass, Standing, Trump, Variant, View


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


class JokerMustBid(HouseRule):
    """If everyone passes, the player who holds the joker must bid three."""

    phases = ("auction",)

    def legal_actions(self, actions: tuple[Action, ...], view: View, /) -> Iterable[Action]:
        if len(view.calls) < view.variant.players:
            return actions
        # The auction goes round twice only for this bid, so every other call is then a pass.
        is_stuck = Card.JOKER in view.hand and all(call == Pass() for _, call in view.calls)
        return [Bid(3) if is_stuck else Pass()]
