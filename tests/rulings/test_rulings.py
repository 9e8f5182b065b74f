"""What the table decides outside the turns. Dee deals HANDS, and Ann bids five hearts."""

import json

import pytest

from bideuchre import Game, IllegalAction, Record, Ruling, presets, validate_record
from tests.table import HANDS, NAMES, after, codes, played_on, refusal, texts

CALLS = ("5H", "p", "p", "p")
# Ann holds only winners.
SURE = (
    "JH JH JD JD AH AH AS AS",
    "KH KH QH QH KS KS QS QS",
    "AD AD KD KD QD QD JS JS",
    "AC AC KC KC QC QC JC JC",
)


def new(variant="ontario", **options):
    return Game(variant, seed=1, dealer=3, names=NAMES, **options)


def playing(*cards, hands=HANDS, **options):
    return after(new(**options).deal_cards(hands), *CALLS, *(f"play {card}" for card in cards))


ONE_TRICK = ("JH", "QH", "AH", "QH")


@pytest.mark.parametrize(
    ("rule", "tricks", "scores", "event"),
    [
        (lambda game: game.concede(1), (8, 0), (8, 0), "conceded"),
        (lambda game: game.concede(2), (1, 7), (-5, 7), "conceded"),
        (lambda game: game.settle((6, 2)), (6, 2), (6, 2), "settled"),
        (lambda game: game.rule_renege(3), (1, 0), (5, 0), "renege_ruled"),
        (lambda game: game.rule_renege(0), (1, 0), (-5, 0), "renege_ruled"),
    ],
)
def test_a_ruling_ends_the_deal_in_mid_trick_and_scores_it(rule, tricks, scores, event):
    before = playing(*ONE_TRICK, "AH")
    game = rule(before)
    assert (game.deal.tricks_won, game.scores, game.phase, game.to_act) == (
        tricks,
        scores,
        "deal",
        0,
    )
    assert (game.ply, game.history, game.undo()) == (before.ply + 1, before.history, before)
    assert [e.type for e in game.events(None, since=before.ply)] == [event, "deal_scored"]
    assert (game.view(1).rulings, texts(game.view(1).trick.cards)) == (game.rulings, ["AH"])


def test_a_sure_claim_takes_the_rest():
    game = playing(hands=SURE).claim(0)
    assert (game.scores, game.rulings) == ((8, 0), (Ruling(ply=6, type="claim", seat=0),))


def test_a_misdeal_scores_nothing_and_the_same_dealer_deals_other_cards():
    first = new().apply("deal")
    void = after(first, *CALLS).misdeal()
    assert (void.to_act, void.sheet.rows, void.deal.score) == (3, (), None)
    again = void.apply("deal")
    assert (again.deal_number, again.deal.dealt != first.deal.dealt) == (2, True)


def test_an_adjustment_can_undo_a_win_or_bring_one():
    won = playing(scores=(46, 0)).settle((6, 2))
    docked = won.adjust((-2, 0))
    assert (won.winning_team, docked.is_over, docked.scores, docked.to_act) == (
        0,
        False,
        (50, 2),
        0,
    )
    assert [e.type for e in docked.events(0)[-3:]] == ["deal_scored", "game_won", "adjusted"]
    restored = docked.adjust((2, 1))
    assert (restored.winning_team, restored.sheet.rows[0].adjustment) == (0, (0, 1))


@pytest.mark.parametrize(("scores", "winner"), [((50, 3, 9), 2), ((50, 9, 9), None)])
def test_resigning_leaves_the_game_to_the_highest_of_the_others(scores, winner):
    start = Game("kitty_3", seed=1, scores=scores)
    for game in (start, start.apply("deal")):
        over = game.resign(0)
        assert (over.is_over, over.sheet.is_over, over.winning_team) == (True, True, winner)
        assert (over.undo(), Game.from_json(over.to_json())) == (game, over)
        assert Record.parse(str(Record.from_game(over))).to_game(seed=1) == over


