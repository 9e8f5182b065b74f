"""Small input that could cost a great deal is linear, or refused at once."""

import tracemalloc

import pytest

from bideuchre import Variant, validate_record
from bideuchre.basics.words import fold
from tests.table import codes, refusal


def test_a_key_of_many_dotted_parts_is_refused_before_it_is_built():
    tracemalloc.start()
    error = refusal(Variant.from_toml, "a." * 4000 + "a = 1")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (codes(error), peak < 10**6) == (["unreadable"], True)
    assert "dots" in str(validate_record(f"Rule: {'a.' * 4000}a = 1\nDeal 1", "ontario"))


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_in_a_name_or_a_comment_are_no_key(quotes):
    text = f"# it's {'.' * 99}\nname = {quotes}{'.' * 99}{quotes}"
    assert Variant.from_toml(text).name == "." * 99


def test_a_run_of_accents_is_never_sorted_whole():
    # Sorting would put all of the second kind first, and takes quadratic time.
    assert fold("x" + "\u0301" * 1000 + "\u0316" * 1000)[1] == "\u0301"
