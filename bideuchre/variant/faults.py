"""Every sentence with which a variant is refused.

The rule keys are public and never change. `basics/messages.py` explains the templates. The form
`set` writes `{min_bid:set}` as `min_bid = 3`, and adds where the value was inherited from if the
user did not write it.
"""

import re
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from bideuchre.basics.messages import Forms, Message, Slot
from bideuchre.basics.words import listed, quote
from bideuchre.problems import Code
from bideuchre.variant.kinds import span

FAULTS = {
    # One value
    "not_a_table": "A variant is a table of fields, not {given}.",
    "unknown_field": "{given} is not a field.",
    "given_twice": "{key} is given twice. Keep one.",
    "not_a_whole_number": "{key} must be a whole number {least:span}, not {given}.",
    "not_a_flag": "{key} must be true or false, not {given}.",
    "not_a_text": "{key} must be text, not {given}.",
    "not_a_choice": "{key} must be {choices:either}, not {given}.",
    "not_ranks": '{key} must be different ranks from 2 to A that include the jack, such as "9 10 '
    'J Q K A", not {given}.',
    "not_names": "{key} must be a list of up to {most} texts, not {given}.",
    "not_a_list_of_bids": "special_bids must be a list, not {given}.",
    "too_many_special_bids": "There are {found} special bids. Keep {expected} at most.",
    # A house rule
    "not_a_list_of_rules": "house_rules must be a list, not {given}.",
    "too_many_house_rules": "There are {found} house rules. Keep {expected} at most.",
    "not_a_house_rule": "A house rule is a name, a table with the key rule, or a HouseRule, not "
    "{given}.",
    "unknown_house_rule": "No house rule called {house_rule:quoted} is defined. If it is your own, "
    "import its class first, or give its file with --plugin.",
    "ambiguous_house_rule": "A house rule called {house_rule:quoted} is defined in each of "
    "{modules:and}. Rename all but one.",
    "house_rules_share_a_name": "A function has made another house rule called "
    "{house_rule:quoted}, and a file can name only the latest. Define the class once, and make "
    "what differs a setting.",
    "unknown_setting": "The house rule {house_rule} has no setting called {given}.",
    "setting_is_missing": "The house rule {house_rule} needs its setting {setting}. Add it.",
    "unfit_setting": "The setting {setting} of the house rule {house_rule} must be {expected}, not "
    "{given}.",
    "declared_twice": "The declaration {found:quoted} is listed twice. Keep one rule that has it.",
    "declaration_is_a_bid": "{found:quoted} reads as a special bid too. Rename that bid.",
    "negative_exchange": "an exchange cannot be of {found} cards. Raise its exchange to 0 or more.",
    # Values that conflict
    "teams_do_not_divide": "{teams:set} does not divide {players:set}. Set teams to {expected:or}.",
    "deck_too_small": "The deck is too small: {players:set}, {hand_size:set} and {kitty_size:set} "
    "need {expected} cards, but {ranks:set} and {copies:set} make {found}. Deal fewer, or add "
    "ranks or copies.",
    "more_than_the_hand": "{field} = {found} is more tricks than {hand_size:set} gives. Lower "
    "{field} to {hand_size} or less.",
    "min_bid_above_hand": "{min_bid:set} is above {hand_size:set}, so no number can be bid. Lower "
    "min_bid to {hand_size} or less.",
    "min_bid_above_max_bid": "{min_bid:set} is above {max_bid:set}, so no number can be bid. "
    "Lower min_bid to {max_bid} or less.",
    "outright_without_target": "{outright_target:set} needs a lower target, but {target:set}. Set "
    'a target, or set outright_target to "none".',
    "outright_not_above_target": "{outright_target:set} needs a lower target, but {target:set}. "
    'Raise outright_target above {target}, or set it to "none" with a win_by other than '
    '"crossing_with_bid".',
    "crossing_needs_outright": "Under {win_by:set} a team that passes the target on defence needs "
    "an outright_target to win, but {outright_target:set}. Set one above {target}, or choose "
    "another win_by.",
    "no_ending": "With {target:set} and {deal_limit:set} the game has no end. Set one of them.",
    "joker_without_trump": "The joker is the best trump, so it rules out high and low, but "
    "{allow_high:set} and {allow_low:set}. Set both to false, or jokers to 0.",
    "nobody_is_stuck": "{stuck_bid:set} is for a dealer who may not pass, but {all_pass:set}. Set "
    'all_pass to "dealer_bids", or stuck_bid to "none".',
    "stuck_bid_too_high": "{stuck_bid:set} must be below {min_bid:set}. Raise min_bid, or set "
    'stuck_bid to "none".',
    "no_trumps_to_rank": "{trump_order:set} ranks bids by their trumps, but under "
    '{name_trump:set} they have none. Set trump_order to "equal", or name_trump to "with_bid".',
    "dealer_cannot_be_stuck": "Under {first_bidder:set} the dealer does not speak last, as "
    '{all_pass:set} needs. Set first_bidder to "dealer_left", or choose another all_pass.',
    "dealer_cannot_match": "Under {first_bidder:set} the dealer does not speak last, as "
    '{dealer_may_match:set} needs. Set first_bidder to "dealer_left", or '
    'dealer_may_match to "never".',
    "several_innocent_teams": "{renege_ruling:set} gives every trick to the one innocent team, "
    'but {teams:set}. Set renege_ruling to "lose_deal".',
    # A special bid
    "bid_not_a_table": "it must have a name and points, but is {given}.",
    "bid_lacks_field": "{bid_field} is missing. Add it.",
    "bid_needs_too_many": "it needs {found} tricks, but {hand_size:set}. Lower its tricks, or "
    "leave them out to mean all.",
    "exchange_without_partner": "it has an exchange, but with {players:set} and {teams:set} "
    "nobody has a partner. Set its exchange to 0.",
    "exchange_too_large": "an exchange of {found} with {partners:partner} is more cards than the "
    "maker has with {hand_size:set}. Lower its exchange to {expected}.",
    "partners_cannot_share": "{partners} partners who play on cannot share the maker's discards. "
    "Set its alone to true, or its exchange to 0.",
    "give_first_to_several": "under {exchange_order:set} the maker's discards go to one partner, "
    "and there are {partners}. Choose another exchange_order, or set its exchange to 0.",
    "with_kitty_not_alone": "under {exchange_order:set} the discards are mixed with the kitty's, "
    "so a partner who plays on cannot take them. Set its alone to true, or choose another "
    "exchange_order.",
    "no_previous_bid": "it has over_previous, but no special bid comes before it. Set that to "
    "false.",
    "below_no_number_bid": "its below is {found}, but the number bids run from {min_bid} to "
    "{expected}. Give one of those, or leave below out to beat them all.",
    "special_bids_out_of_order": "its below of {found} ranks it under {other:quoted}, which is "
    "listed before it. List the special bids in rising order.",
    "name_is_empty": "it has an empty name. Give it one.",
    "name_has_a_mark": 'the name {found:quoted} holds one of , : # " or a control character, '
    "which records need. Rename it.",
    "name_is_a_number_bid": "the name {found:quoted} is a number of tricks, as {hand_size:set}. "
    "Rename it.",
    "name_is_an_action": "the name {found:quoted} reads as another action. Rename it.",
    "name_is_taken": "the name {found:quoted} reads as a call of {other:quoted}. Rename one of "
    "them.",
}


