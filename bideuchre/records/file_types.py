"""Recognising files that are not records, so as to say what they are and what to do instead."""

import re

from bideuchre.problems import unreadable

_SAVE_AS_CSV = "In your spreadsheet, save the sheet as CSV, and check that."
_BY_FIRST_BYTES = {
    b"PK\x03\x04": f"This is a workbook or another zipped document, such as .xlsx. {_SAVE_AS_CSV}",
    b"\xd0\xcf\x11\xe0": f"This is an old Excel workbook or Word document. {_SAVE_AS_CSV}",
    b"%PDF-": "This is a PDF. Copy its text into a plain text file, or save its source as CSV.",
    b"\x89PNG": "This is a picture. Type what it shows into a text file or a spreadsheet.",
    b"\xff\xd8\xff": "This is a photo. Type what it shows into a text file or a spreadsheet.",
}
_BY_TEXT = {
    r"\{\\rtf": "This is rich text (RTF). Save it again as plain text.",
    r'\{\s*"': "This is JSON, perhaps a saved game. Open a save with bideuchre play --save, or "
    "with Game.from_json, and Record.from_game gives its record.",
    r"(?i)<(?:!doctype|html|\?xml|table)": f"This is a web page or XML. {_SAVE_AS_CSV}",
    r'(?:%.*+\s++)*(?:\[\w+ "[^"]*"\]\s*){2}': "This is in PTN or PBN, the notation of other card "
    'programs, which is not read. Write the deals as a record, with "Contract:" and "Took:".',
    r"(?:#.*+\s++)*(?:base|name) ?=": "This is a variant, not a record. Give it with --variant.",
}


def refuse_other_bytes(data: object) -> None:
    for start, message in _BY_FIRST_BYTES.items():
        if isinstance(data, bytes | bytearray) and data.startswith(start):
            raise unreadable(message)


def refuse_other_text(text: str) -> None:
    start = text[:2000].lstrip()
    # A record's title could begin like any of these files, so one of its own keywords decides.
    if re.search(r"(?im)^\W{0,9}(?:variant|players|dealer|contract|bids):", start):
        return
    for pattern, message in _BY_TEXT.items():
        if re.match(pattern, start):
            raise unreadable(message)
