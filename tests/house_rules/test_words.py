"""What players read about a house rule: in the score, a choice, the log, the sheet and a review."""

import pytest

from bideuchre import (
    Declare,
    Decline,
    HouseRule,
    InvalidVariant,
    Offer,
    Play,
    Record,
    analyse,
    presets,
    validate_record,
)
from bideuchre.analysis.review import analyse_written
from bideuchre.bots import Hint
from bideuchre.records.report import sheet_rows
from tests.house_rules.test_declarations import DoubleAndRedouble, club, won
from tests.table import NAMES, after

GO_ALONE = {"rule": "may_go_alone", "times": 2}
FOLD = club("defenders_may_fold", "shutout_costs_bid")
ALONE_OR_FOLD = club(GO_ALONE, "defenders_may_fold")


def log(game):
    return [event.describe(NAMES) for event in game.events(0)]


def test_the_score_gives_the_points_by_the_fields_and_then_what_going_alone_made_of_them():
    game = won(ALONE_OR_FOLD, "declare alone", "decline").settle((6, 2))
    assert game.deal.score.reason == (
        "The makers needed 5 tricks and took 6, so they would score 6; the defenders would score 2."
        " Going alone makes the deal worth 12 to the makers."
    )
    result = game.view(1).explain().result
    assert "Ann and Cy would score 6;" in result
    assert result.endswith("Going alone makes the deal worth 12 to Ann and Cy.")


def test_each_rule_that_changed_the_points_is_told_in_order_and_no_other():
    variant = club(GO_ALONE, DoubleAndRedouble())
    doubled = won(variant, "declare alone", "declare double", "decline").settle((6, 2))
    assert doubled.deal.score.reason.endswith(
        "Going alone makes the deal worth 12 to the makers. A defender may double, and the makers "
        "may then redouble. That rule makes the deal worth 24 to the makers, and 4 to the "
        "defenders."
    )
    plain = won(variant, "decline", "decline", "decline").settle((6, 2))
    by_the_fields = won(presets.ONTARIO).settle((6, 2)).deal.score
    assert plain.deal.score.reason == by_the_fields.reason


class Insure(HouseRule):
    """The maker may insure the bid."""

    declarations = ("insure",)
    is_faulty: bool = False

    def offers(self, offers, variant, contract, seat, /):
        offer = Offer("insure", label=7 if self.is_faulty else "Buy cover", decline_label="Risk it")
        return [*offers, offer] if seat == contract.maker else offers


@pytest.mark.parametrize(
    ("rule", "labels"),
    [
        ("defenders_may_fold", ["Fold", "Play on"]),
        (GO_ALONE, ["Go alone", "Play with Cy"]),
        (DoubleAndRedouble(), ["Double", "No double"]),
        (Insure(), ["Buy cover", "Risk it"]),
    ],
)
def test_each_answer_has_a_label_in_a_players_words(rule, labels):
    game = won(club(rule))
    said = game.view(game.to_act).explain()
    assert list(said.labels.values()) == labels
    assert set(said.labels) == set(game.legal_actions())
    assert said.task == f"Your choice: {' or '.join(labels)}."


def test_a_label_that_is_not_text_is_a_fault_of_the_rule():
    with pytest.raises(InvalidVariant, match="labels are text"):
        won(club(Insure(is_faulty=True)))


def test_a_choice_says_what_happens_and_then_the_points_of_the_players_own_side():
    assert won(FOLD).view(1).explain().choices == {
        Declare("fold"): "You and Dee sit out. The deal ends at once. "
        "Your side scores 0, against 8 for Ann and Cy.",
        Decline(): "If the bid is made, your side may lose up to 5, or score up to 3. "
        "If it is set, your side scores 4 to 8.",
    }
    assert won(ALONE_OR_FOLD).view(0).explain().choices[Declare("alone")] == (
        "Cy sits out. If the bid is made, your side scores 10 to 16. "
        "If it is set, your side loses 10."
    )


def test_the_log_says_what_was_declined_and_lists_only_those_whom_a_fold_took_out():
    assert log(won(ALONE_OR_FOLD, "decline"))[-1] == "Ann declines to go alone."
    game = won(ALONE_OR_FOLD, "declare alone", "declare fold")
    assert log(game)[-2] == "Bob chooses to fold. Bob and Dee sit out."
    assert game.events(0)[-2].to_dict()["sitting_out"] == [1, 2, 3]


def test_a_sheet_says_who_folded_and_shows_no_tricks_but_keeps_its_data():
    sheet = won(ALONE_OR_FOLD, "declare alone", "declare fold").sheet
    assert sheet.as_table()[1][:3] == ["1", "Ann: 5 hearts (alone, fold by Bob)", "no play"]
    assert "5 hearts (alone, fold by Bob)  no play" in str(sheet)
    assert sheet.rows[0].tricks_won == (8, 0)


