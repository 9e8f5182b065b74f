"""What the kit does for a user who has written no law, or a law that fails."""

import pickle

import pytest
from hypothesis import assume, given, settings

from bideuchre import Bid, Game, HouseRule, Offer
from bideuchre.testing import LAW_NAMES, LawBroken, baseline, check_variant, strategies
from tests.house_rules.rules import AllDoubled, Mercy, PartnerLeads, RaiseBy, ontario_with
from tests.house_rules.table_rules import NoBuriedTrumps
from tests.table import HANDS, after, texts
from tests.testing.planted import table_of
from tests.testing.planted_blind import BLIND


def failure(variant, *laws, only=None, examples=10, **options):
    with pytest.raises(LawBroken) as caught:
        check_variant(
            variant, laws=laws, skip=set(LAW_NAMES) - {only}, examples=examples, **options
        )
    return caught.value


def yields(game):
    yield False


async def waits(game):
    return False


@pytest.mark.parametrize(
    "law",
    [
        yields,
        waits,
        *(lambda game, a=a: a for a in ([False], (False, "why"), iter([False]), 0, "no")),
    ],
)
def test_a_law_that_gives_no_verdict_is_refused(law):
    with pytest.raises(TypeError, match="no verdict"):
        check_variant("ontario", laws=[law], examples=1)


def test_a_failure_has_its_law_and_a_game_that_fails_it_again():
    def under_twelve(game):
        assume(game.sheet.rows)
        best = max(game.sheet.rows[-1].points)
        assert best < 12

    broken = failure("ontario", under_twelve)
    assert (broken.law, len(broken.game.deals)) == (under_twelve, 1)
    assert broken.game.ply <= 10
    assert "\n    best = " in str(broken)


def test_deals_that_do_not_matter_are_dropped():
    def no_bid_in_the_third_deal(game):
        return not (game.deals_played == 2 and any(game.scores) and game.phase == "play")

    game = failure("more", no_bid_in_the_third_deal).game
    assert (len(game.deals), game.ply <= 5, no_bid_in_the_third_deal(game)) == (1, True, False)


class Lopsided(HouseRule):
    def points(self, points, variant, outcome, /):
        return points[0] + 1, points[1]


def test_the_users_law_comes_first_and_a_built_in_one_says_how_to_skip_it():
    turning = "turning_the_table_turns_the_result"
    broken = failure(ontario_with(Lopsided()), lambda game: game.phase != "give", only=turning)
    assert broken.law.__name__ == "<lambda>"
    assert str(broken).count("skip=") == str(broken).count(f'skip="{turning}"') == 1
    alone = pickle.loads(pickle.dumps(failure(ontario_with(Lopsided()), only=turning)))
    with pytest.raises(AssertionError, match="one seat to the left"):
        alone.law(alone.game)


