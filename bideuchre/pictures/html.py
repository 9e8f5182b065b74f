"""HTML: the printed rules, a blank score pad, and tables. Users' text goes through `as_text`."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from bideuchre import presets
from bideuchre.basics.words import printable
from bideuchre.variant.variant import Variant

_PAD_ROWS, _MOST_PAD_ROWS = 22, 26
_STYLE = """
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 11pt/1.35 Georgia, serif }
h1, h2 { margin: .8em 0 .2em; font-family: system-ui, sans-serif; break-after: avoid }
h1, td { overflow-wrap: break-word }
h2 { font-size: 1.1em }
p, ol { margin: .4em 0 }
table { width: 99.8%; border-collapse: collapse }
tr { break-inside: avoid }
th, td { padding: .2em .5em; border: 1px solid #777; text-align: left }
.pad { break-before: page }
.pad td { height: 1.7em }
.pad table { table-layout: fixed }
.pad th { height: 3em }
.pad th:is(:first-child, :nth-child(5)) { width: 3.2em }
@page { margin: 16mm }
@media print { body { max-width: none; margin: 0; padding: 0 } }
"""
_NOT_IN_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


def rules_page(variant: Variant | str) -> str:
    """A whole HTML page to print: the rules, and then a blank score pad on a sheet of its own.

    Args:
        variant: The rules, or a preset's name.

    Raises:
        InvalidVariant: There is no such preset.

    Examples:
        >>> "<h2>Score pad for Ontario</h2>" in rules_page("ontario")
        True
    """
    variant = presets.get(variant)
    page = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{as_text(variant)}</title>\n<style>{_STYLE}</style>\n"
        f'<main>\n{rules_html(variant)}\n<section class="pad">\n{_pad(variant)}\n</section>\n'
        "</main>\n</html>\n"
    )
    # As ASCII it survives any shell's redirection.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def rules_html(variant: Variant) -> str:
    return "\n".join(_blocks(variant.describe()))


def _blocks(markdown: str) -> Iterator[str]:
    """Convert the little Markdown that `describe` writes. It has already escaped users' names."""
    for block in re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", markdown).strip().split("\n\n"):
        mark, _, text = block.partition(" ")
        lines = block.split("\n")
        if mark in ("#", "##"):
            yield f"<h{len(mark)}>{text}</h{len(mark)}>"
        elif mark == "|":
            yield marked_up_table(line[2:-2].split(" | ") for line in (lines[0], *lines[2:]))
        elif mark == "1.":
            yield f"<ol>{''.join(f'<li>{line[3:]}</li>' for line in lines)}</ol>"
        else:
            yield f"<p>{block}</p>"


def _pad(variant: Variant) -> str:
    """A blank score pad. The headings of the teams' columns are left for the players to fill in."""
    heading = ["Deal", "Dealer", "Bidder", "Bid", "Tricks", *[""] * variant.teams]
    deals = range(1, min(variant.deal_limit or _PAD_ROWS, _MOST_PAD_ROWS) + 1)
    rows = ([number, *[""] * (len(heading) - 1)] for number in deals)
    return (
        f"<h2>Score pad for {as_text(variant)}</h2>\n"
        "<p>Head a column with the names of each side, and keep its running total there. "
        f"Under Tricks write those that the makers took.</p>\n{html_table([heading, *rows])}"
    )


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
