"""Score pads: any game in any layout, and the ways in which spreadsheets save them."""

import csv
import io
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bideuchre import Game, Record, presets, validate_record
from bideuchre.testing import strategies
from tests.records.samples import found
from tests.table import codes, played_on, refusal

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal")
TEAMS = ("Us", "Them", "Reds", "Blues", "Owls", "Hawks", "Foxes", "Moles")
PAD = """\
Variant:,Ontario
Dealer,Bidder,Bid,Tricks,Ann & Cy,Bob & Dee
Dee,Ann,5 hearts,6,6,2
Ann,,pass,,6,2
Bob,Dee,6 spades,5,9,-4
"""


def saved(rows, separator=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, **options).writerows(rows)
    return file.getvalue()


def rows_of(text):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"), newline="")))


@st.composite
def pads(draw):
    """A finished run of deals, and its rows in some layout, with the header first."""
    variant = draw(st.sampled_from(presets.ALL) | strategies.variants(draws=True))
    seed, names = draw(st.integers(0, 999)), NAMES[: variant.players]
    game = played_on(Game(variant, seed=seed, names=names), seed, limit=260)
    deals = [deal for deal in game.deals if deal.is_over]
    assume(deals)
    by_team, own_bidder, own_trump, numbered = (draw(st.booleans()) for _ in range(4))
    tricks, holds = draw(
        st.sampled_from(
            [
                ("each", None),
                *((t, h) for t in ("each", "makers", None) for h in ("totals", "points")),
            ]
        )
    )
    sides = [
        TEAMS[t] if by_team else " & ".join(names[t :: variant.teams]) for t in range(variant.teams)
    ]
    rows, totals = [], [0] * variant.teams
    for number, deal in enumerate(deals, start=1):
        contract, row = deal.contract, {"Hand": number} if numbered else {}
        totals = [total + points for total, points in zip(totals, deal.points, strict=True)]
        who = bid = trump = took = ""
        if contract:
            who = sides[deal.score.makers] if by_team else names[contract.maker]
            bid, trump = contract.bid.special or contract.tricks, contract.trump
            took = "-".join(map(str, deal.tricks_won))
            # Only the scores can show in which order a pair is written.
            if tricks == "makers" or (variant.teams == 2 and not holds):
                took = deal.tricks_won[deal.score.makers]
        said = f"{bid} {'' if own_trump else trump}".strip() or "pass"
        row |= {"Bidder": who, "Bid": said} if own_bidder else {"Contract": f"{who} {said}".strip()}
        row |= {"Suit": trump} if own_trump else {}
        row |= {"Tricks": took} if tricks else {}
        row |= (
            dict(zip(sides, totals if holds == "totals" else deal.points, strict=True))
            if holds
            else {}
        )
        rows.append(row)
    order = [key for key in rows[0] if key not in sides]
    random.Random(seed).shuffle(order)
    cut = seed % (len(order) + 1)
    order[cut:cut] = sides if holds else []
    above = [] if holds else [["Teams:", *sides] if by_team else ["Players:", *names]]
    return game, above, [order, *([row[key] for key in order] for row in rows)]


@settings(max_examples=150)
@given(pads(), st.sampled_from(",;\t"))
def test_any_game_as_a_pad_in_any_layout_is_clean_and_has_its_score(pad, separator):
    game, above, rows = pad
    report = validate_record(saved(above + rows, separator), game.variant)
    if "Tricks" not in rows[0] and "as well as" in str(report):
        return  # A short pad of scores alone can fit both readings, and says so.
    assert (report.problems, report.scores) == ((), game.scores)
    assert (report.is_over, report.winning_team) == (game.is_over, game.winning_team)


@settings(max_examples=200)
@given(pads(), st.data())
def test_one_wrong_cell_gives_at_most_one_problem_on_its_row(pad, data):
    game, above, rows = pad
    at = data.draw(st.integers(1, len(rows) - 1))
    column = data.draw(st.integers(0, len(rows[0]) - 1))
    cell = rows[at][column]
    assume(len(rows) > 4 and (at, rows[0][column]) != (1, "Hand"))
    wrong = cell + data.draw(st.sampled_from([1, -1, 10])) if isinstance(cell, int) else "??"
    rows[at][column] = wrong
    problems = validate_record(saved(above + rows), game.variant).problems
    # The wrong cell may be the very one that showed in which order the tricks are written.
    lines = [problem.line for problem in problems if problem.rule != "order_of_tricks"]
    assert len(lines) <= 1
    # Scores alone, or tricks alone, can be wrong and still possible, which only a later row shows.
    if wrong == "??" or (game.variant.teams == 2 and "Tricks" in rows[0] and not above):
        assert lines in ([], [len(above) + at + 1])


@given(strategies.games(strategies.variants(jokers=True, draws=True), rulings=True))
def test_any_game_reads_back_from_the_pad_that_we_write(game):
    report = validate_record(Record.from_game(game).to_csv().encode())
    assert (report.problems, report.scores, report.variant) == ((), game.scores, game.variant)
    assert (report.is_over, report.winning_team) == (game.is_over, game.winning_team)


@pytest.mark.parametrize(
    "name", ["=1+1", "@Ann", "+1", "-x", "007", "TRUE", "Bid", "Total", "a,b;\n", "Zoë", "A and B"]
)
@pytest.mark.parametrize("variant", ["ontario", "kitty_3"])
def test_a_name_stays_text_in_a_spreadsheet_and_reads_back(variant, name):
    names = [name, "Bob", "Cy", "Dee"][: presets.get(variant).players]
    game = played_on(Game(variant, seed=2, names=names), limit=200)
    text = Record.from_game(game).to_csv()
    cells = [cell for row in rows_of(text) for cell in row if not cell.lstrip("-").isdecimal()]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@")) or cell == "TRUE"] == []
    report = validate_record(text)
    assert (report.problems, report.names, report.scores) == ((), game.names, game.scores)