class CrashesWhenSet(HouseRule):
    def points(self, points, variant, outcome, /):
        return [n // outcome.made for n in points]


def test_the_law_of_a_crash_makes_the_move_that_crashed():
    broken = failure(ontario_with(CrashesWhenSet()))
    with pytest.raises(Exception, match="ZeroDivisionError"):
        broken.law(broken.game)


class WrongSignIfDoubled(HouseRule):
    declarations = ("double",)

    def offers(self, offers, variant, contract, seat, /):
        return [Offer("double")] if seat == (contract.maker + 1) % 4 else offers

    def points(self, points, variant, outcome, /):
        return [-2 * n for n in points] if outcome.contract.declared("double") else points


def test_one_more_trick_is_tried_with_declarations_and_the_report_has_names():
    broken = failure(ontario_with(WrongSignIfDoubled()), only="one_more_trick_never_lowers_points")
    assert broken.game is None
    assert "Player 2 declares double, Player 1 and Player 3 would score" in str(broken)


class Late(HouseRule):
    reads_totals = True
    marks: tuple[int, ...] = (124, 37)

    def points(self, points, variant, outcome, /):
        return [2 * n for n in points]


def test_each_whole_number_of_a_rule_is_reached_as_a_count_of_deals_and_as_a_total():
    counts, totals = set(), set()

    def watch(game):
        counts.add(game.deals_played)
        totals.update(game.scores)

    check_variant(ontario_with(Late()), laws=[watch], skip=LAW_NAMES, examples=25)
    assert counts >= {123, 124, 125, 36, 37, 38}
    assert totals >= {36, 37, 38}


class NoRaiseOverTheRight(HouseRule):
    """Means either opponent, but looks only at the one on the right."""

    def legal_calls(self, calls, auction, /):
        is_theirs = auction.standing_bid and auction.standing_bid[0] == (auction.to_act - 1) % 4
        return [c for c in calls if not (is_theirs and isinstance(c, Bid) and c.special)]


class WinsOnExactlyForty(HouseRule):
    total: int = 40

    def winning_team(self, team, variant, standing, /):
        return standing.scores.index(self.total) if self.total in standing.scores else team


def planted(name):
    return BLIND.get(name, lambda buggy: table_of(name, buggy)[0])


@pytest.mark.parametrize(
    ("law", "table"),
    [
        ("the_left_bower_is_a_trump", planted("FirstLeadIsTrump")),
        ("only_the_order_of_cards_matters", planted("LastAceWinsInHigh")),
        ("only_the_order_of_cards_matters", planted("PartnerGivesBestTrumps")),
        ("a_special_bid_needs_what_its_number_needs", planted("BigBidNeedsABower")),
        ("only_the_final_trump_matters", planted("NoBuryingTrumps")),
        ("defending_teams_are_alike", planted("BestDefenderScoresOneMore")),
        ("makers_who_renege_are_set", planted("DoubledPenalty")),
        ("gains_and_losses_keep_their_sign", planted("DefendersStopAtFifty")),
        ("a_won_game_stays_won_with_more_points", planted("WinByFive")),
        (
            "a_won_game_stays_won_with_more_points",
            lambda bug: ontario_with(WinsOnExactlyForty() if bug else Mercy()),
        ),
        (
            "either_partner_may_have_bid",
            lambda bug: ontario_with(NoRaiseOverTheRight() if bug else RaiseBy()),
        ),
    ],
)
def test_a_general_law_catches_a_slip_and_passes_the_mended_rule(law, table):
    assert f'skip="{law}"' in str(failure(table(True), only=law, examples=12))
    check_variant(table(False), skip=set(LAW_NAMES) - {law}, examples=12)


def test_the_summary_shows_what_each_hook_changed():
    rules = (RaiseBy(), PartnerLeads(), NoBuriedTrumps(), "last_twin_wins", AllDoubled(), Mercy())
    summary = check_variant(ontario_with(*rules, "may_go_alone"), skip=LAW_NAMES, examples=5)
    assert list(summary.examples) == [f"{each.rule}.{each.hook}" for each in summary.hooks]
    assert all(
        len(set(some)) == 3 for name, some in summary.examples.items() if "alone" not in name
    )
    assert all(text in str(summary) for some in summary.examples.values() for text in some)
    assert "changes the points from (" in summary.examples["AllDoubled.points"][0]


@settings(max_examples=150)
@given(strategies.games(strategies.variants(jokers=True, draws=True), rulings=True))
def test_without_house_rules_the_baseline_is_the_game(game):
    plain, deal, rows = baseline(game), game.deal, game.sheet.rows
    assert (plain.legal_actions, plain.winning_team) == (game.legal_actions(), game.winning_team)
    assert plain.points == (rows[-1].points if rows else None)
    tricks = [trick for trick in (*deal.tricks, deal.trick) if trick] if deal else []
    assert not tricks or plain.first_leader == tricks[0].leader
    winners = [None, *(trick.winner_so_far for trick in tricks if trick.cards)]
    assert plain.trick_winner == winners[-1]


def test_the_baseline_ignores_every_house_rule():
    rules = (RaiseBy(), PartnerLeads(), "last_twin_wins", AllDoubled(), Mercy(), "may_go_alone")
    game = Game(ontario_with(*rules), dealer=3, scores=(15, 0)).deal_cards(HANDS).apply("5 hearts")
    assert ("6 clubs" in baseline(game).legal_actions, game.is_legal("6 clubs")) == (True, False)
    assert (baseline(game).first_leader, baseline(game).points) == (None, None)
    game = after(game, "p", "p", "p")
    assert baseline(game).legal_actions is None
    game = after(game, "decline", "play AS", "play QS", "play AS")
    assert (baseline(game).first_leader, game.deal.trick.leader) == (0, 2)
    assert (baseline(game).trick_winner, game.deal.trick.winner_so_far) == (2, 0)
    assert texts(baseline(game).legal_actions) == ["play JS", "play QS"]
    game = game.settle((6, 2))
    assert (baseline(game).points, game.deal.points) == ((6, 2), (12, 4))
    assert (baseline(game).winning_team, game.winning_team) == (None, 0)
