"""An immutable list that grows at a constant cost, for games of any length."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class PersistentList(Generic[T]):
    """A persistent linked list: appending returns a new list that shares all of the old one.

    No method recurses, so the list can be of any length.
    """

    __slots__ = ("_length", "_link")
    _length: int
    _link: Any  # (the last item, the link before it), or None

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._length, self._link = 0, None
        for item in items:
            self._length, self._link = self._length + 1, (item, self._link)

    def plus(self, item: T) -> PersistentList[T]:
        return self._at(self._length + 1, (item, self._link))

    def without_last(self) -> PersistentList[T]:
        return self._at(self._length - 1, self._link[1]) if self._link else self

    @property
    def last(self) -> T | None:
        return self._link[0] if self._link else None

    def _at(self, length: int, link: Any) -> PersistentList[T]:
        chain: PersistentList[T] = PersistentList()
        chain._length, chain._link = length, link
        return chain

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[T]:
        link = self._link
        while link:
            item, link = link
            yield item

    def __iter__(self) -> Iterator[T]:
        return reversed(list(reversed(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PersistentList):
            return NotImplemented
        return self._link is other._link or (len(self) == len(other) and list(self) == list(other))

    def __hash__(self) -> int:
        return hash((self._length, self.last))

    def __reduce__(self) -> tuple[Any, ...]:
        return PersistentList, (list(self),)
