"""Every sentence with which a move or a ruling is refused.

The rule keys are public and never change. `basics/messages.py` explains the templates.
"""

from collections.abc import Sequence
from typing import Any, assert_never

from attrs import evolve

from bideuchre.basics.messages import Forms, Message
from bideuchre.basics.words import by_team, listed, printable
from bideuchre.moves.actions import (
    Action,
    Bid,
    Declare,
    Decline,
    Discard,
    Give,
    NameTrump,
    Pass,
    Play,
    StartDeal,
    task_of,
)
from bideuchre.problems import Code, Problem

_CANNOT = "{seat:name} cannot {action:verb}"
_FOLLOW = "{cannot}: {expected} were led, and {seat:name} holds {cards:and}, so must follow suit."
_BELOW = "{cannot}: it does not beat the standing bid of {standing_bid:call}"
_LOWEST = "The lowest bid that will do is {expected:call}."
_BIDS = "bids run from {min_bid} to {max_bid:trick}{special_bids:also}."

_BY_CODE = {
    Code.NO_SUCH_SEAT: {
        "no_such_seat": "{field} is {given}, but the seats at this table are the numbers 0 to "
        "{last_seat}.",
    },
    Code.GAME_OVER: {
        "game_won": "The game is over: {winners:names} won, with the score at {scores:by_team}.",
        "game_drawn": "The game is over: it was drawn, with the score at {scores:by_team}.",
    },
    Code.OUT_OF_TURN: {
        "not_your_turn": "{seat:name} must wait: it is {expected:name}'s turn to {phase:task}.",
        "spectator": "A spectator cannot act: it is {expected:name}'s turn to {phase:task}.",
    },
    Code.UNREADABLE: {
        "not_an_action": "{given} is not an action.",
        "card_without_verb": 'Say what to do with the card: "play {card}", "discard {card}" or '
        '"give {card}".',
        "not_a_card": "{given} does not name one card.",
        "not_a_trump": "{given} does not name a trump.",
        "points_not_by_team": "An adjustment is a whole number for each of {teams} teams, not "
        "{given}.",
    },
    Code.WRONG_PHASE: {
        "preparation_over": "The preparation is over: it is time to play the tricks.",
        "wrong_phase": "{cannot} now: it is time for {seat:name} to {expected:task}.",
        "auction_won": "The auction is over: {maker:name} won it with {bid:call}.",
        "thrown_in": "It is too late: everyone passed, so the deal is thrown in.",
        "deal_over": "The deal is over.",
        "trick_over": "{found} comes too late: the trick is complete.",
        "trick_not_over": "The trick is not complete: {expected:name} has yet to play.",
        "not_in_play": "That can be done only while the tricks of a deal are being played.",
        "no_deal_in_progress": "No deal is in progress, so there is none to call a misdeal.",
        "nothing_to_adjust": "An adjustment counts in the deal just scored, so it must come "
        "between that deal and the next.",
        "nothing_to_reveal": "The cards can be shown only when a deal is over.",
    },
    Code.DEALER_MUST_BID: {
        "dealer_must_bid": "{cannot}: when everyone else has passed, the dealer must bid. "
        "The lowest bid is {expected:call}.",
    },
    Code.BID_NOT_ALLOWED: {
        "no_such_number": "{cannot}: at this table " + _BIDS,
        "no_such_special_bid": "{cannot}: this table has no bid of that name. Its " + _BIDS,
        "only_over_previous": "{cannot}: {bid} may be called only over {previous}.",
        "only_when_stuck": "{cannot}: only a dealer who may not pass can bid {bid}. Other bids "
        "start at {min_bid}.",
    },
    Code.BID_TOO_LOW: {
        "bid_too_low": f"{_BELOW}. {_LOWEST}",
        "trumps_are_equal": f"{_BELOW}, and all trumps rank equally. {_LOWEST}",
        "trump_too_low": f"{_BELOW}: low is below the suits, and high above them. {_LOWEST}",
        "no_bid_is_left": f"{_BELOW}, and a house rule allows no higher bid.",
        "only_dealer_may_match": f"{_BELOW}. No bid does, and only the dealer may match it.",
    },
    Code.TRUMP_NOT_ALLOWED: {
        "trump_comes_later": "{cannot}: its trump is named after the auction at this table. "
        "Bid just {bid}.",
        "trump_missing": "{cannot}: a bid must name its trump: {expected:or}.",
        "trump_not_played": "{cannot}: {found} is not played at this table. Choose {expected:or}.",
        "trump_must_be_a_suit": "{cannot}: {bid} must be played with a suit as trump. "
        "Choose {expected:or}.",
        "no_trump_needs_more": "{cannot}: {found} needs a contract for at least {tricks:trick}. "
        "Choose {expected:or}.",
    },
    Code.NOT_OFFERED: {
        "not_offered": "{cannot}: it is not on offer. {seat:name} may {expected:or}.",
        "never_offered": "{found:quoted} was not on offer here.",
        "never_offered_to_seat": "{found:quoted} was not on offer to {seat:name}.",
    },
    Code.NOT_IN_DECK: {
        "card_not_in_deck": "{cannot}: this deck has only the ranks {ranks:spaced}.",
    },
    Code.TOO_MANY_COPIES: {
        "card_played_too_often": "{cannot}: that would make {found} copies of it, but the deck has "
        "only {expected}.",
    },
    Code.CARD_NOT_HELD: {
        "card_not_held": "{cannot}: it is not among the cards that {seat:name} holds.",
    },
    Code.MUST_FOLLOW_SUIT: {
        "must_follow_suit": _FOLLOW,
        "left_bower_is_trump": _FOLLOW + " {bower} is the left bower: it is a {trump:one} while "
        "{trump} are trump.",
        "joker_is_trump": _FOLLOW + " The joker is the best {trump:one} while {trump} are trump.",
    },
    Code.WRONG_CLAIM: {
        "claim_off_lead": "{seat:name} can claim only when it is {seat:name}'s lead.",
        "claim_not_sure": "{seat:name} cannot claim: as far as {seat:name} can tell, another "
        "player may yet take a trick. Play on, or have the table settle the deal.",
        "sits_out": "{seat:name} sits out, and has no part in the play.",
        "concede_needs_two_teams": "{seat:name} cannot concede: with {teams} sides, the others "
        "have yet to find out who takes the tricks. Have the table settle the deal.",
    },
    Code.HOUSE_RULE: {
        "house_rule": "{cannot}: a house rule forbids it. {description}",
        "claim_under_house_rule": "{seat:name} cannot claim, because a house rule changes the "
        "play. {description}",
        "needs_a_deal": "The house rule {house_rule} must see the player's view, and {what} has "
        "none to give. Use a Deal or a Game.",
        "solver_under_house_rule": "The solver cannot be used, because the house rule "
        "{house_rule} changes the play. {description}",
    },
    Code.WRONG_TRICK_COUNT: {
        "tricks_do_not_add_up": "The tricks must be a count for each of {teams} teams that adds "
        "up to {expected}, not {given}.",
        "tricks_while_out": "The tricks cannot be {found:by_team}: a side that sits out takes "
        "none, and if no defender stays in, the makers take them all.",
        "tricks_go_down": "The tricks cannot be settled at {found:by_team}: {expected:by_team} "
        "have been taken already.",
    },
}
# The code and the template of each rule key.
REFUSALS = {
    rule: (code, text.replace("{cannot}", _CANNOT))
    for code, texts in _BY_CODE.items()
    for rule, text in texts.items()
}

