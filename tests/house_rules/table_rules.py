"""The rules that families invent most often, written as a user would write them."""

from bideuchre import Bid, HouseRule, NameTrump


def is_trump(card, view):
    trump = view.contract.trump
    return trump.suit_of(card) == trump.suit


class NoMoonBelowZero(HouseRule):
    """A team that is below zero may not make a special bid."""

    phases = ("auction",)

    def legal_actions(self, actions, view, /):
        is_in_the_hole = view.scores[view.variant.team_of(view.seat)] < 0
        return [a for a in actions if not (is_in_the_hole and isinstance(a, Bid) and a.special)]


class HoldYourSuit(HouseRule):
    """You must hold the suit that you bid."""

    phases = ("auction", "trump")

    def legal_actions(self, actions, view, /):
        held = {None, *(card.suit for card in view.hand)}
        trumps = {a: a.trump for a in actions if isinstance(a, Bid | NameTrump) and a.trump}
        return [a for a in actions if a not in trumps or trumps[a].suit in held] or actions


class NoBuriedTrumps(HouseRule):
    """Trumps may not be discarded."""

    phases = ("discard",)

    def legal_actions(self, actions, view, /):
        return [a for a in actions if not is_trump(a.card, view)] or actions


class GiveYourBest(HouseRule):
    """A partner must give the highest trump held."""

    phases = ("give",)

    def legal_actions(self, actions, view, /):
        trumps = [a for a in actions if is_trump(a.card, view)]
        return (
            [max(trumps, key=lambda a: view.contract.trump.strength(a.card))] if trumps else actions
        )


class TrumpMustBeBroken(HouseRule):
    """Trump may not be led until one has been played."""

    phases = ("play",)

    def legal_actions(self, actions, view, /):
        if view.trick.cards or any(is_trump(c, view) for trick in view.tricks for c in trick.cards):
            return actions
        return [a for a in actions if not is_trump(a.card, view)] or actions


class DefendersStopNearTheEnd(HouseRule):
    """Defenders who are near the target score nothing."""

    reads_totals = True
    within: int = 5

    def points(self, points, variant, outcome, /):
        near = [total >= variant.target - self.within for total in outcome.scores_before]
        return [0 if near[team] and team != outcome.makers else n for team, n in enumerate(points)]


class FinalDealDoubles(HouseRule):
    """The last deal counts double."""

    reads_totals = True

    def points(self, points, variant, outcome, /):
        return [2 * n for n in points] if outcome.deals_before + 1 == variant.deal_limit else points


class NobodyBelowZero(HouseRule):
    """Nobody goes below zero."""

    reads_totals = True

    def points(self, points, variant, outcome, /):
        return [
            max(n, -max(total, 0)) for n, total in zip(points, outcome.scores_before, strict=True)
        ]
