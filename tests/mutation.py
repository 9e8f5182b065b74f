"""Changing JSON data in one place, as a bug or a forger might."""

import copy

from hypothesis import strategies as st

ODD_VALUES = [None, True, -1, 0, 1, 2, 3, 10**9, 10**30, 1.5, "", "x", "AS", [], [0], [[]], {}]


def places(data, path=()):
    """The path to each part of the data."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield (*path, key)
        yield from places(data[key], (*path, key))


def part_at(data, path):
    for key in path:
        data = data[key]
    return data


@st.composite
def mutated(draw, data, *others):
    """The data with one part removed, repeated, made odd, or taken from a like place."""
    data = copy.deepcopy(data)
    # The top-level key is drawn first, so that a large part does not crowd out the small ones.
    top = draw(st.sampled_from(sorted(data)))
    *above, key = path = draw(st.sampled_from([(top,), *places(data[top], (top,))]))
    owner = part_at(data, above)
    alike = [
        part_at(source, place)
        for source in (data, *others)
        for place in places({top: source.get(top)})
        if len(place) == len(path) and (place[-1] == key or isinstance(key, int))
    ]
    change = draw(st.sampled_from(["alike", "odd", "remove", "repeat"]))
    if change == "remove":
        del owner[key]
    elif change == "repeat" and isinstance(owner, list):
        owner.insert(key, owner[key])
    else:
        owner[key] = copy.deepcopy(draw(st.sampled_from(ODD_VALUES if change == "odd" else alike)))
    return data
