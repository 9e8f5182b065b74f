"""Ordinary bugs in house rules, each beside a correct law of the kind that a user would write.

Each rule is right unless its setting `buggy` is true. Run this file to count how many of the bugs
`check_variant` catches with its default arguments:  python -m tests.testing.planted
"""

import time
import warnings

from bideuchre import Bid, HouseRule, Offer, Scorer, Trump, presets
from bideuchre.testing import check_variant

BUGS = {}


class Planted(HouseRule):
    buggy: bool = False


def planted_in(preset):
    def register(rule):
        BUGS[rule.__name__] = rule, preset
        return rule

    return register


def table_of(name, buggy):
    rule, preset = BUGS[name]
    return preset.derive(house_rules=[rule(buggy=buggy)]), rule.law


def just_scored(game):
    """The last row, and the points that the fields alone give it. None in the middle of a deal."""
    if not (game.deal.is_over and game.deal.score):
        return None, None
    row = game.sheet.rows[-1]
    return row, Scorer(game.variant.derive(house_rules=[])).points(row)


def just_ended(game):
    """The last row, if the totals alone have just decided whether the game goes on."""
    resigned = any(ruling.type == "resign" for ruling in game.rulings)
    return game.sheet.rows[-1] if game.deal.is_over and game.deal.score and not resigned else None


def playable(game):
    return {action.card for action in game.legal_actions()} if game.phase == "play" else set()


def is_trump(trick, card):
    return trick.trump.suit_of(card) is trick.trump.suit


@planted_in(presets.ONTARIO)
class FirstLeadIsTrump(Planted):
    """Forgets the left bower."""

    def legal_cards(self, cards, trick, hand, /):
        if trick.cards or len(hand) < trick.variant.hand_size:
            return cards
        trumps = [
            c for c in cards if (c.suit is trick.trump.suit if self.buggy else is_trump(trick, c))
        ]
        return trumps or cards

    @staticmethod
    def law(game):
        deal = game.deal
        if game.phase == "play" and not deal.tricks and not deal.trick.cards:
            trumps = {card for card in deal.hands[game.to_act] if is_trump(deal.trick, card)}
            assert not trumps or playable(game) == trumps


@planted_in(presets.STANDARD)
class LastPlayerMustTrump(Planted):
    """Takes the fourth card to be the last, even in a lone deal."""

    def legal_cards(self, cards, trick, hand, /):
        before_the_last = 3 if self.buggy else 3 - len(trick.sitting_out)
        trumps = [card for card in cards if is_trump(trick, card)]
        return trumps if trumps and len(trick.cards) == before_the_last else cards

    @staticmethod
    def law(game):
        if game.phase == "play" and len(game.deal.trick.cards) == 3 - len(game.deal.sitting_out):
            assert len({is_trump(game.deal.trick, card) for card in playable(game)}) == 1


@planted_in(presets.HOOSIER)
class OvertrumpIfYouCan(Planted):
    """Counts a twin of the best trump as a higher one."""

    def legal_cards(self, cards, trick, hand, /):
        played = [trick.trump.strength(card) for card in trick.cards if is_trump(trick, card)]
        if not played or is_trump(trick, trick.cards[0]):
            return cards
        least = max(played) + (not self.buggy)
        return [
            c for c in cards if is_trump(trick, c) and trick.trump.strength(c) >= least
        ] or cards

    @staticmethod
    def law(game):
        trick = game.deal.trick
        if game.phase != "play" or not trick.cards or is_trump(trick, trick.cards[0]):
            return
        hand, strength = game.deal.hands[game.to_act], trick.trump.strength
        played = [strength(card) for card in trick.cards if is_trump(trick, card)]
        if played and all(trick.trump.suit_of(card) != trick.suit_led for card in hand):
            higher = {c for c in hand if is_trump(trick, c) and strength(c) > max(played)}
            assert playable(game) == (higher or set(hand))


@planted_in(presets.DOUBLE)
class NoBowerLeadWithTwoLeft(Planted):
    """Counts different cards, and so misses a hand with twins."""

    def legal_cards(self, cards, trick, hand, /):
        plain = [c for c in cards if not (str(c)[0] == "J" and is_trump(trick, c))]
        size = len(cards if self.buggy else hand)
        return plain if plain and size == 2 and not trick.cards else cards

    @staticmethod
    def law(game):
        if game.phase == "play" and not game.deal.trick.cards:
            hand = game.deal.hands[game.to_act]
            assert len(hand) == 2 or playable(game) == set(hand)


@planted_in(presets.STANDARD)
class NoOutbiddingPartner(Planted):
    """Forgets that seats wrap round."""

    def legal_calls(self, calls, auction, /):
        if not auction.standing_bid:
            return calls
        gap = auction.to_act - auction.standing_bid[0]
        return calls[:1] if (gap if self.buggy else gap % 4) == 2 else calls

    @staticmethod
    def law(game):
        standing = game.deal.auction.standing_bid
        if game.phase == "auction" and standing and standing[0] % 2 == game.to_act % 2:
            assert len(game.legal_actions()) == 1


