"""What a notebook shows for each kind of value."""

from collections.abc import Iterator

from bideuchre.analysis.review import ASSUMES, Analysis, tables_of
from bideuchre.analysis.simulation import Simulation
from bideuchre.analysis.simulation_table import CAUTION, side_by_side
from bideuchre.basics.problems import Report
from bideuchre.cards.card import Card
from bideuchre.engine.deal import Deal
from bideuchre.engine.game import Game
from bideuchre.engine.view import View
from bideuchre.pictures import drawing
from bideuchre.pictures.markup import as_text, html_table
from bideuchre.pictures.rules_page import rules_html
from bideuchre.records.report import RecordReport, sheet_rows
from bideuchre.rules.score_sheet import ScoreSheet, rows_of
from bideuchre.rules.trick import Trick
from bideuchre.variant.variant import Variant


def as_svg(value: object) -> str:
    match value:
        case Card():
            return str(drawing.card(value))
        case Trick():
            return str(drawing.trick(value))
        case Deal():
            return str(drawing.deal(value))
        case Game():
            return str(drawing.view(value.view(None)))
    assert isinstance(value, View)
    return str(drawing.view(value))


def as_html(value: object) -> str:
    # The classes keep a notebook from setting a name between dollar signs as mathematics.
    opening = '<div class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">'
    return f"{opening}{''.join(_parts(value))}</div>"


def _parts(value: object) -> Iterator[str]:
    match value:
        case Variant():
            yield rules_html(value).replace("\n", "")
        case ScoreSheet():
            yield html_table(rows_of(value))
        case Simulation():
            yield from (html_table(side_by_side([value])), _paragraph(CAUTION))
        case Analysis():
            yield from _analysis(value)
        case Report():
            yield from map(_paragraph, value.problems or [value])
            if isinstance(value, RecordReport) and value.deals:
                yield html_table(sheet_rows(value))
        case _:
            yield from map(_paragraph, str(value).splitlines())


def _analysis(found: Analysis) -> Iterator[str]:
    yield from map(_paragraph, (found.verdict, *found.slips))
    for title, rows in tables_of(found):
        yield from (_paragraph(title), html_table(rows))
    yield _paragraph(ASSUMES)


def _paragraph(text: object) -> str:
    return f"<p>{as_text(text)}</p>"
