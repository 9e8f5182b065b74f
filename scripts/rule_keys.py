"""The manual's page on `Problem.rule`, from the sentences themselves."""

import re

from bideuchre.moves.refusals import REFUSALS
from bideuchre.variant.faults import FAULTS

PAGE = """\
<!-- Written by `make generate`. -->
# Rule keys

Several different messages can share one problem code. A problem's `rule` is a key for its exact
message, and it never changes. To translate a problem, look up your own sentence by its `rule`, and
fill in the values. `examples/french.py` does that for every refusal of a move. If a problem is not
listed here, its `rule` is the same as its code.

Each name in angle brackets is a value. `seat`, `field`, `cards`, `expected` and `found` are
attributes of the problem, and the others are keys of its `facts`. A player is given as a seat
number. `given` is the text that was typed, shortened and in quotes. The English message may add a
hint, such as a suggested spelling.

## Moves and rulings

| Rule | Code | Sentence |
|---|---|---|
{refusals}

## Variants

These have the code `invalid_variant`, and `field` is the field to mend. The exceptions are
`unknown_house_rule` and `ambiguous_house_rule`, which have the code `unknown_house_rule`.

- Where values conflict, each is a fact under its field's name. `inherited` lists those that the
  user did not write, and `base` names the variant that they came from.
- A fault in a special bid has the facts `bid_number`, from 1, `bid_name` and `bid_field`.
- `not_a_whole_number` has `least` and `most`, either of which may be None, and `optional`.

| Rule | Sentence |
|---|---|
{faults}

## Records

The referee's messages are in English only. They have no key for each sentence and no `facts`, so
they cannot be translated from their parts. Most have their code as their rule. These have the code
`unreadable`, and a rule of their own:

| Rule | Cause |
|---|---|
| `players_unknown` | A name is used, but there is no `Players:` line. |
| `dealer_unknown` | The dealer is needed, but the record never names one. |
| `deal_line_missing` | A new deal seems to begin without its `Deal` line. |
| `tricks_as_date` | A spreadsheet has turned the tricks into a date. |
| `cell_without_heading` | A pad has a cell in a column with no heading. |
| `email_header` | A line is the header of an e-mail. |
| `prose` | A line is ordinary prose, and has no keyword. |

The problem that says that checking has stopped has the code `too_large`, and the
rule `too_many_problems`.
"""


def shown(text):
    text = re.sub(r"\{(\w+):set}", r"\1 = {\1}", text)
    return re.sub(
        r"\{(\w+)(:\w+)?}",
        r"`<\1>`",
        text.replace("{special_bids:also}", ", and there are also {special_bids}"),
    )


def rule_keys_page():
    refusals = (
        f"| `{rule}` | `{code}` | {shown(text)} |" for rule, (code, text) in REFUSALS.items()
    )
    faults = (f"| `{rule}` | {shown(text)} |" for rule, text in FAULTS.items())
    return PAGE.format(refusals="\n".join(refusals), faults="\n".join(faults))