@planted_in(presets.ONTARIO)
class RaiseByTwoUpToTheTop(Planted):
    """Forgets that 8 may be bid over 7."""

    def legal_calls(self, calls, auction, /):
        standing = auction.standing_bid and auction.standing_bid[1].tricks
        if not standing:
            return calls
        least = standing + 2 if self.buggy else min(standing + 2, 8)
        return [c for c in calls if not isinstance(c, Bid) or c.special or c.tricks >= least]

    @staticmethod
    def law(game):
        standing = game.deal.auction.standing_bid
        if game.phase == "auction" and standing and standing[1].tricks == 7:
            assert game.is_legal("8 hearts")


@planted_in(presets.KITTY)
class DealerNeedsNoJump(Planted):
    """Tests the dealer's seat for truth, so seat 0 is never the dealer after two bids."""

    def legal_calls(self, calls, auction, /):
        bids = [call for _, call in auction.history if isinstance(call, Bid)]
        is_dealer = auction.to_act == auction.dealer and (auction.dealer or not self.buggy)
        if len(bids) < 2 or is_dealer or bids[-1].special:
            return calls
        return [c for c in calls if not isinstance(c, Bid) or c.tricks != bids[-1].tricks + 1]

    @staticmethod
    def law(game):
        standing = game.deal.auction.standing_bid
        if game.phase == "auction" and game.to_act == game.deal.dealer and standing:
            tricks = standing[1].tricks or 11
            assert tricks == 11 or game.is_legal(f"{tricks + 1} hearts")


@planted_in(presets.ONTARIO)
class RightOfMakerLeadsAgainstALoner(Planted):
    """Knows only the bids that have an exchange as lone bids."""

    def first_leader(self, seat, variant, contract, /):
        special = contract.special
        is_lone = special and (special.exchange if self.buggy else special.alone)
        return (contract.maker - 1) % variant.players if is_lone else seat

    @staticmethod
    def law(game):
        deal = game.deal
        if game.phase == "play" and deal.sitting_out and not deal.tricks:
            assert deal.trick.leader == (deal.contract.maker - 1) % 4


@planted_in(presets.KITTY)
class LeftLeadsInNoTrump(Planted):
    """Forgets low, in a special bid only."""

    def first_leader(self, seat, variant, contract, /):
        forgets = self.buggy and contract.special and contract.trump is Trump.LOW
        return seat if contract.trump.suit or forgets else (contract.maker + 1) % 4

    @staticmethod
    def law(game):
        deal = game.deal
        if game.phase == "play" and not deal.tricks and not deal.contract.trump.suit:
            assert deal.trick.leader == (deal.contract.maker + 1) % 4


@planted_in(presets.ONTARIO)
class DoubledPenalty(Planted):
    """Counts tricks, and so ignores `made` after a renege."""

    def points(self, points, variant, outcome, /):
        short = outcome.tricks_won[outcome.makers] < outcome.contract.tricks
        is_set = short if self.buggy else not outcome.made
        return [2 * n if is_set and team == outcome.makers else n for team, n in enumerate(points)]

    @staticmethod
    def law(game):
        row, plain = just_scored(game)
        assert not row or row.points[row.makers] == plain[row.makers] * (1 if row.made else 2)


@planted_in(presets.STANDARD)
class BonusForExactlyTheBid(Planted):
    """Pays makers who had just enough tricks, and then reneged."""

    def points(self, points, variant, outcome, /):
        is_exact = outcome.tricks_won[outcome.makers] == outcome.contract.tricks
        bonus = is_exact and (self.buggy or outcome.made)
        return [n + bonus * (team == outcome.makers) for team, n in enumerate(points)]

    @staticmethod
    def law(game):
        row, plain = just_scored(game)
        assert not row or row.made or row.points == plain


@planted_in(presets.HOOSIER_3)
class BestDefenderScoresOneMore(Planted):
    """Gives the point to the first defender on a tie, where nobody should get it."""

    def points(self, points, variant, outcome, /):
        first, second = ((outcome.makers + n) % 3 for n in (1, 2))
        taken = outcome.tricks_won
        best = first if taken[first] >= taken[second] else second
        is_due = self.buggy or taken[first] != taken[second]
        return [n + (is_due and team == best) for team, n in enumerate(points)]

    @staticmethod
    def law(game):
        row, plain = just_scored(game)
        if row and len({n for team, n in enumerate(row.tricks_won) if team != row.makers}) == 1:
            assert row.points == plain


@planted_in(presets.DOUBLE)
class BonusForASweep(Planted):
    """Leaves out a bid of exactly every trick."""

    def points(self, points, variant, outcome, /):
        taken = outcome.tricks_won[outcome.makers]
        is_due = taken == 12 and (taken > outcome.contract.tricks or not self.buggy)
        return [n + 3 * (is_due and team == outcome.makers) for team, n in enumerate(points)]

    @staticmethod
    def law(game):
        row, plain = just_scored(game)
        if row and row.tricks_won[row.makers] == 12:
            assert row.points[row.makers] == plain[row.makers] + 3


