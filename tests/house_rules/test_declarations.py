"""Rules that give a player a choice: the rounds, the scores, the rulings and the bots."""

import pytest

from bideuchre import (
    Auction,
    Contract,
    Declare,
    Decline,
    Game,
    HouseRule,
    InvalidVariant,
    Offer,
    Preparation,
    Scorer,
    ScoreSheet,
    Trick,
    View,
    events,
    every_action,
    presets,
    simulate,
)
from bideuchre.bots import HeuristicBot, SearchBot
from bideuchre.house_rules import DefendersMayFold, MayGoAlone, ShutoutCostsBid
from bideuchre.solver import sample_deals
from bideuchre.testing import check_variant
from tests.table import HANDS, NAMES, after, codes, played_on, refusal, states, texts


class DoubleAndRedouble(HouseRule):
    """A defender may double, and the makers may then redouble."""

    declarations = ("double", "redouble")

    def offers(self, offers, variant, contract, seat, /):
        is_maker = variant.team_of(seat) == variant.team_of(contract.maker)
        name = "redouble" if is_maker else "double"
        is_due = bool(contract.declared("double")) == is_maker and not contract.declared(name)
        return [*offers, Offer(name)] if is_due else offers

    def points(self, points, variant, outcome, /):
        times = 2 ** sum(bool(outcome.contract.declared(name)) for name in self.declarations)
        return [times * n for n in points]


class DefendAlone(HouseRule):
    """A defender may play alone, and scores four more for a set."""

    declarations = ("defend alone",)

    def offers(self, offers, variant, contract, seat, /):
        if variant.team_of(seat) == variant.team_of(contract.maker):
            return offers
        return [*offers, Offer("defend alone", sit_out=[(seat + 2) % 4], after_exchange=True)]

    def points(self, points, variant, outcome, /):
        bonus = 4 if outcome.contract.declared("defend alone") and not outcome.made else 0
        return [n if team == outcome.makers else n + bonus for team, n in enumerate(points)]


class TakeCards(HouseRule):
    """The maker may swap one or two cards with a partner who plays on, for a point each."""

    declarations = ("take 1", "take 2")

    def offers(self, offers, variant, contract, seat, /):
        if seat != contract.maker or contract.declarations:
            return offers
        return [*offers, Offer("take 1", exchange=1), Offer("take 2", exchange=2)]

    def points(self, points, variant, outcome, /):
        price = sum(offer.exchange or 0 for _, offer in outcome.contract.declarations)
        return [n - price if team == outcome.makers else n for team, n in enumerate(points)]


def club(*rules, base=presets.ONTARIO, **changes):
    return base.derive(house_rules=rules, **changes)


def won(variant, *actions, bid="5 hearts"):
    """A game in which the first seat has won the auction."""
    game = Game(variant, seed=1, dealer=variant.players - 1, names=NAMES[: variant.players])
    game = game.deal_cards(HANDS) if variant.hand_size == 8 else game.apply("deal")
    game = game.apply(bid)
    while game.phase == "auction":
        game = game.apply("pass")
    return after(game, *actions)


FOLD, EACH = club(DefendersMayFold(), ShutoutCostsBid()), club(DefendersMayFold(each=True))
THREE = club(DefendersMayFold(), ShutoutCostsBid(), base=presets.KITTY_3, kitty_size=0)


def test_after_each_answer_the_seats_are_asked_again_from_the_maker():
    game = won(
        club(DoubleAndRedouble()), "decline", "declare double", "decline", "declare redouble"
    )
    assert [seat for seat, _ in game.view(None).answers] == [1, 3, 0, 2]
    assert (game.deal.contract.declared("redouble"), game.phase) == ((2,), "play")
    assert game.settle((6, 2)).scores == (24, 8)


def test_a_lone_defender_decides_after_the_exchange_and_the_partner_is_skipped():
    game = won(club(DefendAlone()), bid="Alone 1 hearts")
    game = after(game, "discard QC", "give AH", "declare defend alone")
    assert (game.deal.sitting_out, game.phase) == ((2, 3), "play")
    assert after(game, "play JH", "play QH").deal.tricks[0].is_over
    assert game.settle((7, 1)).scores == (-18, 5)


def test_a_declared_exchange_replaces_the_bids_and_a_playing_partner_takes_the_discards():
    game = won(club(TakeCards()))
    assert texts(game.legal_actions()) == ["decline", "declare take 1", "declare take 2"]
    game = after(game, "declare take 1", "discard QC", "give AH")
    assert (game.phase, game.view(2).received) == ("play", game.view(0).discarded)
    assert won(club(TakeCards()), "declare take 1", bid="Alone 2 hearts").view(0).cards_to_move == 1


