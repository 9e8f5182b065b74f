"""More ordinary bugs, which a language model wrote from the manual without seeing the test kit.

The general laws were designed with the first twelve in view, and not for the other twelve.
Run this file to count how many are caught with no law:  python -m tests.testing.planted_blind
"""

import warnings

from bideuchre import Bid, Offer, Rank, Trump, presets
from bideuchre.testing import LawBroken, check_variant
from tests.testing.planted import Planted

BLIND = {}


def planted_in(preset):
    def register(rule):
        BLIND[rule.__name__] = lambda buggy: preset.derive(house_rules=[rule(buggy=buggy)])
        return rule

    return register


@planted_in(presets.HOOSIER)
class BigBidNeedsABower(Planted):
    """A bid for six tricks or more in a suit, special bids included, needs a bower in the hand.
    The slip reads a special bid's missing number as zero, so a special bid needs no bower."""

    phases = ("auction",)

    def legal_actions(self, actions, view, /):
        def is_allowed(bid):
            tricks = bid.tricks or (0 if self.buggy else view.variant.hand_size)
            jacks = [bid.trump.suit_of(card) for card in view.hand if card.rank is Rank.JACK]
            return tricks < 6 or not bid.trump.suit or bid.trump.suit in jacks

        return [a for a in actions if not isinstance(a, Bid) or is_allowed(a)]


@planted_in(presets.KITTY)
class NoBuryingTrumps(Planted):
    """The maker may not discard a trump while holding any other card. The slip takes trump from
    the winning bid, although the maker may have changed it after seeing the kitty."""

    phases = ("discard",)

    def legal_actions(self, actions, view, /):
        bids = [call for _, call in view.calls if isinstance(call, Bid)]
        trump = bids[-1].trump if self.buggy else view.contract.trump
        return [a for a in actions if trump.suit_of(a.card) is not trump.suit] or actions


@planted_in(presets.DOUBLE)
class DefendersWaitForTrumpsToBreak(Planted):
    """A defender who has another card may not lead a trump until one has been played in the deal.
    The slip looks for a trump in the last trick only, and not in all the earlier ones."""

    phases = ("play",)

    def legal_actions(self, actions, view, /):
        trump, team_of = view.contract.trump, view.variant.team_of
        if view.trick.cards or team_of(view.seat) == team_of(view.contract.maker):
            return actions
        tricks = view.tricks[-1:] if self.buggy else view.tricks
        if any(trump.suit_of(card) is trump.suit for trick in tricks for card in trick.cards):
            return actions
        return [a for a in actions if trump.suit_of(a.card) is not trump.suit] or actions


@planted_in(presets.ONTARIO)
class DefendersStopAtFifty(Planted):
    """Tricks taken in defence cannot lift a team's total above 50. The slip lets the room that is
    left go negative, so defenders who are already above 50 lose points."""

    reads_totals = True

    def points(self, points, variant, outcome, /):
        defenders = 1 - outcome.makers
        room = 50 - outcome.scores_before[defenders]
        if not self.buggy:
            room = max(room, 0)
        return [min(n, room) if team == defenders else n for team, n in enumerate(points)]


@planted_in(presets.HOOSIER_3.derive(auction_style="open"))
class TwoBidsEach(Planted):
    """A player may bid at most twice in an auction, and after that must pass. The slip counts all
    of the player's calls, so a pass uses up one of the two bids."""

    def legal_calls(self, calls, auction, /):
        mine = [call for seat, call in auction.history if seat == auction.to_act]
        used = len(mine) if self.buggy else sum(isinstance(call, Bid) for call in mine)
        if used < 2:
            return calls
        return [call for call in calls if not isinstance(call, Bid)] or calls


@planted_in(presets.MORE)
class EveryTrickNeedsASuit(Planted):
    """A contract for every trick must be played in a suit. The slip assumes that each special bid
    is for every trick, so it also forbids 7 Alone in high and in low."""

    def legal_trumps(self, trumps, variant, tricks, special, /):
        if self.buggy:
            is_for_all = special is not None or tricks == variant.hand_size
        else:
            is_for_all = tricks == variant.hand_size
        return [trump for trump in trumps if trump.suit] if is_for_all else trumps


@planted_in(presets.STANDARD)
class LoneDefender(Planted):
    """Against a lone maker, one defender may play alone, and then scores double. The slip doubles
    the points of the declarer's seat number, which is a team's number only for seats 0 and 1."""

    declarations = ("defend alone",)

    def offers(self, offers, variant, contract, seat, /):
        is_open = contract.special and not contract.declared("defend alone")
        is_due = is_open and variant.team_of(seat) != variant.team_of(contract.maker)
        return [*offers, Offer("defend alone", sit_out=[(seat + 2) % 4])] if is_due else offers

    def points(self, points, variant, outcome, /):
        seats = [s for s, offer in outcome.contract.declarations if offer.name == "defend alone"]
        teams = seats if self.buggy else [variant.team_of(seat) for seat in seats]
        return [2 * n if team in teams else n for team, n in enumerate(points)]


