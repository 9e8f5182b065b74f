"""The commands `check` and `show`."""

import json
import sys

import click

from bideuchre import (
    BidEuchreError,
    Code,
    InvalidDeal,
    ParseError,
    Problem,
    Record,
    RecordReport,
    Variant,
    validate_record,
)
from bideuchre.basics.words import counted
from bideuchre.cli.inputs import FILE, VARIANT, read_file
from bideuchre.cli.story import score_sheet, summary, tell_deal
from bideuchre.cli.terminal import say
from bideuchre.records.text.lines import LARGEST_RECORD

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
    help="The rules to use in place of the record's Variant line.",
)


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@variant_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def check(files: tuple[str, ...], variant: Variant | None, as_json: bool) -> None:
    """Check written games, and say exactly what went wrong.

    FILE is a record or a score pad, or - for standard input. The exit status is 0 if all is legal,
    1 if a rule is broken, and 2 if a file could not be read.
    """
    status = 0
    for file in files:
        report = report_on(file, variant)
        status = max(status, status_of(report))
        if as_json:
            click.echo(json.dumps({"file": file} | report.to_dict()))
            continue
        for problem in report.problems:
            say_problem(file, problem, report)
        count = len(report.problems)
        verdict = counted(count, "problem") if count else "no problems"
        say(f"{_label(file)}: {verdict}.", colour="yellow" if count else "green")
        for line in summary(report):
            say(f"  {line}", names=report.names)
    sys.exit(status)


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
