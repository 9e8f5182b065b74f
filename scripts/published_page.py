"""The manual's page on the published games, and the note on each preset that has a relative."""

from bideuchre import presets
from bideuchre.cli.variants import comparison

SOURCE = "https://www.pagat.com/euchre/bideuch.html"
SECTIONS = {
    "barrie": "ontario",
    "midwest": "double",
    "hoosier": "hoosier",
    "kokomo": "kitty",
    "cutthroat": "cutthroat",
    "shawn": "shawn",
    "racehorse": "racehorse",
    "alber": "alber",
    "indiana": "indianadd",
}
OUR_CHOICES = {
    "pagat-barrie": 'The source allows a second ending, which is `win_by = "points"`.',
    "pagat-midwest": "The source has no target, so we chose 52. We rank Alone above a bid of 12.",
    "pagat-kokomo": "Tables differ on whether a Shooter gets the kitty or an exchange. We chose "
    "the kitty.",
    "pagat-alber": "Moon scores 15 with either exchange, as in the source. That may be a slip.",
}
# For a preset, the published game that is nearest to it, and the main thing that differs.
RELATIVES = {
    "hoosier_3": ("pagat-hoosier-3", "has 32 cards and not 40"),
    "kitty": ("pagat-kokomo", "does not let the maker change trump after the kitty"),
    "kitty_3": ("pagat-cutthroat", "scores 16 for Moon and not 17"),
    "more": ("pagat-shawn", "ranks 7 Alone below a bid of 8"),
}


def rows():
    heading, *games = comparison(tuple(presets.PUBLISHED.values()))
    yield ("Key", *heading, "Our choices")
    for key, (name, *cells) in zip(presets.PUBLISHED, games, strict=True):
        link = f"[{name}]({SOURCE}#{SECTIONS[key.split('-')[1]]})"
        yield (f"`{key}`", link, *cells, OUR_CHOICES.get(key, ""))


def published_page(table):
    return (
        f"# Published games\n\nThese are the games of [pagat.com's Bid Euchre page]({SOURCE}), "
        "which credits the people who contributed them. A key or a name works wherever a preset's "
        'does, as in `Game("pagat-racehorse")`, and `presets.PUBLISHED` has them all. '
        "The rules are "
        "model-labelled: a language model read the page and wrote down the fields. Each name links "
        f"to its source.\n\n{table(*rows())}\n\n`bideuchre rules pagat-shawn` prints one in full.\n"
    )


def note_on_relative(key):
    if key not in RELATIVES:
        return ""
    other, difference = RELATIVES[key]
    return (
        f"\n\nThe [published game](published.md) {presets.get(other)} is much the same, but it "
        f"{difference}. `bideuchre rules {key} --diff {other}` lists every difference."
    )