@pytest.mark.parametrize("rule", [DoubleAndRedouble(), DefendAlone(), TakeCards()], ids=repr)
def test_a_users_rule_obeys_every_law(rule):
    check_variant(club(rule, DefendersMayFold(each=True)), examples=10)


def test_a_fold_ends_the_deal_with_every_trick_to_the_makers_and_no_shutout():
    game = won(FOLD, "declare fold", bid="Alone 2 hearts")
    assert (game.phase, game.deal.tricks_won, game.scores) == ("deal", (8, 0), (12, 0))
    told = game.events(1)[-2]
    assert told == events.Declared(ply=told.ply, seat=1, name="fold", sitting_out=(1, 2, 3))
    assert game.undo().phase == "declare"


def test_what_is_not_on_offer_is_refused():
    game = won(FOLD)
    assert game.check("declare double").code == "not_offered"
    assert (
        game.check("play JD").code == game.apply("decline").check("decline").code == "wrong_phase"
    )


def test_every_action_lists_the_answers_last_and_has_the_exchange():
    actions = every_action(club(DefendersMayFold(), MayGoAlone(), base=presets.DOUBLE))
    assert actions[-3:] == (Decline(), Declare("fold"), Declare("alone"))
    assert "give AS" in actions


def test_a_contract_is_parsed_by_running_the_rounds():
    rules = club(DoubleAndRedouble())
    both = Contract.parse(rules, "5", maker=0, declarations=[(3, "double"), (0, "redouble")])
    assert (str(both), both.trump, Contract.from_dict(rules, both.to_dict())) == ("5", None, both)
    for wrong in ([(0, "redouble")], [(0, "redouble"), (3, "double")], [(2, "double")]):
        error = refusal(Contract.parse, rules, "5 clubs", maker=0, declarations=wrong)
        assert codes(error) == ["not_offered"]


def test_the_five_objects_need_the_preparation():
    contract = after(Auction(FOLD, dealer=3), "Moon hearts").contract
    for error in (
        refusal(Scorer(FOLD).score, contract, (8, 0)),
        refusal(Trick.first, FOLD, contract, dealer=3),
    ):
        assert "Preparation" in str(error)
    folded = Preparation(FOLD, contract, HANDS).apply("declare fold")
    assert (folded.is_over, folded.needs_play) == (True, False)
    assert ScoreSheet(FOLD).add(folded.contract).scores == (24, 0)
    assert codes(refusal(Trick.first, FOLD, folded.contract, dealer=3)) == ["wrong_phase"]


@pytest.mark.parametrize(
    ("variant", "tricks", "reneged_by", "code"),
    [
        (FOLD, (7, 1), None, "wrong_trick_count"),
        (FOLD, (8, 0), 0, "no_renege"),
        (EACH, (2, 1), 1, "no_renege"),
        (EACH, None, None, "wrong_trick_count"),
        (THREE, (5, 1, 1), None, "wrong_trick_count"),
    ],
)
def test_the_scorer_refuses_a_result_that_the_fold_rules_out(variant, tricks, reneged_by, code):
    contract = Contract.parse(variant, "5 hearts", maker=0, declarations=[(1, "fold")])
    assert codes(refusal(Scorer(variant).score, contract, tricks, reneged_by=reneged_by)) == [code]


def test_a_team_that_folded_gains_nothing_from_a_set_or_a_renege_and_sets_nobody():
    rules = THREE.derive(defenders_score="bid_when_set", win_by="making_or_setting")
    contract = Contract.parse(rules, "5 hearts", maker=0, declarations=[(1, "fold")])
    sheet = ScoreSheet(rules, (0, 40, 0)).add(contract, (4, 0, 3))
    assert (sheet.scores, sheet.is_over) == ((-5, 40, 5), False)
    harsh = Scorer(rules.derive(renege_points=2))
    assert harsh.score(contract, (0, 0, 0), reneged_by=2).points == (2, 0, -2)


def test_with_one_of_three_teams_out_the_other_two_rule_as_two_teams():
    game = won(THREE, "declare fold", "decline")
    assert (game.concede(0).deal.tricks_won, game.concede(2).scores) == ((0, 0, 7), (7, 0, -5))
    assert [game.view(seat).can_concede for seat in range(3)] == [True, False, True]
    assert codes(refusal(game.settle, (5, 1, 1))) == ["wrong_trick_count"]
    assert codes(refusal(game.rule_renege, 1)) == ["wrong_claim"]


