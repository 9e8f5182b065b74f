import copy
import json
import pickle
from pathlib import Path

import pytest

from bideuchre import Game, InvalidSave, Variant, presets
from bideuchre.bots import HeuristicBot
from tests.table import after, codes, each_preset, played_on, refusal, states

SAVED = played_on(Game("ontario", seed=1), limit=60)


@each_preset
def test_a_whole_game_runs_on_views_and_text_and_is_restored_at_every_move(variant):
    # Starting near the target keeps the replays, which grow with the game, short.
    game = Game(variant, seed=1, scores=[variant.target - 12] * variant.teams)
    while not game.is_over:
        view = game.view(game.to_act)
        game = game.apply(str(HeuristicBot().choose(view)), seat=view.seat)
        restored = Game.from_json(game.to_json())
        assert restored == game
        game = restored


def test_a_game_is_saved_halfway_through_an_exchange():
    game = after(Game("standard", seed=1), "deal", "alone H")
    for state in states(game, limit=6):
        assert Game.from_json(state.to_json().encode()) == state


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("saves/*/*.json")), ids=lambda f: f.stem
)
def test_saves_from_every_release_open_whole(file):
    saved = json.loads(file.read_text())
    game = Game.from_json(file.read_bytes())
    assert (game.variant.name, game.ply) == (saved["variant"]["name"], saved["ply"])
    assert (list(game.scores), game.winning_team) == (saved["scores"], saved["winning_team"])
    assert game.to_dict()["deals"] == saved["deals"]
    assert Game.from_json(game.to_json()) == game
    # The seed must still give the cards that it gave then.
    anew = Game(game.variant, seed=saved["seed"], names=game.names, dealer=game.at(0).to_act)
    anew = after(anew, *(action for _, action in game.history))
    assert anew.deals == game.deals
    assert anew == game or game.rulings


def spoiled(change):
    data = SAVED.to_dict()
    change(data)
    return json.dumps(data)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (SAVED.to_json()[:-20], "unreadable"),
        ("[]", "unreadable"),
        (None, "unreadable"),
        ("[" * 100_000, "unreadable"),
        ("9" * 5000, "unreadable"),
        (spoiled(lambda d: d.update(format=6, cards="new")), "newer_format"),
        (spoiled(lambda d: d.update(format=True)), "unreadable"),
        (spoiled(lambda d: d.update(seed=None)), "unreadable"),
        (spoiled(lambda d: d.update(notes="mine")), "unreadable"),
        (spoiled(lambda d: d.pop("names")), "unreadable"),
        (spoiled(lambda d: d["start"].update(dealer=9)), "no_such_seat"),
        (spoiled(lambda d: d["start"].update(seed="7")), "unreadable"),
        (spoiled(lambda d: d.update(scores=[50, 0])), "unreadable"),
        (spoiled(lambda d: d.update(winning_team=0)), "unreadable"),
        (spoiled(lambda d: d["variant"].pop("min_bid")), "unreadable"),
        (spoiled(lambda d: d["variant"].update(copies=9)), "invalid_variant"),
        (spoiled(lambda d: d["deals"].append(7)), "unreadable"),
        (spoiled(lambda d: d["deals"][0].update(kitty="JS")), "wrong_card_count"),
        (spoiled(lambda d: d["deals"][0].update(points=[50, 0])), "unreadable"),
        (spoiled(lambda d: d["deals"][0]["actions"].insert(0, "play JS")), "wrong_phase"),
        (spoiled(lambda d: d["deals"][0]["actions"].append("deal")), "unreadable"),
        (spoiled(lambda d: d["deals"][-1]["actions"].pop()), "unreadable"),
    ],
    ids=range(22),
)
def test_a_bad_save_gets_a_clear_error(text, code):
    error = refusal(Game.from_json, text)
    assert isinstance(error, InvalidSave)
    assert codes(error)[0] == code


def test_a_save_says_both_how_the_game_began_and_where_it_stands():
    saved = played_on(Game("ontario", seed=1, dealer=2, scores=(50, 0))).to_dict()
    assert saved["start"] == {"dealer": 2, "scores": [50, 0], "deals_played": 0}
    assert saved["scores"][saved["winning_team"]] >= 52


def test_an_oversized_save_is_refused():
    assert codes(refusal(Game.from_json, b" " * (50 * 2**20 + 1))) == ["too_large"]


def test_undo_walks_back_through_every_state():
    history = list(states(Game(presets.KITTY.derive(deal_limit=3), seed=5)))
    assert [state.undo() for state in history[1:]] == history[:-1]
    assert codes(refusal(history[0].undo)) == ["nothing_to_undo"]


def test_a_game_of_ten_thousand_deals_pickles_copies_and_compares():
    rules = Variant(
        players=2, ranks="J", hand_size=1, special_bids=[], target=10**6, outright_target=10**7
    )
    game = Game(rules, seed=1)
    while game.deal_number < 10_000:
        game = game.apply(game.legal_actions()[-1])
    twin = pickle.loads(pickle.dumps(game))
    assert twin == game == copy.deepcopy(game)
    assert (hash(twin), len(twin.sheet.rows)) == (hash(game), 9_999)


@pytest.mark.parametrize("owner", [lambda rules: rules, lambda rules: rules["special_bids"][0]])
def test_a_save_with_a_rule_from_a_later_release_asks_for_an_upgrade(owner):
    text = spoiled(lambda data: owner(data["variant"]).update(wild_twos=True))
    assert codes(refusal(Game.from_json, text)) == ["newer_format"]
