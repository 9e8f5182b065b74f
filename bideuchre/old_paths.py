"""Modules of 0.1.0 that have moved. Programs that import them by their old paths keep working."""

import sys
from importlib import import_module

from bideuchre.basics.problems import BidEuchreError

_MOVED_TO = {
    "actions": "rules.actions",
    "auction": "rules.auction",
    "contract": "rules.contract",
    "deal": "engine.deal",
    "deck": "rules.deck",
    "game": "engine.game",
    "score_sheet": "rules.score_sheet",
    "scoring": "rules.scoring",
    "simulation": "analysis.simulation",
    "trick": "rules.trick",
    "validation": "rules.dealt",
    "variant_files": "variant.files",
    "view": "engine.view",
}


def keep_working(package: str) -> None:
    for old, new in _MOVED_TO.items():
        module = sys.modules[f"{package}.{old}"] = import_module(f"{package}.{new}")
        setattr(sys.modules[package], old, module)
    # A traceback shows an error's module, and users' doctests compare that text.
    for error in (BidEuchreError, *BidEuchreError.__subclasses__()):
        error.__module__ = f"{package}.problems"
