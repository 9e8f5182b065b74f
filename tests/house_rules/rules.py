"""House rules that several tests use."""

from bideuchre import Bid, HouseRule, presets


def ontario_with(*rules, **changes):
    return presets.ONTARIO.derive(house_rules=rules, **changes)


class RaiseBy(HouseRule):
    """A bid must beat the standing one by some tricks."""

    step: int = 2

    def legal_calls(self, calls, auction, /):
        least = (auction.standing_bid[1].tricks or 0) + self.step if auction.standing_bid else 0
        return [c for c in calls if not isinstance(c, Bid) or c.special or c.tricks >= least]


class PartnerLeads(HouseRule):
    """The maker's partner leads."""

    def first_leader(self, seat, variant, contract, /):
        return (contract.maker + 2) % variant.players


class NoTrumpLeads(HouseRule):
    """Nobody leads a trump while holding another card."""

    def legal_cards(self, cards, trick, hand, /):
        plain = [card for card in cards if trick.trump.suit_of(card) is not trick.trump.suit]
        return plain if plain and not trick.cards else cards


class Mercy(HouseRule):
    """A lead of 20 points wins."""

    def winning_team(self, team, variant, standing, /):
        best, worst = max(standing.scores), min(standing.scores)
        return standing.scores.index(best) if best - worst >= 20 else team


class AllDoubled(HouseRule):
    """All points count twice."""

    def points(self, points, variant, outcome, /):
        return [2 * each for each in points]
