"""Release 0.1.0, taken from git and loaded beside this package, to measure against."""

import subprocess
import sys
import tempfile
from functools import cache, lru_cache
from importlib import import_module

import bideuchre

RELEASE = "136db1d"


@cache
def released():
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if "bideuchre" in name}
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "bideuchre"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        sys.path.insert(0, folder)
        package = import_module("bideuchre")
        package.bots = import_module("bideuchre.bots")
        for name in package.__all__:  # It loads its names lazily, and its files are about to go.
            getattr(package, name)
        sys.path.remove(folder)
    sys.modules.update(ours)
    assert package.Deal is not bideuchre.Deal
    return package


class ReleasedBot:
    """The HeuristicBot of 0.1.0. Each view of a preset is made again from that release's types."""

    def choose(self, view):
        old, contract = released(), view.contract
        variant = old.presets.get(view.variant.name)
        same = "names seat ply to_act deal_number dealer card_counts sitting_out tricks_won scores"
        old_view = old.View(
            **{name: getattr(view, name) for name in [*same.split(), "deals_played"]},
            variant=variant,
            phase=old.Phase(str(view.phase)),
            legal_actions=tuple(_action(variant, action) for action in view.legal_actions),
            calls=tuple((seat, _action(variant, call)) for seat, call in view.calls),
            contract=contract and old.Contract.parse(variant, str(contract), maker=contract.maker),
            **{
                name: tuple(map(_card, getattr(view, name)))
                for name in ("hand", "kitty", "discarded", "given", "received")
            },
            trick=view.trick and _trick(variant, view.trick),
            tricks=tuple(_trick(variant, trick) for trick in view.tricks),
        )
        choice = old.bots.HeuristicBot().choose(old_view)
        return view.legal_actions[old_view.legal_actions.index(choice)]


@cache
def _card(card):
    return released().Card.parse(str(card))


@cache
def _action(variant, action):
    return released().parse_action(variant, str(action))


@lru_cache(maxsize=64)
def _trick(variant, trick):
    old = released().Trick(
        variant, trump=str(trick.trump), leader=trick.leader, sitting_out=trick.sitting_out
    )
    for card in trick.cards:
        old = old.play(_card(card))
    return old