@planted_in(presets.KITTY_3)
class RightLeadsAgainstABigBid(Planted):
    """Against a contract for five tricks or more, the player on the maker's right leads. The slip
    counts three seats to the left, as at a table of four, and so comes back to the maker."""

    def first_leader(self, seat, variant, contract, /):
        if contract.tricks < 5:
            return seat
        steps = 3 if self.buggy else variant.players - 1
        return (contract.maker + steps) % variant.players


@planted_in(presets.STANDARD)
class HeadTheTrickInNoTrump(Planted):
    """In high and in low, a player who follows suit must beat the best card so far if possible.
    The slip compares with every card in the trick, even one thrown away from another suit."""

    def legal_cards(self, cards, trick, hand, /):
        trump, led = trick.trump, trick.suit_led
        if trump.suit or not trick.cards:
            return cards
        rivals = [card for card in trick.cards if self.buggy or card.suit is led]
        best = max(trump.strength(card) for card in rivals)
        return [c for c in cards if c.suit is led and trump.strength(c) > best] or cards


@planted_in(presets.HOOSIER)
class SecondRightBowerWins(Planted):
    """If both right bowers fall on one trick, the second takes it. The slip gives the trick to
    the card's place in the trick, and forgets to count that place from the leader."""

    def trick_winner(self, seat, trick, /):
        suit = trick.trump.suit
        places = [n for n, c in enumerate(trick.cards) if c.rank is Rank.JACK and c.suit is suit]
        if len(places) < 2:
            return seat
        return places[1] if self.buggy else trick.plays[places[1]][0]


@planted_in(presets.KITTY)
class SetCostsTheShortfallTwice(Planted):
    """Makers who are set in a number bid lose two points for each trick short, and at least two.
    The slip has no minimum, so makers who renege with enough tricks lose nothing, or even gain."""

    def points(self, points, variant, outcome, /):
        if outcome.made or outcome.contract.special:
            return points
        short = outcome.contract.tricks - outcome.tricks_won[outcome.makers]
        loss = 2 * (short if self.buggy else max(short, 1))
        return [-loss if team == outcome.makers else n for team, n in enumerate(points)]


@planted_in(presets.HOOSIER_3)
class MoonWinsUnlessInTheHole(Planted):
    """A player who makes a Moon wins the game at once, unless that player was below zero. The
    slip tests the total after the Moon's points were added, and not the total before."""

    def winning_team(self, team, variant, standing, /):
        outcome = standing.outcome
        if not (outcome.contract.special and outcome.made):
            return team
        totals = standing.scores if self.buggy else standing.before
        return outcome.makers if totals[outcome.makers] >= 0 else team


@planted_in(presets.HOOSIER_3)
class FarBehindMustOpen(Planted):
    """A player who is 15 or more behind the leader may not pass while nobody has bid. The slip
    tests for no calls instead of no bids, so that player may pass after somebody else's pass."""

    phases = ("auction",)

    def legal_actions(self, actions, view, /):
        behind = max(view.scores) - view.scores[view.variant.team_of(view.seat)]
        earlier = [call for _, call in view.calls if self.buggy or isinstance(call, Bid)]
        if earlier or behind < 15:
            return actions
        return [a for a in actions if isinstance(a, Bid)] or actions


@planted_in(presets.STANDARD)
class PartnerGivesBestTrumps(Planted):
    """In an exchange, a partner who holds a trump must give the best one, card after card. The
    slip orders the trumps by their printed rank, which puts the bowers below the queen."""

    phases = ("give",)

    def legal_actions(self, actions, view, /):
        trump = view.contract.trump
        trumps = [a for a in actions if trump.suit_of(a.card) is trump.suit]
        if self.buggy:
            return sorted(trumps, key=lambda a: list(Rank).index(a.card.rank))[-1:] or actions
        return sorted(trumps, key=lambda a: trump.strength(a.card))[-1:] or actions


@planted_in(presets.KITTY)
class ChangeOnlyToAKittySuit(Planted):
    """The maker may keep the trump that was bid, or change to a suit printed on a card of the
    kitty. The slip compares suits to find the trump that was bid, so high and low can swap."""

    phases = ("trump",)

    def legal_actions(self, actions, view, /):
        bid = [call for _, call in view.calls if isinstance(call, Bid)][-1]
        suits = {card.suit for card in view.kitty}
        if self.buggy:
            return [a for a in actions if a.trump.suit in suits | {bid.trump.suit}]
        return [a for a in actions if a.trump is bid.trump or a.trump.suit in suits]


@planted_in(presets.KITTY_3)
class LastPlaceBidsForDouble(Planted):
    """A maker who is alone in last place scores double for a made contract. The slip only checks
    that the maker has the lowest total, so it also pays a maker who shares last place."""

    reads_totals = True

    def points(self, points, variant, outcome, /):
        totals, makers = outcome.scores_before, outcome.makers
        is_last = totals[makers] == min(totals)
        if not self.buggy:
            is_last = is_last and totals.count(min(totals)) == 1
        is_due = is_last and outcome.made
        return [2 * n if is_due and team == makers else n for team, n in enumerate(points)]


