import json
from importlib.resources import files

import jsonschema
import pytest

from bideuchre import Card, Game, events, parse_cards, presets
from tests.table import HANDS, after, codes, each_preset, ontario, refusal, states, texts, won_with

VALIDATORS = {
    name: jsonschema.Draft202012Validator(
        # Closed here, so that a key missing from a schema fails. Clients get them open.
        json.loads(
            (files("bideuchre") / "schemas" / f"{name}.json").read_text(),
            object_hook=lambda part: (
                {"additionalProperties": False} | part if "required" in part else part
            ),
        )
    )
    for name in ("view", "event", "save")
}
WITH_PARTNER = [{"name": "Best", "points": 12, "exchange": 1, "alone": False}]
TRICK = ("4H", "p", "p", "p", "play JD", "play QH", "play JH", "play KH")


def game(*actions, **changes):
    return after(Game(presets.ONTARIO.derive(**changes), dealer=3).deal_cards(HANDS), *actions)


def test_a_view_has_its_own_hand_sorted_for_the_trump_and_only_counts_of_the_others():
    view = ontario("4H", "p", "p", "p", "play AS").view(1)
    assert texts(view.hand) == ["JD", "QH", "AC", "KC", "AD", "KD", "QS", "JS"]
    assert (view.card_counts, view.seat_teams) == ((7, 8, 8, 8), (0, 1, 0, 1))
    assert texts(view.legal_actions) == ["play JS", "play QS"]


def test_only_the_seat_to_act_has_legal_actions_and_a_spectator_has_no_hand():
    assert (game().view(1).legal_actions, game().view(None).hand) == ((), ())


def test_the_last_trick_shows_until_the_next_card_but_is_remembered():
    assert game(*TRICK).view(3).last_trick.winner == 2
    view = game(*TRICK, "play AS").view(3)
    assert (view.last_trick, len(view.tricks), view.tricks_won) == (None, 1, (1, 0))


def test_only_the_maker_sees_the_kitty_and_the_discards():
    state = won_with(Game("kitty", seed=1, dealer=3).apply("deal"), "6H").apply("trump H")
    discard = state.legal_actions()[0]
    maker, partner = state.apply(discard).view(0), state.apply(discard).view(2)
    assert sorted(texts(maker.kitty)) == sorted(texts(state.deal.kitty))
    assert (maker.discarded, partner.kitty, partner.discarded) == ((discard.card,), (), ())


def test_a_blind_partner_sees_the_discards_only_after_giving():
    state = game("best H", "discard KS", special_bids=WITH_PARTNER)
    assert state.view(2).received == ()
    views = [state.apply("give QD").view(seat) for seat in (0, 1, 2)]
    assert [texts(view.received) for view in views] == [["QD"], [], ["KS"]]
    assert [texts(view.given) for view in views] == [[], [], ["QD"]]


def test_defenders_see_only_how_many_cards_moved():
    state = game("best H", "discard KS", "give QD", special_bids=WITH_PARTNER)
    assert state.events(1, since=2) == (
        events.CardDiscarded(ply=3, seat=0, card=None),
        events.CardGiven(ply=4, seat=2, to=0, card=None),
        events.DiscardsTaken(ply=4, seat=2, count=1, cards=None),
    )
    assert state.events(2, since=3)[-1].cards == parse_cards("KS")


def test_one_action_may_cause_several_events():
    assert game(*TRICK).events(None, since=8) == (
        events.CardPlayed(ply=9, seat=3, card=Card.parse("KH")),
        events.TrickWon(ply=9, seat=2, trick_number=1),
    )


@pytest.mark.parametrize("seat", [4, -1, True, "0"])
def test_a_seat_that_does_not_exist_sees_nothing(seat):
    for look in (game().view, game().events, ontario().view):
        assert codes(refusal(look, seat)) == ["no_such_seat"]


def test_since_is_a_ply():
    assert codes(refusal(game().events, 0, since=-1)) == ["unreadable"]
    assert game().events(0, since=99) == ()


def test_no_repr_shows_a_card_or_the_seed():
    state = Game("kitty", seed="open sesame").apply("deal")
    shown = repr((state, state.deal, state.deal.auction, state.sheet, state.view(None)))
    assert "sesame" not in shown
    assert not any(str(card) in shown for card in state.deal.dealt[0])


@each_preset
def test_events_taken_a_move_at_a_time_are_the_events_of_the_game(variant):
    seen = []
    for state in states(Game(variant, seed=1)):
        seen += state.events(0, since=max(state.ply - 1, 0))
    assert tuple(seen) == state.events(0)
    assert (seen[-2].scores, seen[-1].team) == (state.scores, state.winning_team)


def test_real_output_fits_the_published_schemas():
    variant = presets.KITTY.derive(special_bids=WITH_PARTNER, deal_limit=1)
    start = Game(variant, seed=1, dealer=2)
    history = [start, *states(after(start, "deal", "p", "p", "p", "p", "deal", "best H"))]
    for state in (*history[:14], *history[-2:]):
        VALIDATORS["view"].validate(state.view(state.to_act).to_dict())
        VALIDATORS["save"].validate(state.to_dict())
    seen = [*state.events(0), *state.events(1), events.GameDrawn(ply=1)]
    playing = next(state for state in history if state.phase == "play")
    ruled = [playing.concede(0).adjust((1, 0)), playing.settle((5, 6)), playing.rule_renege(1)]
    for state in (*ruled, playing.misdeal().resign(1)):
        VALIDATORS["view"].validate(state.view(0).to_dict())
        VALIDATORS["save"].validate(state.to_dict())
        seen += state.events(0, since=playing.ply)
    folded = after(
        Game(presets.ONTARIO.derive(house_rules=["defenders_may_fold"])), "deal", "Moon H"
    )
    for state in (folded, folded := folded.apply("declare fold")):
        VALIDATORS["view"].validate(state.view(state.to_act).to_dict())
        VALIDATORS["save"].validate(state.to_dict())
    seen += folded.events(0)
    seen.append(events.Claimed(ply=1, seat=0))
    for event in seen:
        VALIDATORS["event"].validate(event.to_dict())
        assert event.describe(start.names)[-1] in ".!"
    assert {type(event).__name__ for event in seen} == set(events.__all__) - {"Event"}


def test_events_and_actions_show_their_kind_and_fields():
    assert repr(game("p").events(1)[-1]) == "Called(ply=2, seat=0, action=Pass())"
    assert repr(game(*TRICK).history[-1][1]) == "Play(card=Card('K', 'H'))"
