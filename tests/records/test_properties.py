import re

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bideuchre import BidEuchreError, Game, Record, validate_record
from bideuchre.basics.words import fold
from bideuchre.testing.strategies import variants
from tests.records.samples import FULL, without
from tests.table import played_on

AWKWARD = [
    "Deal",
    "none",
    "5",
    "pass",
    "Hand 1",
    "Ann",
    "Ann 7",
    "7",
    "a, b",
    '"',
    "#",
    "->",
    "Bid",
]
names = (st.sampled_from(AWKWARD) | st.text(st.characters(), max_size=6)).filter(fold)


@st.composite
def games(draw, named=False):
    variant, seed = draw(variants(jokers=True, draws=True)), draw(st.integers())
    size = {"min_size": variant.players, "max_size": variant.players}
    game = Game(
        variant,
        seed=seed,
        names=draw(st.lists(names, unique_by=fold, **size)) if named else None,
        scores=[draw(st.integers(-9, 40)) for _ in range(variant.teams)],
        deals_played=draw(st.integers(0, 3)),
    )
    return played_on(game, seed, limit=draw(st.integers(1, 200)))


def results_only(game):
    lines = str(Record.from_game(game)).split("\n\nDeal")[0].split("\n")
    for number, deal in enumerate(game.deals, start=game.deal_number - len(game.deals) + 1):
        contract = deal.contract and f"{game.names[deal.contract.maker]} {deal.contract}"
        lines += [f"Deal {number}", f"Contract: {contract or 'none'}"] * deal.is_over
        lines += [f"Took: {str(deal.tricks_won)[1:-1]}"] * deal.is_over
    return "\n".join(lines)


@given(games(named=True))
def test_a_record_reads_back_equal_whatever_the_names_hold(game):
    record = Record.from_game(game)
    again = Record.parse(str(record).encode())
    assert (again, again.names, again.variant) == (record, game.names, game.variant)
    assert again.to_game(seed=game.seed) == game


@given(
    games(),
    st.sets(st.sampled_from(["Hand Player 1", "Hand Player 2", "Kitty", "Discard", "Give"])),
)
def test_any_game_is_clean_at_each_depth_and_has_the_same_score(game, left_out):
    full = str(Record.from_game(game))
    texts = [full, without(full, "-", *left_out), without(full, "Hand", "Kitty", "Discard", "Give")]
    for text in [*texts, results_only(game)] if game.deals[0].is_over else texts[:1]:
        report = validate_record(text)
        assert report.problems == ()
        assert (report.scores, report.winning_team) == (game.scores, game.winning_team)
        assert report.is_over == game.is_over


MISTAKES = {
    "Took|Points|Total": (r": -?\d+", lambda match: f": {int(match[0][2:]) + 1}"),
    "Trick.*->": (r"-> Player (\d)", lambda match: f"-> Player {2 if match[1] == '1' else 1}"),
    "Hand|Kitty": (r" \w+$", ""),
    "Hand|Kitty|Discard|Give|Trick": (r": ", ": XX "),
    "Bids": (r": ", ": 99, "),
}


@settings(max_examples=200)
@given(games(), st.sampled_from(list(MISTAKES)), st.data())
def test_one_planted_mistake_gives_one_problem_on_its_line(game, where, data):
    lines = str(Record.from_game(game)).split("\n")
    places = [place for place, line in enumerate(lines) if re.match(where, line)]
    assume(places)
    place = data.draw(st.sampled_from(places))
    lines[place] = re.sub(*MISTAKES[where], lines[place], count=1)
    assert [problem.line for problem in validate_record("\n".join(lines)).problems] == [place + 1]


PIECES = ["\n", '"', ":", ",", "#", "->", "-", "Player 2", "JS", "0", "9" * 30, "none", "pass"]
PIECES += [f"\n{word}: " for word in ("Renege", "Contract", "Trump", "Give", "Adjust", "Winner")]
PIECES += ["\nDeal\n", "\nRenege: Player 1\n", "\nContract: none\n", "\nContract: Player 2 1\n"]


@settings(max_examples=300)
@given(st.just(FULL) | games().map(Record.from_game).map(str), st.data())
def test_arbitrary_edits_never_raise(text, data):
    for _ in range(data.draw(st.integers(1, 4))):
        cuts = [match.start() for match in re.finditer("\n| |$", text)]
        first = data.draw(st.integers(0, len(cuts) - 1))
        last = min(first + data.draw(st.integers(0, 12)), len(cuts) - 1)
        piece = data.draw(st.sampled_from(["", *PIECES]) | st.text(max_size=3))
        text = text[: cuts[first]] + piece + text[cuts[last] :]
    report = validate_record(text)
    assert all(problem.line for problem in report.problems)
    try:
        record = Record.parse(text)
    except BidEuchreError:
        assert not report
    else:
        assert Record.parse(str(record)) == record
        assert validate_record(record).scores == report.scores
