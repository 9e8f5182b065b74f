"""Recognising input that is not a record, so as to say what it is and what to do instead."""

import re

from bideuchre.basics.words import quote
from bideuchre.problems import unreadable

_SAVE_AS_CSV = "In your spreadsheet, save the sheet as CSV, and check that."
_JSON_FOLLOWS = r'[\s\S]*?\{\s*"\w+"\s*:'
_FILE_NAME = re.compile(
    r"(?i)(?:[a-z]:)?[^:\n]{1,255}\.(?:txt|[ct]sv|jsonl?|md|log|xlsx?|ods)|\S*/[\w-]+"
)

_BY_FIRST_BYTES = {
    b"PK\x03\x04": f"This is a workbook or another zipped document, such as .xlsx. {_SAVE_AS_CSV}",
    b"\xd0\xcf\x11\xe0": f"This is an old Excel workbook or Word document. {_SAVE_AS_CSV}",
    b"%PDF-": "This is a PDF. Copy its text into a plain text file, or save its source as CSV.",
    b"\x89PNG": "This is a picture. Type what it shows into a text file or a spreadsheet.",
    b"\xff\xd8\xff": "This is a photo. Type what it shows into a text file or a spreadsheet.",
}
_BY_TEXT = {
    rf"(?![\[{{])(?:.*+\n)*?(?:```|~~~){_JSON_FOLLOWS}": "This is JSON inside a Markdown code "
    "fence. Keep only what is between the fence's two lines.",
    rf"(?://|/\*|#){_JSON_FOLLOWS}": "This is JSON after a comment, but JSON has no comments. "
    "Delete it.",
    r"(?![\[{])(?:.*+\n)+?\[?\s*\{\s*\"\w+\"\s*:": "This is JSON after some other text. Delete "
    "all that comes before it.",
    r"\{\\rtf": "This is rich text (RTF). Save it again as plain text.",
    r"\[?\{'\w+':": "This is a printed Python dict. Pass the dict itself, or write it as JSON.",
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
    for pattern, message in _BY_TEXT.items():
        if re.match(pattern, _start_of(text)):
            raise unreadable(message)


def is_json(text: str) -> bool:
    return re.match(r'(?:\[\s*)?\{\s*["}/]', _start_of(text)) is not None


def _start_of(text: str) -> str:
    """The start of the text, or nothing if one of a record's own keywords begins a line there.

    A record's title could begin like any other kind of file, so its keywords decide.
    """
    start = text[:2000].lstrip()
    has_keyword = re.search(r"(?im)^\W{0,9}(?:format|variant|players|dealer|contract|bids):", start)
    return "" if has_keyword else start


def refuse_other_objects(source: object) -> None:
    """Refuse what people often pass in place of a record, and say what to pass."""
    if isinstance(source, str) and len(source) < 1000 and _FILE_NAME.fullmatch(source.strip()):
        name = quote(source.strip())
        raise unreadable(f"{name} is only a file's name. To read the file, pass it as a Path.")
    if hasattr(source, "columns") and hasattr(source, "to_dict"):
        how = "frame.to_dicts()" if hasattr(source, "to_dicts") else 'frame.to_dict("records")'
        raise unreadable(f"This is a DataFrame. Pass its rows, as {how} gives them.")
    if hasattr(source, "read"):
        raise unreadable("This is an open file. Pass what file.read() gives, or the file's Path.")
