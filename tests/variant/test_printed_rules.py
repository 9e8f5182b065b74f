"""Each preset's printed rules, word for word. Read a change against the rules before saving it."""

from pathlib import Path

import pytest

from bideuchre import presets
from bideuchre.variant.preset_data import PRESET_KEYS


@pytest.mark.parametrize("key", PRESET_KEYS)
def test_a_preset_prints_its_rules(key):
    golden = Path(__file__).with_name("printed_rules") / f"{key}.md"
    assert presets.get(key).describe() == golden.read_text(encoding="utf-8")
