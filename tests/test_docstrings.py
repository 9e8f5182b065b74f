"""Every public name is documented: a summary, each of its arguments, and an example that runs."""

import inspect
import re
from enum import Enum

from bideuchre import HouseRule
from tests.test_public_api import members, public

CLASSES_AND_FUNCTIONS = {
    path: value for path, value in public() if inspect.isclass(value) or inspect.isfunction(value)
}
METHODS = {
    f"{path}.{name}": getattr(cls, name)
    for path, cls in CLASSES_AND_FUNCTIONS.items()
    if inspect.isclass(cls)
    for name, member in members(cls)
    if isinstance(member, property | classmethod) or inspect.isfunction(member)
    if cls is HouseRule or not issubclass(cls, HouseRule)  # The base class documents the hooks.
}


def arguments_of(value):
    if isinstance(value, property) or getattr(value, "_is_protocol", False):
        return set()
    if inspect.isclass(value) and issubclass(value, Enum):
        return set()
    return set(inspect.signature(value).parameters) - {"self"}


def described_in(value, *headings):
    """The names listed under these headings. A class may leave some to its bases."""
    owners = value.__mro__ if inspect.isclass(value) else [value]
    text = "\n\n".join(inspect.cleandoc(owner.__doc__ or "") for owner in owners)
    sections = re.findall(rf"(?ms)^(?:{'|'.join(headings)}):\n(.*?)(?:\n\n|\Z)", text)
    return set(re.findall(r"(?m)^    \**(\w+): ", "\n".join(sections)))


def test_everything_public_has_a_docstring():
    everything = CLASSES_AND_FUNCTIONS | METHODS
    assert [path for path, value in everything.items() if not value.__doc__] == []


def test_every_argument_is_described():
    missing = {
        path: sorted(left)
        for path, value in (CLASSES_AND_FUNCTIONS | METHODS).items()
        if (left := arguments_of(value) - described_in(value, "Args", "Attributes"))
    }
    assert missing == {}


def test_no_argument_is_described_that_does_not_exist():
    stale = {
        path: sorted(extra)
        for path, value in (CLASSES_AND_FUNCTIONS | METHODS).items()
        if (extra := described_in(value, "Args") - arguments_of(value))
    }
    assert stale == {}


def test_every_class_and_function_has_an_example():
    assert [path for path, v in CLASSES_AND_FUNCTIONS.items() if ">>> " not in v.__doc__] == []
