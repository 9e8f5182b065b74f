from pathlib import Path

import pytest

from bideuchre import Game, Record, load_variant, presets
from bideuchre.bots import HeuristicBot, RandomBot, SearchBot
from tests.rulings.test_rulings import SURE, playing
from tests.table import HANDS, NAMES, after


def saved(*actions):
    game = after(Game("ontario", seed=1, dealer=3, names=NAMES).deal_cards(HANDS), *actions)
    Path("game.json").write_text(game.to_json())
    return game


def loaded():
    return Game.from_json(Path("game.json").read_bytes())


@pytest.mark.parametrize(
    "name",
    [
        "kitty",
        "kitchen-table",
        "joker",
        "pepper-fold-or-alone",
        "ontario-tournament",
        "doubling-ladder",
    ],
)
def test_a_whole_game_can_be_typed(run, name):
    file = Path(__file__).parents[2] / "examples" / "variants" / f"{name}.toml"
    rules, name = (load_variant(file), str(file)) if file.exists() else (name, name)
    game, typed = Game(rules, seed=3, names=("South", *NAMES[:3])), []
    while not game.is_over:
        action = HeuristicBot().choose(game.view(game.to_act))
        if game.ply and (game.to_act == 0 or game.phase == "deal"):
            typed.append(str(action).partition(" ")[2] or str(action))
        game = game.apply(action)
    result = run("play", name, "--seed", "3", "--save", "game.json", stdin="\n".join(typed))
    assert (result.exit_code, loaded()) == (0, game)
    assert ("a draw" if game.winning_team is None else "won the game!") in result.output
    assert [path.name for path in Path().iterdir()] == ["game.json"]


def test_a_refused_move_is_explained_and_changes_nothing(run):
    game = saved("p", "4H", "p", "p", "play QH", "play AH", "play KH")
    output = run("play", "--save", "game.json", stdin="ace of spades\nwhat\nhint\n").output
    assert "Ann cannot play AS: hearts were led" in output
    assert '"what" is not a card' in output
    assert "Hint: play" in output
    assert loaded() == game


@pytest.mark.parametrize(("typed", "answer"), [("Fold", "declare fold"), ("play on", "decline")])
def test_an_offer_is_answered_with_its_label(run, typed, answer):
    rules = presets.ONTARIO.derive(house_rules=["defenders_may_fold"])
    game = after(Game(rules, seed=1, dealer=3, names=NAMES).deal_cards(HANDS), "p", "p", "p", "5H")
    Path("game.json").write_text(game.to_json())
    output = run("play", "--save", "game.json", stdin=f"{typed}\n").output
    assert "| Fold: You and Cy sit out." in output
    assert str(loaded().history[len(game.history)][1]) == answer


def test_undo_goes_back_to_the_players_last_decision(run):
    game = saved()
    output = run("play", "--save", "game.json", stdin="undo\n7♥\nundo\n").output
    assert "no move to take back" in output
    assert loaded() == game


def test_several_discards_are_made_and_undone_together(run):
    game = saved("alone 2 H", "p", "p", "p")
    output = run("play", "--save", "game.json", stdin="QC AD\nQC QC KS\nQC QC\nundo\n").output
    assert "Discard 2 cards." in output
    assert "only 2 to discard" in output
    assert loaded() == game
    run("play", "--save", "game.json", stdin="discard qc, qc\n")
    assert loaded().phase == "play"


@pytest.mark.parametrize("args", [(), ("kitty",)])
def test_a_save_that_cannot_be_resumed_is_left_alone(run, args):
    saved()
    before = Path("game.json").read_text()[: None if args else -9]
    Path("game.json").write_text(before)
    assert run("play", *args, "--save", "game.json").exit_code == 2
    assert Path("game.json").read_text() == before


def test_a_save_that_cannot_be_written_stops_the_game_at_once(run):
    result = run("play", "--save", "nowhere/game.json")
    assert (result.exit_code, "cannot be written" in result.output) == (2, True)


def test_a_claim_is_offered_only_when_it_is_sure_and_anyone_may_concede(run):
    saved("5H", "p", "p", "p")
    output = run("play", "--save", "game.json", stdin="claim\nconcede\n").output
    assert ("type claim" in output, "Ann cannot claim" in output) == (False, True)
    assert loaded().scores == (-5, 8)
    Path("game.json").write_text(playing(hands=SURE).to_json())
    assert "type claim" in run("play", "--save", "game.json", stdin="claim\n").output
    assert loaded().scores == (8, 0)
    shown = run("show", "-", stdin=str(Record.from_game(loaded()))).output
    assert "Ann claims the rest of the tricks." in shown


def test_a_review_is_of_the_last_deal_that_is_over(run):
    game = saved("4H", "p", "p", "p")
    assert "No deal has been played" in run("play", "--save", "game.json", stdin="review\n").output
    Path("game.json").write_text(game.concede(0).apply("deal").to_json())
    output = run("play", "--save", "game.json", stdin="review\n").output
    assert "The last deal: 4 hearts, by Ann, whose side took 0." in output
    assert "It could be made: against the best defence the makers take 6 tricks." in output


def test_the_other_seats_go_to_the_bot_that_is_named(run):
    game = saved("p")
    run("play", "--save", "game.json", "--bots", "search", stdin="")
    assert loaded().history[2][1] == SearchBot().choose(game.view(1))
    game = saved("p")
    run("play", "--save", "game.json", "--bots", "random", stdin="")
    assert loaded().history[2][1] == RandomBot(seed=0).choose(game.view(1))
