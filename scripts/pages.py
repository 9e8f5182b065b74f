"""The parts of the manual that come from the code."""

import re
import textwrap

import attrs
import click
from api_page import names
from published_page import note_on_relative, published_page

from bideuchre import Record, SpecialBid, Variant, presets, svg
from bideuchre.cli import main
from bideuchre.cli.variants import comparison
from bideuchre.variant.faults import fault_of
from bideuchre.variant.preset_data import PRESET_KEYS
from bideuchre.variant.toml import toml_value

WRITTEN = "<!-- Written by `make generate`. -->\n"


def table(heading, *rows):
    return "\n".join(
        f"| {' | '.join(map(str, r))} |" for r in (heading, ["---"] * len(heading), *rows)
    )


def preset_page(key):
    """The preset's printed rules, without the paragraphs that every preset has."""

    def paragraphs(variant):
        return variant.describe().strip().split("\n\n")

    shared = set.intersection(*(set(paragraphs(variant)) for variant in presets.ALL))
    title, *own = (p for p in paragraphs(presets.get(key)) if p[0] == "#" or p not in shared)
    opening = (
        f"In code it is `presets.{key.upper()}`. This page adds to [the shared rules](rules.md). "
        f"`bideuchre rules {key}` prints both together.{note_on_relative(key)}"
    )
    return WRITTEN + "\n\n".join([title, opening, *own]) + "\n"


def comparison_page():
    heading, *rows = comparison(presets.ALL)
    rows = [(f"[{row[0]}]({key}.md)", *row[1:]) for key, row in zip(PRESET_KEYS, rows, strict=True)]
    return (
        f"---\nhide: [toc]\n---\n{WRITTEN}"
        f"# The presets compared\n\n{table(heading, *rows)}\n\n*Makers* is what a made number bid "
        "scores. `bideuchre rules ontario --diff standard` lists the fields in which two differ.\n"
    )


def wants(kind):
    """What a value of another kind is told that it must be."""
    rule, facts = kind.unfit
    message = fault_of(rule, None, key="", given="", **facts).to_problem().message
    return message.removeprefix(" must be ").removesuffix(", not .")


def field_table(cls, default_of):
    def row(field):
        kind, default = field.metadata["kind"], default_of(field)
        shown = "required" if default is attrs.NOTHING else f"`{toml_value(field.name, default)}`"
        values = wants(kind) if kind else f"a list of up to 20 {field.name.replace('_', ' ')}"
        return f"`{field.name}`", shown, values, field.metadata["meaning"]

    return table(("Field", "Default", "Values", "Meaning"), *map(row, attrs.fields(cls)))


def commands():
    def usage(name, command):
        options = {"terminal_width": 90, **main.context_settings, **command.context_settings}
        text = command.get_help(click.Context(command, info_name=f"bideuchre {name}", **options))
        return f"## {name}\n\n{textwrap.indent(text, '    ')}"

    return "\n\n".join(usage(*named) for named in main.commands.items())


PARTS = {
    "variant fields": lambda: field_table(Variant, lambda f: getattr(presets.STANDARD, f.name)),
    "special bid fields": lambda: field_table(SpecialBid, lambda field: field.default),
    "commands": commands,
    "names": names,
}


def with_parts_renewed(page):
    return re.sub(
        r"(?s)(<!-- `make generate` writes the (.+?)\. -->\n).*?(<!-- End\. -->)",
        lambda match: f"{match[1]}\n{PARTS[match[2]]()}\n\n{match[3]}",
        page,
    )


def pages(root):
    """The text of each file, by its path."""
    docs = root / "docs"
    yield docs / "game/presets.md", comparison_page()
    yield docs / "game/published.md", f"---\nhide: [toc]\n---\n{WRITTEN}{published_page(table)}"
    for key in PRESET_KEYS:
        yield docs / f"game/{key}.md", preset_page(key)
    for path in (docs / f"reference/{name}.md" for name in ("fields", "commands", "api")):
        yield path, with_parts_renewed(path.read_text(encoding="utf-8"))
    game = Record.parse((root / "examples/records/one-short.txt").read_bytes()).to_game()
    yield docs / "img/deal.svg", svg.deal(game.at(11).deal) + "\n"
    yield docs / "img/trumps.svg", svg.hand("JH JD AH KH QH 10H 9H") + "\n"
    yield docs / "img/trick.svg", svg.trick(game.deal.tricks[1]) + "\n"