_FORMS: Forms = {
    "name": lambda slot: slot.player_names[slot.value],
    "names": lambda slot: listed(slot.player_names[seat] for seat in slot.value),
    "verb": lambda slot: _as_verb(slot.value),
    "call": lambda slot: printable(str(slot.value).removeprefix("bid ")),
    "task": lambda slot: task_of(slot.value),
    "one": lambda slot: str(slot.value).removesuffix("s"),
    "also": lambda slot: (
        f", and there {'is' if len(slot.value) == 1 else 'are'} also {listed(slot.value)}"
        if slot.value
        else ""
    ),
    "by_team": lambda slot: by_team(slot.value),
}


def objection_to(rule: str, *, advice: str = "", **parts: Any) -> Message:
    """A refusal that still lacks some parts, usually the seat and the action."""
    code, template = REFUSALS[rule]
    return Message(rule, code, template, _FORMS, parts, f" {advice}".rstrip())


def refusal(rule: str, names: Sequence[str] = (), **parts: Any) -> Problem:
    """A refusal whose parts are all known. `names` are the players' names, by seat."""
    return objection_to(rule, **parts).to_problem(names)


def with_opening(objection: Message, opening: str) -> Message:
    """The objection with other words in place of "Ann cannot bid 5", for when nobody is acting."""
    return evolve(objection, template=objection.template.replace(_CANNOT, opening))


def _as_verb(action: Action) -> str:
    match action:
        case StartDeal():
            return "start a deal"
        case NameTrump(trump):
            return f"name {trump} as trump"
        case Pass() | Bid() | Declare() | Decline() | Discard() | Give() | Play():
            return printable(str(action))
        case _:
            assert_never(action)