@pytest.mark.parametrize(("bid", "could"), [("6 hearts", "could"), ("7 hearts", "could not")])
def test_after_a_fold_the_analysis_is_of_the_deal_if_it_had_been_defended(bid, could):
    folded = won(FOLD, "declare fold", bid=bid)
    defended = analyse(won(FOLD, "decline", bid=bid).deal)
    found = analyse(folded.deal)
    assert found.best_tricks == defended.best_tricks == 6
    assert f"If the defenders had played, it {could} have been made" in found.verdict
    report = validate_record(str(Record.from_game(folded)))
    assert analyse_written(report, report.deals[0], None).verdict == found.verdict


@pytest.mark.parametrize("left_out", [(), ("Bids:",), ("Bids:", "Dealer:")])
@pytest.mark.parametrize("other_rules", [(), ("score_floor",), ("must_hold_trump",)])
def test_a_written_fold_is_analysed_under_any_rule_and_without_its_calls(other_rules, left_out):
    folded = won(club("defenders_may_fold", *other_rules), "declare fold")
    text = str(Record.from_game(folded)).replace("Declared:", "Contract: Ann 5 hearts\nDeclared:")
    lines = (line for line in text.splitlines() if not line.startswith(left_out))
    report = validate_record("\n".join(lines))
    assert analyse_written(report, report.deals[0], None).verdict == (
        "Bob chose to fold. If the defenders had played, it could have been made: "
        "against the best defence the makers take 6 tricks."
    )


EACH_MAY_FOLD = club({"rule": "defenders_may_fold", "each": True})


def test_the_analysis_and_the_explanation_name_a_defender_who_folded_alone():
    game = won(EACH_MAY_FOLD, "decline", "declare fold")
    assert analyse(game.deal).verdict.startswith("Dee chose to fold. It could be made")
    assert "Ann won the bid. Dee chose to fold." in game.view(0).explain().contract


@pytest.mark.parametrize(
    ("declared", "shown"),
    [
        ("Declared: Dee fold\nTook: 7, 1", "fold by Dee"),
        ("Declared: Bob fold\nDeclared: Dee fold", "fold by Bob, fold by Dee"),
        ("Declared: Them fold", "fold by Them"),
    ],
)
def test_the_sheet_of_a_record_names_only_those_who_folded(declared, shown):
    top = "Players: Ann, Bob, Cy, Dee\nTeams: Us, Them\nContract: Ann 5 hearts"
    report = validate_record(f"{top}\n{declared}", EACH_MAY_FOLD)
    assert list(sheet_rows(report))[1][1] == f"Ann 5 hearts ({shown})"


def test_the_score_says_why_a_team_that_folded_has_nothing():
    variant = presets.KITTY_3.derive(house_rules=["defenders_may_fold"])
    record = "Contract: Player 1 4 hearts\nDeclared: Player 2 fold\nTook: 4, 0, 3"
    assert (
        validate_record(record, variant)
        .deals[0]
        .reason.endswith("the defenders score 0, 3. A team that sits out scores nothing.")
    )
    assert won(FOLD, "declare fold").deal.score.reason.startswith(
        "No defender stayed in, so the makers score 8;"
    )


def test_a_choice_of_a_smaller_exchange_says_who_gives_how_many():
    choices = won(club("may_take_fewer"), bid="Alone 2 hearts").view(0).explain().choices
    assert choices[Declare("take 0")].startswith("You get no cards from Cy. ")
    assert choices[Declare("take 1")].startswith("You get 1 card from Cy. ")


def test_a_hint_calls_an_answer_by_its_label():
    labels = won(FOLD).view(1).explain().labels
    best, other = Hint(Decline(), 2.0), Hint(Declare("fold"), 0.0)
    assert best.describe(labels=labels) == "Hint: play on."
    assert other.describe(best, labels=labels) == "Or fold, which is about 2.0 points worse."


def test_the_log_says_when_a_card_beat_its_twin():
    def last_line(*cards):
        return log(after(won(presets.ONTARIO), *map(Play, cards)))[-1]

    assert last_line("AH", "QH", "AH", "QH") == "Ann takes trick 1. The first AH beats its twin."
    assert last_line("AH", "QH", "JH", "QH") == "Cy takes trick 1."


def test_a_player_is_told_when_conceding_would_cost_a_shutout():
    game = won(FOLD, "decline")
    assert game.view(1).explain().concede == (
        "If you concede, the other side takes every trick that is left, and scores 8. "
        "Your side loses 5, because it is shut out with no trick."
    )
    assert game.concede(1).scores == (8, -5)
    assert game.view(0).explain().concede.endswith("and scores 8. Your side loses 5.")
