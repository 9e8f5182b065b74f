"""A MkDocs hook that writes the pages which come from the code, so that they cannot go stale."""

import attrs
import click
from mkdocs.structure.files import File

from bideuchre import SpecialBid, Variant, presets
from bideuchre.cli import main
from bideuchre.cli.variants import comparison
from bideuchre.variant.faults import Fault
from bideuchre.variant.preset_data import PRESET_KEYS
from bideuchre.variant.toml import toml_value


def table(heading, *rows):
    return "\n".join(
        f"| {' | '.join(map(str, r))} |" for r in (heading, ["---"] * len(heading), *rows)
    )


def preset_page(key):
    variant = presets.get(key)
    title, rules = variant.describe().split("\n", 1)
    return f'{title}\n\nIn code it is `presets.{key.upper()}`, and as text `"{key}"`.\n{rules}'


def comparison_page():
    heading, *rows = comparison(presets.ALL)
    rows = [(f"[{row[0]}]({key}.md)", *row[1:]) for key, row in zip(PRESET_KEYS, rows, strict=True)]
    changes = "\n\n".join(
        f"### {variant}\n\n```toml\n"
        + "".join(f"{f} = {toml_value(f, v)}\n" for f, (v, _) in variant.diff("standard").items())
        + "```"
        for variant in presets.ALL[1:]
    )
    return (
        "---\nhide: [toc]\n---\n"
        f"# The presets compared\n\n{table(heading, *rows)}\n\n*Makers* is what a made number bid "
        f"scores.\n\n## How each differs from Standard\n\n{changes}\n"
    )


def wants(kind):
    """What a value of another kind is told that it must be."""
    rule, facts = kind.unfit
    message = Fault(rule, None, key="", given="", **facts).worded().message
    return message.removeprefix(" must be ").removesuffix(", not .")


def field_table(cls, default_of):
    def row(field):
        kind, default = field.metadata["kind"], default_of(field)
        shown = "required" if default is attrs.NOTHING else f"`{toml_value(field.name, default)}`"
        values = wants(kind) if kind else "a list of up to 20 special bids"
        return f"`{field.name}`", shown, values, field.metadata["meaning"]

    return table(("Field", "Default", "Values", "Meaning"), *map(row, attrs.fields(cls)))


def commands():
    parts = []
    for name, command in main.commands.items():
        text = command.get_help(click.Context(command, info_name=f"bideuchre {name}"))
        parts.append(f"## {name}\n\n```\n{text}\n```")
    return "\n\n".join(parts)


def on_files(files, config):
    pages = {"presets": comparison_page()} | {key: preset_page(key) for key in PRESET_KEYS}
    for name, content in pages.items():
        files.append(File.generated(config, f"game/{name}.md", content=content))
    return files


def on_page_markdown(markdown, **_):
    for mark, write in {
        "variant fields": lambda: field_table(Variant, lambda f: getattr(presets.STANDARD, f.name)),
        "special bid fields": lambda: field_table(SpecialBid, lambda field: field.default),
        "commands": commands,
    }.items():
        if f"<!-- {mark} -->" in markdown:
            markdown = markdown.replace(f"<!-- {mark} -->", write())
    return markdown
