"""Import paths that earlier releases had, kept working for the programs that use them.

They were never in the manual, but an editor's auto-import writes them. No file exists at these
paths. An import hook makes each module from the public names of the modules that replaced it.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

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
    "variant_files": "variant.variant",
    "view": "engine.view",
    "basics.problems": "problems",
    "engine.ruling": "rules.rulings",
    "variant.files": "variant.variant",
}


class _OldPathImporter:
    """Both the finder and the loader that `importlib` asks for."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, old_path = name.partition(".")
        if package == "bideuchre" and old_path in _MOVED_TO:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """None asks for an ordinary empty module."""

    def exec_module(self, module: ModuleType) -> None:
        for new_path in _MOVED_TO[module.__name__.removeprefix("bideuchre.")].split():
            names = vars(import_module(f"bideuchre.{new_path}"))
            vars(module).update({name: names[name] for name in names if not name.startswith("_")})


def install() -> None:
    sys.meta_path.append(_OldPathImporter())
    # Importing them now lets `bideuchre.game.Game` work after a bare `import bideuchre`.
    for old_path in _MOVED_TO:
        import_module(f"bideuchre.{old_path}")
