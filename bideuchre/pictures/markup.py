"""Users' text in SVG and HTML. It all goes through `as_text`, so that it stays text."""

import html
from collections.abc import Iterable, Sequence

from bideuchre.basics.words import printable

_NOT_IN_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


def as_text(value: object) -> str:
    return html.escape(printable(str(value)).translate(_NOT_IN_XML))


def html_table(rows: Iterable[Sequence[object]]) -> str:
    """A table whose first row is its heading. The cells are escaped."""
    return marked_up_table([as_text(cell) for cell in row] for row in rows)


def marked_up_table(rows: Iterable[Sequence[str]]) -> str:
    heading, *body = rows

    def row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>"

    lines = "".join(row("td", cells) for cells in body)
    return f"<table><thead>{row('th', heading)}</thead><tbody>{lines}</tbody></table>"
