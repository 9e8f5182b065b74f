"""Rules as TOML: the shortest way to write a variant, and reading it back."""

import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Any

import attrs
import tomli_w

from bideuchre.basics.files import KB
from bideuchre.basics.values import to_json_data
from bideuchre.basics.words import is_control, printable, spaced
from bideuchre.problems import unreadable
from bideuchre.variant.fields import Rules, SpecialBid
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.preset_data import PRESET_KEYS, preset_values
from bideuchre.variant.reading import modified_name
from bideuchre.variant.rule_data import rule_to_data

LARGEST_VARIANT = 64 * KB
_MOST_DOTS = 50

# A string that is never closed runs to the end, which keeps the scan linear.
_STRING_OR_COMMENT = re.compile(
    r"""( "{3} (?:[^\\]|\\.?)*? (?:"{3,5}|\Z) | '{3} .*? (?:'{3,5}|\Z)
        | " (?:[^"\\\n]|\\.?)* "? | ' [^'\n]* '? | \# [^\n]*
        | [“”„] [^“”\n]* [“”]? | [‘’] (?:[^‘’\n]|’(?=\w))* [‘’]? )""",
    re.VERBOSE | re.DOTALL,
)


def outside_strings(text: str, change: Callable[[str], str]) -> str:
    """The TOML with a change made to all but its strings and comments."""
    parts = _STRING_OR_COMMENT.split(text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def _straightened(text: str) -> str:
    """Undo the curly quotes, dashes and odd spaces that a phone or a word processor puts in."""
    parts = _STRING_OR_COMMENT.split(re.sub(r"\r(?!\n)", "\n", text))
    parts[::2] = (re.sub("[−–—]", "-", re.sub(r"[^\S\r\n]", " ", part)) for part in parts[::2])
    parts[1::2] = (re.sub(r"\A[“”„‘’](.*)[“”‘’]\Z", r'"\1"', part) for part in parts[1::2])
    return "".join(parts)


def read_toml(text: str) -> dict[str, Any]:
    """Raises ParseError."""
    # No rule has a dot, and tomllib needs quadratic memory for a key of many dotted parts.
    if _STRING_OR_COMMENT.sub("", text := _straightened(text)).count(".") > _MOST_DOTS:
        raise unreadable("This has many dots outside quotes, but no field or value has one.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = str(error) if isinstance(error, tomllib.TOMLDecodeError) else "A value is too large"
        unclosed = (s for s in _STRING_OR_COMMENT.findall(text) if s[0] not in ("#", s[-1]))
        if re.search("[‘’“”„]", "".join(unclosed)):
            cause = f"{cause}. It has curly quotes: make those around each text straight"
        raise unreadable(
            f"This is not valid TOML. {printable(cause)}. Write each rule as in "
            'min_bid = 3, allow_low = false or win_by = "points".'
        ) from None


def as_changes(rules: Rules) -> tuple[str, dict[str, Any]]:
    """The key of the nearest preset, and the fewest changes that turn it into these rules."""
    values = attrs.asdict(rules, recurse=False)

    def changes_to(key: str) -> dict[str, Any]:
        base = preset_values(key)
        changes = {name: v for name, v in values.items() if name != "name" and v != base[name]}
        implied_name = modified_name(base["name"]) if changes else base["name"]
        return changes if rules.name == implied_name else {"name": rules.name} | changes

    key = min(PRESET_KEYS, key=lambda key: len(changes_to(key)))
    return key, changes_to(key)


def as_toml(rules: Rules) -> str:
    key, changes = as_changes(rules)
    lines = [toml_line("base", key)]
    for name, value in changes.items():
        if name in ("special_bids", "house_rules") and value:
            lines += [f"{name} = [", *(f"    {_inline(item)}," for item in value), "]"]
        else:
            lines.append(toml_line(name, value))
    return "\n".join(lines) + "\n"


def toml_line(name: str, value: object) -> str:
    return f"{name} = {toml_value(name, value)}"


def toml_value(name: str, value: Any) -> str:
    """A field's value on one line."""
    return _inline(spaced(value) if name == "ranks" else value)


def _inline(value: Any) -> str:
    """Any value of ours as TOML on one line. `tomli_w` would spread lists and tables over many."""
    if isinstance(value, SpecialBid):
        value = attrs.asdict(value, filter=lambda field, value: value != field.default)
    elif isinstance(value, HouseRule):
        value = rule_to_data(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, Mapping):
        keys = {key: key if key.isascii() else _inline(key) for key in value}
        return f"{{{', '.join(f'{keys[key]} = {_inline(value[key])}' for key in value)}}}"
    simple = "none" if value is None else to_json_data(value)
    text = tomli_w.dumps({"_": simple}).removeprefix("_ = ").removesuffix("\n")
    return "".join(f"\\u{ord(char):04x}" if is_control(char) else char for char in text)
