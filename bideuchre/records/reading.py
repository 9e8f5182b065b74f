"""From a file to its notes, whichever way it was written."""

from bideuchre.basics.files import decode
from bideuchre.basics.words import by_team, quote
from bideuchre.problems import BidEuchreError, Code, ParseError, Problem
from bideuchre.records.notes import Notes
from bideuchre.records.other_files import refuse_other_bytes, refuse_other_text
from bideuchre.records.pads.reader import read_pad
from bideuchre.records.pads.rows import as_lines, find_header
from bideuchre.records.referee.verdict import referee
from bideuchre.records.text.lines import LARGEST_RECORD, split_lines
from bideuchre.records.text.reader import read_notes
from bideuchre.rules.scoring import Scorer
from bideuchre.variant.variant import Variant


def notes_of_file(data: str | bytes, variant: Variant | str | None, scorer: type[Scorer]) -> Notes:
    """Raises BidEuchreError if no deal can be read at all; lesser problems are in the notes."""
    refuse_other_bytes(data)
    refuse_other_text(text := decode(data, "record", LARGEST_RECORD))
    texts = split_lines(text)
    if header := find_header(texts):
        return _best_fit(read_pad(texts, header, variant), scorer, header.place + 1)
    # Plain text comes first, so that a record keeps the meaning that it always had.
    reading = _attempt(texts, variant)
    if _faults(reading) and (lines := as_lines(texts)):
        reading = min(reading, _attempt(lines, variant), key=_faults)
    if isinstance(reading, BidEuchreError):
        raise reading
    return reading


def _attempt(texts: list[str], variant: Variant | str | None) -> Notes | BidEuchreError:
    try:
        return read_notes(texts, variant)
    except BidEuchreError as error:
        return error


def _faults(reading: Notes | BidEuchreError) -> tuple[int, ...]:
    """Empty for a clean reading. Any reading is better than none."""
    if isinstance(reading, Notes):
        return (0, len(reading.problems)) if reading.problems else ()
    return 1, sum(problem.code is Code.UNREADABLE for problem in reading.problems)


def _best_fit(readings: list[Notes], scorer: type[Scorer], header_row: int) -> Notes:
    """A pad's columns hold whichever of totals and points leaves fewer problems."""
    if len(readings) == 1:
        return readings[0]
    reports = [(referee(notes, scorer), notes) for notes in readings]
    fewest = min(len(report.problems) for report, _ in reports)
    (report, notes), *rivals = (each for each in reports if len(each[0].problems) == fewest)
    if not notes.problems and (others := {rival.scores for rival, _ in rivals} - {report.scores}):
        team = notes.team_names[0]
        message = (
            "The teams' columns fit running totals as well as each deal's points, and the score "
            f"would be {by_team(report.scores)} or {by_team(others.pop())}. Say which in their "
            f"headings, as in {quote(f'{team} total')} or {quote(f'{team} points')}."
        )
        raise ParseError(Problem(Code.UNREADABLE, message, line=header_row))
    return notes
