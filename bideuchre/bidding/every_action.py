"""`every_action`: the action space of a variant."""

from bideuchre import presets
from bideuchre.bidding.contract import contract_of
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.sequencer import Decision, after_the_auction
from bideuchre.cards import packed
from bideuchre.cards.trump import Trump
from bideuchre.moves.action_reading import Calls
from bideuchre.moves.actions import (
    Action,
    Declare,
    Decline,
    Discard,
    Give,
    NameTrump,
    Pass,
    Play,
    StartDeal,
)
from bideuchre.variant.facts import declarations_of, partners_each
from bideuchre.variant.variant import Variant


def every_action(variant: Variant | str) -> tuple[Action, ...]:
    """Each action that can be legal under these rules, once, in an order that never changes.

    The order is the deal, the pass, the bids from the lowest, and then any trumps, discards, gifts
    and plays. If the variant has declarations, the decline and those come last. You can use an
    action's index in it as that action's number in machine learning.

    Args:
        variant: The rules, or a preset's name.

    Raises:
        InvalidVariant: There is no such preset.

    Examples:
        >>> print(*every_action("ontario")[:3], len(every_action("ontario")), sep="; ")
        deal; pass; bid 1 clubs; 105
    """
    variant = presets.get(variant)
    ladder, in_use = ladder_of(variant), set[Action]()
    whole_deck = packed.pack(variant.cards)
    for rung in ladder.rungs:
        start = after_the_auction(variant, contract_of(variant, 0, rung.bid(None)))
        for step in set(start.steps_to_the_end()):
            in_use.update(step.legal_actions(whole_deck) if isinstance(step, Decision) else ())
    answers: list[Action] = [*map(Declare, declarations_of(variant))]
    if answers and partners_each(variant):  # A declaration may bring an exchange.
        in_use.update(kind(card) for kind in (Discard, Give) for card in variant.cards)
    moves = (
        *map(NameTrump, Trump),
        *(kind(card) for kind in (Discard, Give) for card in variant.cards),
    )
    actions = (
        StartDeal(),
        Pass(),
        *ladder.levels,
        *(move for move in moves if move in in_use),
        *map(Play, variant.cards),
        *([Decline(), *answers] if answers else []),
    )
    return Calls.of(variant, actions)
