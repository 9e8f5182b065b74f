"""One legal deal, worked out by hand, that the tests spoil in one place at a time."""

import re

from bideuchre import validate_record

HEADER = "Variant: Ontario\nPlayers: Ann, Bob, Cy, Dee\n"
FULL = f"""{HEADER}
Deal 1
Dealer: Dee
Hand Ann: JD JH AH KH AS KS QC QC
Hand Bob: JD QH AD KD JS QS AC KC
Hand Cy: JH AH QD QD AS JS JC KC
Hand Dee: KH QH AD KD KS QS AC JC
Bids: 5 hearts, pass, pass, pass
Trick 1: JH QH AH QH -> Ann
Trick 2: AH JD JH KH -> Cy
Trick 3: AS KS KS QS -> Cy
Trick 4: JC AC QC KC -> Dee
Trick 5: JC QC AC KC -> Bob
Trick 6: AD QD KD KH -> Ann
Trick 7: JD KD QD AD -> Ann
Trick 8: AS JS JS QS -> Ann
Took: 6, 2
Points: 6, 2
Total: 6, 2
"""


def without(text, *keywords):
    """Blank lines stand in, so that line numbers stay."""
    return re.sub(rf"(?m)^(?:{'|'.join(keywords)})\b.*$", "", text)


PLAYS = without(FULL, "Hand")


def edited(text, *swaps):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def reneged(text):
    """Bob keeps the left bower back in trick 2, and plays it in trick 7."""
    return edited(
        text, "AH JD JH", "AH JS JH", "JD KD QD AD", "JD JD QD AD", "AS JS JS", "AS KD JS"
    )


def pad(*deals):
    """A score pad: each deal's lines, with "; " between them."""
    lines = (f"Deal {n}\n{deal.replace('; ', chr(10))}\n" for n, deal in enumerate(deals, start=1))
    return HEADER + "".join(lines)


def found(text, **options):
    return [(p.code, p.line) for p in validate_record(text, **options).problems]