def fault_of(rule: str, field: str | None, advice: str = "", **parts: Any) -> Message:
    """A rule that a variant breaks, and the field that must be changed to mend it."""
    parts = {"field": field} | parts
    return Message(rule, Code.INVALID_VARIANT, FAULTS[rule], _FORMS, parts, advice)


def in_special_bid(fault: Message, number: int, name: str | None) -> Message:
    """The same fault, found in the special bid with this number (from 1) and name."""
    label = "{bid_number}" if name is None else "{bid_name:quoted}"
    where = {"bid_number": number, "bid_name": name, "bid_field": fault.parts["field"]}
    return evolve(
        fault,
        template=f"Special bid {label}{{bid_number:origin}}: {fault.template}",
        parts={**fault.parts, **where, "field": "special_bids"},
    )


def in_house_rule(fault: Message, name: str) -> Message:
    """The same fault, found in the settings of this house rule."""
    parts = {**fault.parts, "house_rule": name, "field": "house_rules"}
    return evolve(fault, template=f"The house rule {{house_rule}}: {fault.template}", parts=parts)


def placeholders_in(rule: str) -> list[str]:
    """The names of the parts that the rule's sentence uses."""
    return list(dict.fromkeys(re.findall(r"\{(\w+)", FAULTS[rule])))


def _as_setting(slot: Slot) -> str:
    shown = quote("none" if slot.value is None else slot.value)
    return f"{slot.name} = {shown}{_origin(slot.name, slot.parts)}"


def _origin(field: str, parts: Mapping[str, Any]) -> str:
    is_inherited = field in parts.get("inherited", ())
    return f" (inherited from {quote(parts['base'])})" if is_inherited else ""


_FORMS: Forms = {
    "set": _as_setting,
    "origin": lambda slot: _origin("special_bids", slot.parts),
    "span": lambda slot: span(slot.value, slot.parts["most"], slot.parts["optional"]),
    "either": lambda slot: listed(map(quote, slot.value), "or"),
}
