"""Keeping users' text from running as a formula when a pad is opened in a spreadsheet.

A spreadsheet runs a cell that begins with = + - or @, and shows it as text if an apostrophe comes
first. Many spreadsheets split a CSV file at semicolons, and then ignore our quotes. So text after a
semicolon may begin a cell too, and needs the same apostrophe. Tabs are never written.

A pad with no "Format:" row was typed, or written in format 2. There, only an apostrophe that begins
a cell below the header is an escape, and any other is part of the text.
"""

import re

_FORMULA = r"""[\s"']*[=+\-@＝＋－＠]"""


def escape_start(text: str) -> str:
    return f"'{text}" if re.match(r"\s*[=+\-@＝＋－＠']", text) else text


def escape_semicolons(text: str) -> str:
    return re.sub(f";(?={_FORMULA})", ";'", text)


def unescape_semicolons(text: str) -> str:
    return re.sub(f";'(?={_FORMULA})", ";", text)


def unescape_line(line: str) -> str:
    """Undo both escapes in a line such as "Note: ..." above the header of a pad."""
    return unescape_semicolons(re.sub(r"^([\w ]+: )'(?=\s*[=+\-@＝＋－＠'])", r"\1", line))