@planted_in(presets.MORE)
class OneShortCostsOne(Planted):
    """Also lets off a special bid in no-trump."""

    def points(self, points, variant, outcome, /):
        contract = outcome.contract
        applies = not contract.special or (self.buggy and contract.trump is Trump.HIGH)
        one_short = outcome.tricks_won[outcome.makers] == contract.tricks - 1 and not outcome.made
        return [
            -1 if applies and one_short and t == outcome.makers else n for t, n in enumerate(points)
        ]

    @staticmethod
    def law(game):
        row, plain = just_scored(game)
        assert not (row and row.contract.special) or row.points == plain


@planted_in(presets.ONTARIO)
class WinByFive(Planted):
    """Uses abs(), so a team that is five behind can win."""

    def winning_team(self, team, variant, standing, /):
        if team is None:
            return None
        lead = standing.scores[team] - standing.scores[1 - team]
        return team if (abs(lead) if self.buggy else lead) >= 5 else None

    @staticmethod
    def law(game):
        if just_ended(game) and (team := game.winning_team) is not None:
            assert game.scores[team] - game.scores[1 - team] >= 5


@planted_in(presets.HOOSIER)
class WinByTwo(Planted):
    """Wants a lead of more than two."""

    def winning_team(self, team, variant, standing, /):
        lead = max(standing.scores) - min(standing.scores)
        return team if lead >= 2 + self.buggy else None

    @staticmethod
    def law(game):
        if just_ended(game) and max(game.scores) >= game.variant.target:
            assert game.is_over == (max(game.scores) - min(game.scores) >= 2)


@planted_in(presets.ONTARIO)
class DefendersGoOutBySetting(Planted):
    """Misses a total of exactly the target."""

    def winning_team(self, team, variant, standing, /):
        defenders = 1 - standing.outcome.makers
        is_there = standing.scores[defenders] >= variant.target + self.buggy
        return defenders if is_there and not standing.outcome.made else team

    @staticmethod
    def law(game):
        row = just_ended(game)
        if row and not row.made and game.scores[1 - row.makers] >= 52:
            assert game.winning_team == 1 - row.makers


@planted_in(presets.KITTY_3)
class MakersWinTies(Planted):
    """Gives a tie between the two defenders to the makers too."""

    def winning_team(self, team, variant, standing, /):
        best, makers = max(standing.scores), standing.outcome.makers
        is_tie = best >= variant.target and standing.scores.count(best) > 1
        return makers if is_tie and (self.buggy or standing.scores[makers] == best) else team

    @staticmethod
    def law(game):
        if just_ended(game) and game.is_over:
            assert game.scores[game.winning_team] == max(game.scores)


@planted_in(presets.STANDARD)
class MercyAtForty(Planted):
    """Misses a lead of exactly 40."""

    def winning_team(self, team, variant, standing, /):
        best, worst = max(standing.scores), min(standing.scores)
        is_enough = best - worst >= 40 + self.buggy
        return standing.scores.index(best) if is_enough and team is None else team

    @staticmethod
    def law(game):
        assert not just_ended(game) or game.is_over or max(game.scores) - min(game.scores) < 40


@planted_in(presets.ONTARIO)
class RedoubleCountsFour(Planted):
    """Adds the two doublings, in a set special bid only."""

    declarations = ("double", "redouble")

    def offers(self, offers, variant, contract, seat, /):
        if seat == contract.maker:
            return [Offer("redouble")] if contract.declared("double") else offers
        return [Offer("double")] if seat == (contract.maker + 1) % 4 else offers

    def points(self, points, variant, outcome, /):
        count = len(outcome.contract.declarations)
        adds = self.buggy and outcome.contract.special and not outcome.made
        return [n * (1 + count if adds else 2**count) for n in points]

    @staticmethod
    def law(game):
        if game.deal.is_over and game.deal.score and game.deal.contract.declared("redouble"):
            assert not any(n % 4 for n in game.deal.points)


# This rule is meant to pay more for one trick fewer.
ON_PURPOSE = {"BonusForExactlyTheBid": "one_more_trick_never_lowers_points"}


def is_caught(name, buggy=True):
    variant, law = table_of(name, buggy)
    try:
        with warnings.catch_warnings(action="ignore"):
            check_variant(variant, laws=[law], skip=ON_PURPOSE.get(name, ()))
    except AssertionError:
        return True
    return False


if __name__ == "__main__":
    for name in BUGS:
        caught, start = is_caught(name), time.process_time()
        false_alarm = is_caught(name, buggy=False)
        print(f"{name}: {caught=} {false_alarm=}, {time.process_time() - start:.1f} s to pass")
