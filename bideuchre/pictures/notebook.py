"""What a Jupyter notebook shows for each class. Importing this module registers the renderers."""

from bideuchre.analysis.review import ASSUMES, Analysis, tables_of
from bideuchre.analysis.simulation import CAUTION, Comparison, Simulation, side_by_side
from bideuchre.basics.mixins import render_html, render_svg
from bideuchre.cards.card import Card
from bideuchre.engine.deal import Deal
from bideuchre.engine.game import Game
from bideuchre.engine.view import View
from bideuchre.pictures import drawing
from bideuchre.pictures.html import as_text, html_table, rules_html
from bideuchre.play.trick import Trick
from bideuchre.problems import Report
from bideuchre.records.report import RecordReport, sheet_rows
from bideuchre.scoring.score_sheet import ScoreSheet
from bideuchre.variant.variant import Variant

render_svg.register(Card, drawing.card)
render_svg.register(Trick, drawing.trick)
render_svg.register(Deal, drawing.deal)
render_svg.register(View, drawing.view)
render_svg.register(Game, lambda game: drawing.view(game.view(None)))
render_html.register(Variant, lambda variant: _block(rules_html(variant).replace("\n", "")))
render_html.register(ScoreSheet, lambda sheet: _block(html_table(sheet.as_table())))
render_html.register(Comparison, lambda found: _block(*map(_paragraph, str(found).split("\n"))))


@render_html.register
def _simulation(simulation: Simulation) -> str:
    return _block(html_table(side_by_side([simulation])), _paragraph(CAUTION))


@render_html.register
def _analysis(analysis: Analysis) -> str:
    parts = [_paragraph(text) for text in (analysis.verdict, *analysis.slips)]
    for title, rows in tables_of(analysis):
        parts += (_paragraph(title), html_table(rows))
    return _block(*parts, _paragraph(ASSUMES))


@render_html.register
def _report(report: Report) -> str:
    parts = [_paragraph(text) for text in str(report).split("\n")]
    if isinstance(report, RecordReport) and report.deals:
        parts.append(html_table(sheet_rows(report)))
    return _block(*parts)


def _block(*parts: str) -> str:
    # These classes stop a notebook from typesetting a name between dollar signs as mathematics.
    opening = '<div class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">'
    return f"{opening}{''.join(parts)}</div>"


def _paragraph(text: object) -> str:
    return f"<p>{as_text(text)}</p>"
