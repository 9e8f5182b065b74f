"""From a file to a `ParsedRecord`: telling which format it is in, and calling that parser."""

from bideuchre.basics.files import decode
from bideuchre.basics.words import by_team, quote
from bideuchre.problems import BidEuchreError, Code, ParseError, Problem
from bideuchre.records.file_types import refuse_other_bytes, refuse_other_text
from bideuchre.records.pads.reader import read_pad
from bideuchre.records.pads.rows import as_lines, find_header
from bideuchre.records.parsed import ParsedRecord
from bideuchre.records.referee.referee import referee
from bideuchre.records.text.lines import LARGEST_RECORD, split_lines
from bideuchre.records.text.reader import parse_text
from bideuchre.rules.scoring import Scorer
from bideuchre.variant.variant import Variant


def parse_record(
    data: str | bytes, variant: Variant | str | None, scorer: type[Scorer]
) -> ParsedRecord:
    """Parse a record or a score pad. Lines that cannot be read go in the result's `problems`.

    Raises BidEuchreError for a fault of the whole file, such as its type, its size or its header.
    """
    refuse_other_bytes(data)
    refuse_other_text(text := decode(data, "record", LARGEST_RECORD))
    texts = split_lines(text)
    if header := find_header(texts):
        return _best_fit(read_pad(texts, header, variant), scorer, header.place + 1)
    # The file may be a text record that was typed into a spreadsheet. That is tried only if plain
    # text fails, so that a record which is valid as it stands never changes its meaning.
    parsed = _try_text(texts, variant)
    if _badness(parsed) and (lines := as_lines(texts)):
        parsed = min(parsed, _try_text(lines, variant), key=_badness)
    if isinstance(parsed, BidEuchreError):
        raise parsed
    return parsed


def _try_text(texts: list[str], variant: Variant | str | None) -> ParsedRecord | BidEuchreError:
    try:
        return parse_text(texts, variant)
    except BidEuchreError as error:
        return error


def _badness(parsed: ParsedRecord | BidEuchreError) -> tuple[int, ...]:
    """A sort key, lowest for the best parse, and empty for a clean one. An error sorts last."""
    if isinstance(parsed, ParsedRecord):
        return (0, len(parsed.problems)) if parsed.problems else ()
    return 1, sum(problem.code is Code.UNREADABLE for problem in parsed.problems)


def _best_fit(
    candidates: list[ParsedRecord], scorer: type[Scorer], header_row: int
) -> ParsedRecord:
    """Choose whether a pad's team columns hold totals or points: whichever has fewer problems."""
    if len(candidates) == 1:
        return candidates[0]
    reports = [(referee(record, scorer), record) for record in candidates]
    fewest = min(len(report.problems) for report, _ in reports)
    (report, record), *rivals = (each for each in reports if len(each[0].problems) == fewest)
    if not record.problems and (others := {rival.scores for rival, _ in rivals} - {report.scores}):
        team = record.team_names[0]
        message = (
            "The teams' columns fit running totals as well as each deal's points, and the score "
            f"would be {by_team(report.scores)} or {by_team(others.pop())}. Say which in their "
            f"headings, as in {quote(f'{team} total')} or {quote(f'{team} points')}."
        )
        raise ParseError(Problem(Code.UNREADABLE, message, line=header_row))
    return record