@pytest.mark.parametrize("base", [presets.KITTY, presets.ONTARIO, presets.KITTY_3], ids=str)
def test_every_view_reads_back_and_can_be_sampled_even_after_a_misdeal(base):
    later = DefendersMayFold(each=True, after_exchange=True)
    rules = club(later, *([MayGoAlone(exchange=1)] if base.teams == 2 else []), base=base)
    for game in states(Game(rules, seed=3).apply("deal"), limit=120):
        if game.phase in ("play", "auction", "over") or game.deal.tricks:
            continue
        view = game.view(game.ply % base.players)
        assert next(sample_deals(view, seed=1)).view(view.seat).answers == view.answers
        for each in (view, *([] if game.deal.is_over else [game.misdeal().view(None)])):
            assert View.from_dict(each.to_dict()) == each


def test_a_view_with_forged_answers_is_refused():
    data = won(EACH, "decline", "declare fold").view(0).to_dict()
    data["answers"] = data["answers"][1:]
    assert codes(refusal(View.from_dict, data)) == ["unreadable"]


def test_the_printed_rules_name_the_declaration():
    assert "may let a player **declare** fold" in FOLD.describe()


def offering(answer):
    class Odd(HouseRule):
        declarations = ("odd",)

        def offers(self, offers, variant, contract, seat, /):
            return answer if seat == contract.maker else offers

    return Odd()


@pytest.mark.parametrize(
    "answer",
    [
        None,
        ["odd"],
        [Offer("even")],
        [Offer("odd"), Offer("odd")],
        [Offer("odd", sit_out=[0])],
        [Offer("odd", sit_out=[4])],
        [Offer("odd", exchange=9)],
        [Offer("odd", exchange=-1)],
        [Offer("odd", exchange=1, after_exchange=True)],
        [Offer("odd", exchange=1)],
    ],
    ids=repr,
)
def test_an_offer_that_breaks_the_table_is_a_faulty_rule(answer):
    rules = club(offering(answer), exchange_order="with_kitty")
    assert codes(refusal(won, rules)) == ["faulty_house_rule"]


@pytest.mark.parametrize("names", ["double", ("Double",), ("two  spaces",), (1,)])
def test_a_name_that_records_could_not_hold_is_refused(names):
    rule = type("BadNames", (HouseRule,), {"declarations": names, "offers": lambda *_: ()})
    with pytest.raises(InvalidVariant, match="lower-case"):
        club(rule())


def test_a_lone_exchange_is_checked_when_the_variant_is_built():
    error = refusal(club, MayGoAlone(exchange=9))
    assert (error.problems[0].rule, error.problems[0].field) == (
        "exchange_too_large",
        "house_rules",
    )


class Gift(HouseRule):
    """Its name says fold, but it only moves points."""

    declarations = ("fold",)
    points_for_it: int

    def offers(self, offers, variant, contract, seat, /):
        return [Offer("fold")] if seat == 1 else offers

    def points(self, points, variant, outcome, /):
        return points[0], points[1] + self.points_for_it * len(outcome.contract.declarations)


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot(effort=0.2)], ids=repr)
@pytest.mark.parametrize(("points", "answer"), [(3, Declare("fold")), (-3, Decline())])
def test_a_bot_goes_by_the_points_and_not_by_the_name(bot, points, answer):
    assert bot.choose(won(club(Gift(points_for_it=points))).view(1)) == answer


@pytest.mark.parametrize(
    ("hand", "answer"),
    [("QC QC KC QS QS KS QD QD", Declare("fold")), ("QC QC KC QS QS KS JH JH", Decline())],
)
def test_against_a_moon_the_bot_folds_a_hopeless_hand_but_not_a_sure_trick(hand, answer):
    rest = list(presets.ONTARIO.cards) * 2
    for card in hand.split():
        rest.remove(next(each for each in rest if str(each) == card))
    hands = [rest[:8], hand, rest[8:16], rest[16:]]
    game = Game(FOLD, dealer=3).deal_cards(hands).apply("Moon hearts")
    assert HeuristicBot().choose(game.view(1)) == answer


def test_a_simulation_says_how_often_each_declaration_is_made():
    figures = simulate(club(MayGoAlone(times=2)), games=2)
    (alone,) = figures.declarations
    assert alone.name == "alone"
    assert 0 < alone.declared.value < 1 < alone.offers <= figures.deals
    assert "Declared when offered: alone" in str(figures)


def test_a_whole_game_with_both_rules_is_saved_and_restored():
    game = played_on(Game(club(MayGoAlone(exchange=2), DefendersMayFold()), seed=1), limit=200)
    assert Game.from_json(game.to_json()) == game
    assert {type(action) for _, action in game.history} >= {Declare, Decline}
