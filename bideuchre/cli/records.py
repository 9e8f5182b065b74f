"""The commands that take a record: `check`, `show` and `analyse`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator

import click
from attrs import evolve

from bideuchre import solver
from bideuchre.analysis.review import ASSUMES, Analysis, analyse_written, tables_of
from bideuchre.basics.words import counted, table
from bideuchre.bidding.terms import needs_play
from bideuchre.cli.inputs import FILE, VARIANT, read_file, records_in
from bideuchre.cli.story import score_sheet, summary, tell_deal
from bideuchre.cli.terminal import progress_bar, say
from bideuchre.problems import BidEuchreError, Code, InvalidDeal, ParseError, Problem
from bideuchre.records.record import Record, validate_record
from bideuchre.records.report import DealReport, RecordReport, leaves_gaps, verdict_on
from bideuchre.records.text.lines import LARGEST_RECORD
from bideuchre.variant.variant import Variant

# With any of these, the record could not be checked, so nobody can say that a rule was broken.
_UNCHECKED = {
    Code.UNREADABLE,
    Code.TOO_LARGE,
    Code.NEWER_FORMAT,
    Code.UNKNOWN_VARIANT,
    Code.INVALID_VARIANT,
    Code.UNKNOWN_HOUSE_RULE,
    Code.FAULTY_HOUSE_RULE,
}

variant_option = click.option(
    "--variant",
    type=VARIANT,
    metavar="VARIANT",
    help="The rules to use in place of the record's own.",
)
UNCOMPILED = (
    "The solver is not compiled, so a big deal may take minutes.",
    "To compile it, get a C compiler, and run one of these with bideuchre's path or address:",
    "  pip install --force-reinstall --no-deps --no-cache-dir PATH",
    "  uv pip install --reinstall-package bideuchre --no-cache PATH",
)


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@variant_option
@click.option("--strict", is_flag=True, help="Also fail if anything could not be checked.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each record.")
def check(files: tuple[str, ...], variant: Variant | None, strict: bool, as_json: bool) -> None:
    """Check written games, and say exactly what went wrong.

    FILE is a record, a score pad, a JSON record, or JSON Lines with a record on each line. Use -
    for standard input. The exit status is 0 if no problem is found, 1 if a rule is broken, and 2 if
    a record could not be read. With --strict it is also 1 if a record is not proved in full.
    """
    status = 0
    for file in files:
        tally = Counter[str]()
        for line, report in _reports_on(file, variant):
            status = max(status, status_of(report), int(strict and not report.is_proved))
            if as_json:
                place = {"file": file} | ({"line": line} if line else {})
                click.echo(json.dumps(place | report.to_dict()))
            elif line:
                tally.update(records=1, faulty=not report.ok, with_gaps=leaves_gaps(report))
                _say_line_report(file, line, report)
            else:
                _say_report(file, report)
        if tally:
            _say_tally(file, **tally)
    sys.exit(status)


def _reports_on(file: str, variant: Variant | None) -> Iterator[tuple[int | None, RecordReport]]:
    """A report on each record in the file, with its line if the file is JSON Lines."""
    try:
        for line, data in records_in(file):
            report = validate_record(data, variant)
            if line:
                problems = tuple(evolve(problem, line=line) for problem in report.problems)
                report = evolve(report, problems=problems)
            yield line, report
    except ParseError as error:
        yield None, RecordReport(problems=error.problems)


def _say_report(file: str, report: RecordReport) -> None:
    for problem in report.problems:
        say_problem(file, problem, report)
    for place, line in enumerate(summary(report)):
        say(f"  {line}" if place else f"{_label(file)}: {line}", names=report.names)
    say(f"{_label(file)}: {verdict_on(report)}.", colour="green" if report.is_proved else "yellow")


def _say_tally(file: str, records: int, faulty: int, with_gaps: int) -> None:
    verdict = f"{faulty} with problems" if faulty else "no problems"
    if with_gaps:
        verdict += f"{', and' if faulty else ' found, but'} {with_gaps} not checked in full"
    colour = "yellow" if faulty or with_gaps else "green"
    say(f"{_label(file)}: {counted(records, 'record')}, {verdict}.", colour=colour)


def _say_line_report(file: str, line: int, report: RecordReport) -> None:
    """There may be thousands of lines, so nothing is said about one that is proved right."""
    for problem in report.problems:
        say_problem(file, problem, report)
    for deal in report.deals:
        for sentence in deal.unproved:
            say(f"{_label(file)}:{line}: {sentence}", names=report.names)


@click.command()
@click.argument("file", type=FILE)
@variant_option
@click.option("--csv", "as_csv", is_flag=True, help="Print only a score pad, for a spreadsheet.")
def show(file: str, variant: Variant | None, as_csv: bool) -> None:
    """Tell a written game deal by deal, with its score sheet.

    FILE and the exit status are as for check.
    """
    report = _print_pad(file, variant) if as_csv else report_on(file, variant)
    if report.variant and report.deals and not as_csv:
        say(f"{report.variant}: {' v '.join(report.teams)}", names=report.names)
        stories = [tell_deal(report, deal) for deal in report.deals]
        for part in (*stories, score_sheet(report), summary(report)):
            say()
            for line in part:
                say(line, names=report.names)
    for problem in report.problems:
        say_problem(file, problem, report, err=as_csv)
    sys.exit(status_of(report))


def _print_pad(file: str, variant: Variant | None) -> RecordReport:
    try:
        record = Record.parse(data := read_file(file, LARGEST_RECORD), variant=variant)
    except BidEuchreError as error:
        return RecordReport(problems=error.problems)
    report = validate_record(data, variant)
    try:
        click.echo(record.to_csv().encode(), nl=False)
    except InvalidDeal as error:
        return RecordReport(problems=(*report.problems, *error.problems))
    return report


def report_on(file: str, variant: Variant | None) -> RecordReport:
    try:
        return validate_record(read_file(file, LARGEST_RECORD), variant)
    except ParseError as error:
        return RecordReport(problems=error.problems)


def status_of(report: RecordReport) -> int:
    return max((2 if p.code in _UNCHECKED else 1 for p in report.problems), default=0)


def _label(file: str) -> str:
    return "<stdin>" if file == "-" else file


def say_problem(file: str, problem: Problem, report: RecordReport, err: bool = False) -> None:
    line = f":{problem.line}" if problem.line else ""
    say(f"{_label(file)}{line}: {problem.message}", names=report.names, err=err)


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
            analysis, why_not = (None, found) if isinstance(found, str) else (found.to_dict(), None)
            click.echo(json.dumps({"deal": deal.number, "analysis": analysis, "why_not": why_not}))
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
        has_bad_card = any(each.deal == deal.number and each.trick for each in report.problems)
        if has_bad_card or deal.ruling:
            yield "  The cards were followed only up to the first that broke a rule."
    for title, rows in tables_of(found):
        yield from (f"  {title}", *(f"    {line}" for line in table(rows)))
