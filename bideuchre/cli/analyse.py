"""The command `analyse`."""

import json
import sys
from collections.abc import Iterator

import click

from bideuchre import Analysis, BidEuchreError, DealReport, RecordReport, Variant, solver
from bideuchre.analysis.review import ASSUMES, tables_of
from bideuchre.analysis.written_deals import analyse_written
from bideuchre.basics.text_table import table
from bideuchre.bidding.terms import needs_play
from bideuchre.cli.inputs import FILE
from bideuchre.cli.records import report_on, say_problem, status_of, variant_option
from bideuchre.cli.terminal import progress_bar, say

UNCOMPILED = (
    "The solver is not compiled, so a big deal may take minutes.",
    "To compile it, get a C compiler, and run one of these with bideuchre's path or address:",
    "  pip install --force-reinstall --no-deps --no-cache-dir PATH",
    "  uv pip install --reinstall-package bideuchre --no-cache PATH",
)


@click.command()
@click.argument("file", type=FILE)
@variant_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each deal.")
@click.option(
    "--max-work", type=click.IntRange(1, 10**18), help="Give up on a deal after so many positions."
)
def analyse(file: str, variant: Variant | None, as_json: bool, max_work: int | None) -> None:
    """Could it have been made? Set each deal beside perfect play.

    FILE is a record with the hands, or with every trick. The exit status is as for check, and 2 if
    no deal could be analysed.
    """
    report = report_on(file, variant)
    for problem in report.problems:
        say_problem(file, problem, report, err=True)
    if report.deals and not solver.COMPILED:
        for line in UNCOMPILED:
            say(line, err=True)
    results = []
    with progress_bar(len(report.deals)) as advance:
        for deal in report.deals:
            results.append((deal, _attempt(report, deal, max_work)))
            advance(1)
    for deal, found in results:
        if as_json:
            parts = (
                {"analysis": None, "why_not": found}
                if isinstance(found, str)
                else {"analysis": found.to_dict(), "why_not": None}
            )
            click.echo(json.dumps({"deal": deal.number} | parts))
            continue
        for line in (*_told(report, deal, found), ""):
            say(line, names=report.names)
    is_done = any(isinstance(found, Analysis) for _, found in results)
    if is_done and not as_json:
        say(ASSUMES)
    sys.exit(status_of(report) if is_done else 2)


def _attempt(report: RecordReport, deal: DealReport, max_work: int | None) -> Analysis | str:
    try:
        found = analyse_written(report, deal, max_work)
    except BidEuchreError as error:
        return str(error.problems[0])
    return (
        found or "It needs all the tricks, or all the hands and who leads, of a deal that counted."
    )


def _told(report: RecordReport, deal: DealReport, found: Analysis | str) -> Iterator[str]:
    if isinstance(found, str):
        yield f"Deal {deal.number} is not analysed. {found}"
        return
    names, contract = report.names, found.contract
    yield f"Deal {deal.number}" + (
        f": {contract}, by {names[contract.maker]}" if contract and deal.maker_is_known else ""
    )
    if contract and report.variant and found.best_tricks is not None:
        makers = report.variant.team_of(contract.maker)
        was_played = needs_play(report.variant, contract)
        took = f" They took {deal.tricks_won[makers]}." if deal.tricks_won and was_played else ""
        yield f"  {found.verdict}{took}"
        yield from (f"  {slip}" for slip in found.slips)
        if deal.tricks and not found.slips:
            yield "  No card cost a trick."
        if (
            any(problem.deal == deal.number and problem.trick for problem in report.problems)
            or deal.ruling
        ):
            yield "  The cards were followed only up to the first that broke a rule."
    for title, rows in tables_of(found):
        yield from (f"  {title}", *(f"    {line}" for line in table(rows)))