@planted_in(presets.MORE)
class NoStealingAnOpponentsSuit(Planted):
    """Nobody may make a number bid in a suit that an opponent has bid in this auction. The slip
    looks only at the standing bid, and so forgets an opponent's bid that has been outbid."""

    def legal_calls(self, calls, auction, /):
        team_of = auction.variant.team_of
        bids = [(seat, call) for seat, call in auction.history if isinstance(call, Bid)]
        seen = bids[-1:] if self.buggy else bids
        theirs = [bid for seat, bid in seen if team_of(seat) != team_of(auction.to_act)]
        taken = {bid.trump for bid in theirs if bid.trump.suit}
        return [c for c in calls if not isinstance(c, Bid) or c.special or c.trump not in taken]


@planted_in(presets.KITTY)
class LowOnlyFromFourToEight(Planted):
    """Low may be played only in a contract for four to eight tricks. The slip uses a range that
    stops before its end, so it forbids eight low."""

    def legal_trumps(self, trumps, variant, tricks, special, /):
        allowed = range(4, 8) if self.buggy else range(4, 9)
        if tricks in allowed:
            return trumps
        return [trump for trump in trumps if trump is not Trump.LOW]


@planted_in(presets.DOUBLE)
class CallTheSweep(Planted):
    """The maker may announce a sweep, which gains six points if the makers take every trick and
    costs six if not. The slip tests that the defenders have no trick, which a renege can fool."""

    declarations = ("sweep",)

    def offers(self, offers, variant, contract, seat, /):
        return [*offers, Offer("sweep")] if seat == contract.maker else offers

    def points(self, points, variant, outcome, /):
        taken, makers = outcome.tricks_won, outcome.makers
        has_all = outcome.made and taken[makers] == variant.hand_size
        is_swept = taken[1 - makers] == 0 if self.buggy else has_all
        stake = (6 if is_swept else -6) if outcome.contract.declared("sweep") else 0
        return [n + stake * (team == makers) for team, n in enumerate(points)]


@planted_in(presets.HOOSIER)
class PartnerLeadsInAMoon(Planted):
    """In a Moon, which is played with a partner, the maker's partner leads. The slip applies this
    to every special bid, so in an Alone the lead passes over the absent partner to a defender."""

    def first_leader(self, seat, variant, contract, /):
        special = contract.special
        if special is None or (special.alone and not self.buggy):
            return seat
        return (contract.maker + 2) % variant.players


@planted_in(presets.HOOSIER_3)
class NoUndertrumping(Planted):
    """When a plain suit has been trumped, a player may not play a lower trump unless holding only
    trumps. The slip lifts the ban only when every card is a lower trump, so a player who holds
    only trumps is forced to play a high one."""

    def legal_cards(self, cards, trick, hand, /):
        trump = trick.trump
        played = [trump.strength(c) for c in trick.cards if trump.suit_of(c) is trump.suit]
        if not played or trick.suit_led is trump.suit:
            return cards
        plain = [c for c in cards if trump.suit_of(c) is not trump.suit]
        allowed = [c for c in cards if c in plain or trump.strength(c) >= max(played)]
        return (allowed or cards) if self.buggy or plain else cards


@planted_in(presets.ONTARIO)
class LastAceWinsInHigh(Planted):
    """In high, if both aces of the suit led fall on one trick, the second takes it. The slip
    counts the aces of any suit, so an ace that is thrown away can take the trick."""

    def trick_winner(self, seat, trick, /):
        if trick.trump is not Trump.HIGH:
            return seat
        aces = [(s, card) for s, card in trick.plays if card.rank is Rank.ACE]
        seats = [s for s, card in aces if self.buggy or card.suit is trick.suit_led]
        return seats[-1] if len(seats) > 1 else seat


@planted_in(presets.ONTARIO)
class OvertricksCountHalf(Planted):
    """A made number bid scores the bid, and one point for each full pair of overtricks. The slip
    halves with round(), so three or seven overtricks earn a point too many."""

    def points(self, points, variant, outcome, /):
        if not outcome.made or outcome.contract.special:
            return points
        bid = outcome.contract.tricks
        over = max(outcome.tricks_won[outcome.makers] - bid, 0)
        score = bid + (round(over / 2) if self.buggy else over // 2)
        return [score if team == outcome.makers else n for team, n in enumerate(points)]


@planted_in(presets.KITTY_3)
class NoWinBeforeEveryoneHasDealtTwice(Planted):
    """Nobody can win until two deals for each player have been scored. The slip adds one for the
    deal just scored, although the count already includes it, so a game can end a deal early."""

    def winning_team(self, team, variant, standing, /):
        played = standing.deals_played + 1 if self.buggy else standing.deals_played
        if played < 2 * variant.players:
            return None
        return team


def broken_law(variant):
    try:
        with warnings.catch_warnings(action="ignore"):
            check_variant(variant)
    except LawBroken as broken:
        return broken.law.__name__
    return None


if __name__ == "__main__":
    for name, table in BLIND.items():
        print(
            f"{name}: caught by {broken_law(table(True))}, false alarm {broken_law(table(False))}"
        )
