"""Modules of 0.1.0 that have moved. Programs that import them by their old paths keep working."""

import sys
from importlib import import_module
from types import ModuleType

from bideuchre.basics.problems import BidEuchreError

_MOVED_TO = {
    "actions": "rules.actions rules.action_reading",
    "auction": "rules.auction",
    "contract": "rules.contract",
    "deal": "engine.deal",
    "deck": "rules.deck",
    "game": "engine.game",
    "score_sheet": "rules.score_sheet",
    "scoring": "rules.scoring rules.outcome",
    "simulation": "analysis.simulation analysis.estimate",
    "trick": "rules.trick",
    "validation": "rules.dealt",
    "variant_files": "variant.files",
    "view": "engine.view",
}


def keep_working(package: str) -> None:
    for old, new in _MOVED_TO.items():
        module = sys.modules[f"{package}.{old}"] = ModuleType(f"{package}.{old}")
        for home in new.split():
            names = vars(import_module(f"{package}.{home}"))
            vars(module).update({name: names[name] for name in names if name[0] != "_"})
        setattr(sys.modules[package], old, module)
    # A traceback shows an error's module, and users' doctests compare that text.
    for error in (BidEuchreError, *BidEuchreError.__subclasses__()):
        error.__module__ = f"{package}.problems"
