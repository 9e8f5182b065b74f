"""Property-test a variant. This needs the extra `testing`."""

from importlib.util import find_spec

if find_spec("hypothesis") is None:
    raise ModuleNotFoundError(
        "bideuchre.testing needs Hypothesis. Install bideuchre with its extra, as in "
        'pip install ".[testing]", or run pip install hypothesis.',
        name="hypothesis",
    )

from bideuchre.testing import strategies
from bideuchre.testing.by_the_fields import Baseline, baseline
from bideuchre.testing.check import LAW_NAMES, HookCount, Summary, check_variant
from bideuchre.testing.search import LawBroken

__all__ = [
    "LAW_NAMES",
    "Baseline",
    "HookCount",
    "LawBroken",
    "Summary",
    "baseline",
    "check_variant",
    "strategies",
]
