"""`every_action`: the action space of a variant."""

from bideuchre.cards.trump import Trump
from bideuchre.rules.actions import Action, Discard, Give, NameTrump, Pass, Phase, Play, StartDeal
from bideuchre.rules.before_play import has_step
from bideuchre.rules.contract import contract_of
from bideuchre.rules.ladder import Rung, ladder_of
from bideuchre.rules.legal_actions import Calls
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant


def every_action(variant: Variant | str) -> tuple[Action, ...]:
    """Each action that can be legal under these rules, once, in an order that never changes.

    The order is the deal, the pass, the bids from the lowest, and then any trumps, discards, gifts
    and plays. You can use an action's index in it as that action's number in machine learning.

    Args:
        variant: The rules, or a preset's name.

    Raises:
        InvalidVariant: There is no such preset.

    Examples:
        >>> print(*every_action("ontario")[:3], len(every_action("ontario")), sep="; ")
        deal; pass; bid 1 clubs; 105
    """
    variant = presets.get(variant)
    ladder = ladder_of(variant)

    def rungs_with(phase: Phase) -> list[Rung]:
        return [
            r
            for r in ladder.rungs
            if has_step(variant, contract_of(variant, 0, r.bid(None)), phase)
        ]

    named = {trump for rung in rungs_with(Phase.TRUMP) for trump in rung.trumps}
    moves = [kind for kind in (Discard, Give) if rungs_with(kind.phase)]
    actions = (
        StartDeal(),
        Pass(),
        *ladder.levels,
        *(NameTrump(trump) for trump in Trump if trump in named),
        *(kind(card) for kind in (*moves, Play) for card in variant.cards),
    )
    return Calls.of(variant, actions)
