"""Rows of cells as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from bideuchre.basics.words import printable

Rows = Iterable[Sequence[object]]


def table(rows: Rows, *, left: int = 1) -> Iterator[str]:
    """Rows in columns: the first few flush left, and the others, the numbers, flush right."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(padded).rstrip()


def gains_and_totals(gains: Sequence[int] | None, totals: Sequence[int], width: int) -> list[str]:
    """A cell for each team on a score sheet: "+6  13"."""
    signed = [f"{gain:+}" for gain in gains] if gains else [""] * len(totals)
    return [f"{gain}  {total:>{width}}" for gain, total in zip(signed, totals, strict=True)]
