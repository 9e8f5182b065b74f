"""Seeds and shuffles. Saved games depend on every byte here, so none of it may ever change."""

import hashlib
import os
import struct
from collections.abc import Sequence
from operator import itemgetter
from typing import TypeVar

from bideuchre.basics.values import as_int
from bideuchre.basics.words import quote
from bideuchre.problems import unreadable

T = TypeVar("T")


def read_seed(seed: int | str | None) -> str:
    """The seed as text; with none, 256 bits from the operating system."""
    if seed is None:
        return os.urandom(32).hex()
    if isinstance(seed, str):
        return str(seed)
    # The type is named, not the value: a seed is a secret, even a mistyped one.
    if isinstance(seed, bool) or not isinstance(as_int(seed), int):
        raise unreadable(f"A seed is an integer or a string, not {type(seed).__name__}.", "seed")
    try:
        return str(int(seed))
    except ValueError:
        raise unreadable(f"The seed is {quote(seed)}. Give it as a string.", "seed") from None


def draw(seed: str, purpose: str, count: int) -> tuple[int, ...]:
    """Uniform 64-bit numbers from SHAKE-256. Those for one purpose reveal nothing of another's."""
    message = f"bideuchre\0{purpose}\0{seed}".encode("utf-8", "surrogatepass")
    return struct.unpack(f">{count}Q", hashlib.shake_256(message).digest(8 * count))


def pick(seed: str, purpose: str, choices: Sequence[T]) -> T:
    return choices[draw(seed, purpose, 1)[0] % len(choices)]


def shuffle(items: Sequence[T], seed: str, deal_number: int) -> tuple[T, ...]:
    """Shuffle by sorting on random keys. It is uniform unless two keys tie, under 1 in 10**14."""
    keys = draw(seed, f"deal {deal_number}", len(items))
    order = sorted(range(len(items)), key=keys.__getitem__)
    shuffled: tuple[T, ...] = itemgetter(*order)(items)
    return shuffled