@pytest.mark.parametrize(
    ("game", "rule", "given", "key"),
    [
        (new().deal_cards(HANDS), "claim", 0, "not_in_play"),
        (new(), "settle", (4, 4), "not_in_play"),
        (playing(), "claim", 0, "claim_not_sure"),
        (playing(hands=SURE), "claim", 2, "claim_off_lead"),
        (playing(), "concede", None, "no_such_seat"),
        (playing(), "settle", (4, 3), "tricks_do_not_add_up"),
        (playing(*ONE_TRICK), "settle", (0, 8), "tricks_go_down"),
        (playing(), "adjust", (1, 0), "nothing_to_adjust"),
        (playing().concede(0).apply("deal").misdeal(), "adjust", (1, 0), "nothing_to_adjust"),
        (playing().concede(0), "adjust", (1,), "points_not_by_team"),
        (playing().concede(0).resign(0), "adjust", (1, 0), "game_won"),
        (playing().resign(0), "resign", 1, "game_won"),
        (after(new().deal_cards(HANDS), "moon H"), "rule_renege", 2, "sits_out"),
        (
            played_on(after(Game("kitty_3", seed=1), "deal", "moon H"), limit=4),
            "concede",
            0,
            "concede_needs_two_teams",
        ),
    ],
)
def test_a_ruling_that_is_not_allowed_is_refused(game, rule, given, key):
    error = refusal(getattr(game, rule), given)
    assert (type(error), error.problems[0].rule) == (IllegalAction, key)


@pytest.mark.parametrize("word", ["claim", "concede", "misdeal", "resign", "settle 8 0"])
def test_no_text_or_dict_reaches_a_ruling(word):
    for sent in (word, {"type": word, "seat": 0}, {"text": word}):
        assert playing(hands=SURE).check(sent).code == "unreadable"


def test_a_whole_game_with_rulings_is_saved_recorded_and_replayed():
    steps = [
        lambda game: game.deal_cards(HANDS).apply("4S").misdeal(),
        lambda game: after(game.deal_cards(SURE), *CALLS).claim(0),
        lambda game: after(game.deal_cards(HANDS), *CALLS, "play QH").rule_renege(1),
        lambda game: game.adjust((0, -2)).adjust((1, 0)),
        played_on,
    ]
    game = new(scores=(30, 30))
    for step in steps:
        game = step(game)
    assert [r.type for r in game.rulings] == ["misdeal", "claim", "renege", "adjust", "adjust"]
    seen = []
    for ply in range(game.ply + 1):
        then = game.at(ply)
        assert Game.from_json(then.to_json()) == then
        seen += then.events(0, since=max(ply - 1, 0))
    assert (tuple(seen), game.is_over) == (game.events(0), True)
    text = str(Record.from_game(game))
    report = validate_record(text)
    assert (report.problems, report.scores) == ((), game.scores)
    assert Record.parse(text).to_game(seed=1) == game


@pytest.mark.parametrize("change", [{"type": "undo"}, {"ply": 3}, {"seat": 1}, {"seat": None}])
def test_a_save_cannot_forge_a_ruling(change):
    saved = playing(hands=SURE).claim(0).to_dict()
    saved["rulings"][0] |= change
    assert "damaged" in str(refusal(Game.from_json, json.dumps(saved)))


def test_a_written_claim_is_tried_against_the_written_hands():
    text = str(Record.from_game(playing(*ONE_TRICK))) + "Claimed: Ann"
    assert codes(validate_record(text)) == ["wrong_claim"]
    # Cy cannot know it, but Ann's hand makes good his claim for the side.
    text = str(Record.from_game(playing(hands=SURE))) + "Claimed: Cy"
    assert Record.parse(text).to_game().scores == (8, 0)


def test_the_cards_are_revealed_only_after_the_deal():
    game = after(new().deal_cards(HANDS), "alone 1 H", "p", "p", "p", "discard QC", "give JH")
    assert codes(refusal(game.reveal)) == codes(refusal(new().reveal)) == ["wrong_phase"]
    shown = game.concede(1).reveal().to_dict()
    assert shown == {
        "dealt": [hand.split() for hand in HANDS],
        "kitty": [],
        "discards": ["QC"],
        "gifts": [{"seat": 2, "card": "JH"}],
    }


def test_renaming_changes_only_the_names():
    game = playing().concede(1).apply("deal")
    renamed = game.renamed(list("WXYZ"))
    assert (renamed.deals[0].names, renamed.renamed(NAMES)) == (tuple("WXYZ"), game)
    assert renamed.check("pass", seat=0).message.startswith("W must wait")


def test_a_claim_may_rest_on_a_led_card_beating_its_twin():
    rules = presets.ONTARIO.derive(
        players=2, ranks="J A", hand_size=1, kitty_size=0, special_bids=[]
    )
    game = after(Game(rules, dealer=1).deal_cards(["AS", "AS"]), "1 high")
    assert game.claim(0).deal.tricks_won == (1, 0)
