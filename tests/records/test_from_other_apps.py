"""Pads as scorekeeping apps keep them, hands as forums write them, and text that stays text."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bideuchre import (
    BidEuchreError,
    Code,
    Game,
    ParseError,
    Record,
    RecordReport,
    parse_cards,
    presets,
    validate_record,
)
from tests.table import HANDS, after, played_on

TOP = "Variant: Ontario\nPlayers: Ann, Bob, Cy, Dee\n"


def verdict(text):
    report = validate_record(text, "ontario")
    return [(str(problem.code), problem.line) for problem in report.problems], report.scores


def formulas_in(pad):
    """The cells that a spreadsheet would run, whichever of the separators it splits on."""
    for separators in (",", ";", "\t", ",;"):
        text = pad.replace(";", ",") if separators == ",;" else pad
        for row in csv.reader(io.StringIO(text), delimiter=separators[0]):
            for cell in map(str.strip, row):
                if cell.startswith(tuple("=+-@")) and not cell[1:2].isdigit():
                    yield cell


RISKY = st.lists(st.sampled_from([*";;=+@'\" x", "-x", ";=PI()"]), min_size=1, max_size=6).map(
    lambda parts: " ".join("".join(parts).split()) or "x"
)


@given(RISKY, RISKY, RISKY, RISKY)
def test_users_text_stays_text_in_a_pad_and_reads_back_unchanged(name, note, event, title):
    game = Game(presets.ONTARIO.derive(name=title), names=[name, "Bob", "Cy", "Dee"], dealer=3)
    played = after(game.deal_cards(HANDS), "4H", "p", "p", "p").concede(0)
    pad = Record.parse(f"Event: {event}\n{Record.from_game(played)}Note: {note}").to_csv()
    assert list(formulas_in(pad)) == []
    record = Record.parse(pad)
    assert (record.names[0], record.variant.name) == (name, title)
    assert {f"Event: {event}", f"Note: {note}"} <= set(str(record).splitlines())
    assert record.to_csv() == pad


def test_apostrophes_in_a_pad_of_format_2_keep_their_meaning():
    pad = "Note:,'=a\nVariant:,Ontario\nBidder,Bid,Tricks,Note\nPlayer 1,5,6,b;'=c\n"
    assert {"Note: '=a", "Note: b;'=c"} <= set(str(Record.parse(pad)).splitlines())


@pytest.mark.parametrize(
    ("pad", "problems", "scores"),
    [
        ("Bidder,Bid,Tricks\nPlayer 1,5,6\n'\n',' \nPlayer 2,4,4", [], (10, 6)),
        ("Caller,Team,Bid,Result,Us,Them\nAnn,Us,4,made,5,3\nBob,Them,5,Euchred,9,-2", [], (9, -2)),
        ("Team,Bid,Tricks,Team 1,Team 2\n2,4,5,3,5", [], (3, 5)),
        ("Team,Bid,Result,Tricks,Us,Them\nUs,4,set,5,5,3", [("wrong_score", 2)], (5, 3)),
        ("Team,Bid,Result,Us,Them\nUs,4,made,-4,5", [("wrong_score", 2)], (-4, 5)),
        ("Team,Bid,Result,Us,Them\n,pass,made,0,0", [("wrong_score", 2)], (0, 0)),
        ("Team,Bid,Result,Us,Them\nUs,4,great,5,3", [("unreadable", 2)], (5, 3)),
        ("Who,Team,Bid,Us,Them\nAnn,Us,4,5,3\nAnn,Them,4,8,8", [("unreadable", 3)], (8, 8)),
        (f"{TOP}Teams: Us, Them\nWho,Team,Bid,Tricks\nAnn,Us,4,5", [], (5, 3)),
        (f"{TOP}Teams: Us, Them\nTeam,Bid,Us,Them\nThem,Ann 4,5,3", [("unreadable", 5)], (5, 3)),
        ("Bidder,Bid,Team,Result\nResult,4,3,5", [], (3, 5)),
        ("Teams: Team, Us\nBidder,Bid,Result,Team,Us\nTeam,4,made,5,3", [], (5, 3)),
        (
            '"Who\nbid",Bid,"Tricks\ntaken"\nPlayer 1,5,6\nPlayer 2,4,9',
            [("wrong_trick_count", 3)],
            (6, 2),
        ),
    ],
)
def test_pads_of_scorekeeping_apps(pad, problems, scores):
    assert verdict(pad) == (problems, scores)


def test_none_under_trump_is_no_trump():
    pad = "Bidder,Bid,Trump,Tricks\nPlayer 1,5,{},6\n,pass,none,"
    assert validate_record(pad.format("None"), "ontario").ok
    assert Record.parse(pad.format("None"), variant="ontario") == Record.parse(
        pad.format("no trump"), variant="ontario"
    )


@pytest.mark.parametrize("cell", ["about 6", "6ish", "~6"])
def test_a_vague_count_of_tricks_is_not_called_a_player(cell):
    report = validate_record(f"Bidder,Bid,Tricks\nPlayer 1,5,{cell}", "ontario")
    assert "is not a count of tricks" in str(report)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("AQ9h KJs", "AH QH 9H KS JS"),
        ("AQ10♥, KJ♠, 9c, Joker", "AH QH 10H KS JS 9C Joker"),
        ("Hearts: 9/J/A  Spades: 10/K", "9H JH AH 10S KS"),
        ("S: AK, H: none, D: ace, 10; C: -", "AS KS AD 10D"),
        ("J♠ J♣ 10♦.", "JS JC 10D"),
        ("AQh KJs .", "AH QH KS JS"),
        ("AK.Q.J.9.", "AS KS QH JD 9C"),
        ("AK.Q.J.", "AS KS QH JD"),
    ],
)
def test_hands_as_forums_write_them(text, cards):
    assert parse_cards(text) == parse_cards(cards)


@pytest.mark.parametrize("text", ["AQ9h KJ", "AQ Hearts: 9", "Hearts: 9/X", "100h", "JS AS..", "."])
def test_hands_that_leave_a_doubt_are_refused(text):
    with pytest.raises(ParseError):
        parse_cards(text)


def test_a_name_that_looks_like_a_run_of_cards_is_still_a_name():
    text = "Players: Tad, Bob, Cy, Dee\nContract: Tad 4 hearts\nTrick 1: Tad JS"
    assert validate_record(text, "ontario").deals[0].tricks[0].cards == parse_cards("JS")


def test_a_trick_may_have_a_dash_and_colons():
    top = f"{TOP}Contract: Ann 4 hearts\n"
    assert Record.parse(f"{top}Trick 1 - Ann: JH, Bob: QH") == Record.parse(
        f"{top}Trick 1: Ann JH, Bob QH"
    )


DRAWN = 'Rule: deal_limit = 1\nRule: ties = "stand"\nContract: Cy 4 hearts\nTook: {}\nWinner: {}'


@pytest.mark.parametrize(
    ("first_name", "took", "winner"),
    [("Ann", 4, "tie"), ("Ann", 4, "Draw."), ("Tie", 5, "tie"), ("None", 5, "none")],
)
def test_a_tie_is_a_draw_unless_it_is_a_name(first_name, took, winner):
    text = TOP.replace("Ann", first_name) + DRAWN.format(took, winner)
    assert validate_record(text).ok


@pytest.mark.parametrize("name", ["None", "none", "NONE"])
@pytest.mark.parametrize("took", [(4, 4), (5, 3)])
def test_a_player_called_none_may_win_or_draw(name, took):
    variant = presets.ONTARIO.derive(deal_limit=1, ties="stand")
    game = Game(variant, names=[name, "Bob", "Cy", "Dee"], dealer=3).deal_cards(HANDS)
    game = after(game, "4H", "p", "p", "p").settle(took)
    report = validate_record(str(Record.from_game(game)))
    assert (report.problems, report.is_over, report.winning_team) == ((), True, game.winning_team)


WRITTEN = Record.from_game(played_on(Game("ontario", seed=1, dealer=3), limit=110))
TEXT, PAD = str(WRITTEN), WRITTEN.to_csv()


@pytest.mark.parametrize(
    "text",
    [
        TEXT * 4,
        PAD * 4,
        TEXT + TEXT[TEXT.index("Deal 1") :] * 3,
        PAD + PAD[PAD.index("Deal,") :] * 3,
        "Bidder,Bid,Us,Them\nUs,4,5,3\nBidder,Bid,Reds,Blues\nReds,4,5,3",
    ],
    ids=["texts", "pads", "deals", "rows", "headers"],
)
def test_several_games_in_one_file_are_one_problem(text):
    (problem,) = validate_record(text, "ontario").problems
    assert "a file holds one game" in problem.message


@pytest.mark.parametrize(("end", "code"), [('"\n', Code.TOO_LARGE), ("\n", Code.UNREADABLE)])
def test_a_huge_cell_is_told_from_an_unclosed_quote(end, code):
    pad = 'Bidder,Bid,Tricks,Note\nPlayer 1,5,6,\nPlayer 1,5,6,"' + f"{'x' * 99}\n" * 1400 + end
    assert verdict(pad)[0] == [(code, 3)]


APP_PAD = (
    'Variant:,Ontario\nHand,Who,Team,Bid,Trump,Result,"Us\ntotal",Them total\n'
    "1,Ann,Us,4,none,made,5,3\n"
)
SCRAPS = [
    *"'\",;:\t|#-.\n ",
    "\n'\n",
    "Total",
    "Winner",
    "none",
    "...",
    "Deal 1",
    "Team",
    "0",
    "->",
]


@settings(max_examples=300)
@given(
    st.sampled_from([TEXT[:900], PAD, APP_PAD]),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SCRAPS)), max_size=4),
)
def test_only_a_report_comes_back_from_damaged_text(text, edits):
    for where, cut, scrap in edits:
        at = int(where * len(text))
        text = text[:at] + scrap + text[at + cut :]
    report = validate_record(text)
    assert isinstance(report, RecordReport)
    try:
        record = Record.parse(text)
    except BidEuchreError:
        assert not report.ok
    else:
        assert Record.parse(str(record)) == record