def test_remarks_and_bids_stay_text_in_a_spreadsheet():
    text = 'Rule: special_bids = [{name = "=A1", points = 9}]\nContract: Player 1 =A1\nNote: =B2'
    record = Record.parse(f"=C3\nVariant: Ontario\n{text}")
    assert not any(cell.startswith("=") for row in rows_of(record.to_csv()) for cell in row)
    assert "Note: =B2" in str(Record.parse(record.to_csv()))


ROWS = rows_of(PAD)


@pytest.mark.parametrize(
    "text",
    [
        saved(ROWS, ";"),
        saved(ROWS, "\t").encode("utf-16"),
        saved(ROWS, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
        saved(ROWS, lineterminator="\r"),
        saved(
            [["Café league", "", "7:30 pm"], [], *([*row, "", ""] for row in ROWS), [""] * 8]
        ).encode("cp1252"),
        saved([["", *row] for row in ROWS]),
        saved([*ROWS, ["Cy", "", "", "", "9", "-4"], ["Dee"]]),
        saved([*ROWS[:3], ROWS[1], *ROWS[3:], ["Total", "", "", "", "9", "-4"]]),
        "sep=;\n" + saved(ROWS, ";"),
        "".join(f"> {line}\n" for line in PAD.splitlines()),
        "Variant: Ontario\n"
        + "".join(f"| {' | '.join(row)} |\n" for row in [ROWS[1], ["---"] * 6, *ROWS[2:]]),
        PAD.upper(),
        PAD.replace(
            "Ontario\n", "Ontario\nSpring league\nPlayers: Ann, Bob, Cy, Dee\nDealer: Dee\n"
        ),
        PAD.replace(",", ", "),
        PAD.replace("9,-4", "9.0,(4)"),
        PAD.replace("-4", "−4"),
        PAD.replace(",,6,2", ",,,"),
        PAD.replace(",,6,2", ",,0,0").replace("9,-4", "3,-6"),
        PAD.replace("Dealer,", "#,")
        .replace("Dee,A", "1,A")
        .replace("Ann,,", "2,,")
        .replace("Bob,D", "3,D"),
    ],
    ids=range(19),
)
def test_every_way_of_saving_gives_the_same_score(text):
    report = validate_record(text)
    assert (report.problems, report.scores, len(report.deals)) == ((), (9, -4), 3)


def test_the_report_says_what_the_columns_were_taken_for():
    points = PAD.replace(",,6,2", ",,,").replace("9,-4", "3,-6")
    assert [validate_record(text).columns for text in (PAD, points)] == ["totals", "points"]


def test_columns_that_fit_both_ways_need_a_word_in_their_headings():
    rows = "\nUs 5 hearts,-5,5\nUs 3 clubs,3,5"
    assert '"Us total"' in str(validate_record(f"Bid,Us,Them{rows}", "ontario"))
    assert validate_record(f"Bid,Us total,Them total{rows}", "ontario").scores == (3, 5)
    assert validate_record(f"Bid,Us points,Them points{rows}", "ontario").scores == (-2, 10)


def test_the_dealer_is_checked_only_where_the_seats_are_given():
    wrong = PAD.replace("Ann,,pass", "Cy,,pass")
    assert found(wrong) == []
    assert found(f"Players: Ann, Bob, Cy, Dee\n{wrong}") == [("wrong_dealer", 5)]


def test_rulings_have_a_column():
    rows = [
        "Bid,Tricks,Us,Them,Ruling",
        ",,,,Misdeal",
        "Us 5,6,6,0,Adjust: 0, -2",
        "Them 4,,,,Conceded: Us; Resigned: Us",
    ]
    report = validate_record("\n".join(rows), "ontario")
    assert (report.problems, report.scores, report.winning_team) == ((), (6, 8), 1)


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("Ann & Cy,Bob & Dee", "We,They", 3, "Players:"),
        ("Tricks", "Luck", 2, '"Note"'),
        ("Bidder,Bid,", "Bidder,Note,", 2, '"Bid" column'),
        ("Tricks", "Contract", 2, "mean the same"),
        ("6,6,2", "06-Feb,6,2", 3, "date"),
        ("6,6,2", "6,six,2", 3, "not a score"),
        ("6,6,2", "6,6,2,oops", 3, "no heading"),
        ("5 hearts", '"5 hearts', 3, "quote"),
        ("5 hearts", "", 3, "not a bid"),
        ("Ann,5 hearts", ",5 hearts", 3, "who bid"),
        ("Ann,5 hearts", "Ann & Bob,5 hearts", 3, "not partners"),
        ("9,-4\n", "9,-4\nTotal,,,,9,4", 6, "totals are 9, -4"),
    ],
)
def test_what_is_wrong_with_a_pad_is_one_problem_on_its_row(old, new, line, said):
    (problem,) = validate_record(PAD.replace(old, new, 1)).problems
    assert (problem.line, said in problem.message) == (line, True), problem.message


def test_a_pad_has_the_limits_of_a_record():
    assert found(PAD + "," * 10_001) == [("too_large", 6)]


def test_a_pad_becomes_a_text_record_with_the_same_verdict():
    record = Record.parse(PAD)
    assert (Record.parse(str(record)), validate_record(record).scores) == (record, (9, -4))
    assert codes(refusal(record.to_game))[0] == "wrong_card_count"
