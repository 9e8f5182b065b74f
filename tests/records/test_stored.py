"""Files that a release wrote must open in every later one. So these are never rewritten."""

from pathlib import Path

import pytest

from bideuchre import Record, validate_record

STORED = Path(__file__).with_name("stored")
SCORES = {
    "format-1/ontario.txt": (16, -5),
    "format-2/bonus.csv": (-6, 14),
    "format-2/bonus.txt": (-6, 14),
    "format-3/double-no-trump.csv": (-16, 32),
    "format-3/formula.csv": (6, 2),
    "format-3/must-trump.txt": (-2, 10),
    "format-3/vector.json": (3, -8),
    "format-4/fold-or-alone.csv": (4, 7),
    "format-4/fold-or-alone.json": (4, 7),
    "format-4/fold-or-alone.txt": (4, 7),
    "format-5/dealer-first.csv": (3, 8),
    "format-5/dealer-first.json": (3, 8),
    "format-5/dealer-first.txt": (3, 8),
    "format-5/from-a-pad.json": (9, -4),
    "format-5/from-a-pad.txt": (9, -4),
    "format-5/one-trick.json": (5, 3),
}


@pytest.mark.parametrize("file", sorted(STORED.glob("*/*")), ids=lambda file: file.name)
def test_records_from_every_release_open_whole(file):
    report, record = validate_record(file), Record.parse(file)
    assert report.problems == ()
    assert report.scores == SCORES[file.relative_to(STORED).as_posix()]
    for written in (str(record), record.to_csv()):
        assert validate_record(written).scores == report.scores
    assert Record.parse(str(record)) == record
