"""The commands that take a variant: `rules`, `variants`, `test` and `vectors`."""

import json
import sys
import warnings
from collections.abc import Iterator
from importlib import import_module
from itertools import islice

import click

from bideuchre import BidEuchreError, Variant, presets, rules_page
from bideuchre.analysis.steering import vectors as generate
from bideuchre.basics.words import counted, printable, table
from bideuchre.cli.inputs import VARIANT
from bideuchre.cli.terminal import rules_text, say
from bideuchre.variant.facts import partners_each
from bideuchre.variant.rule_data import name_of
from bideuchre.variant.toml import toml_value


@click.command()
@click.argument("variant", type=VARIANT)
@click.option("--diff", "other", type=VARIANT, metavar="VARIANT", help="Show only what differs.")
@click.option("--html", is_flag=True, help="Write a page to print, with a blank score pad.")
def rules(variant: Variant, other: Variant | None, html: bool) -> None:
    """Print the whole rules in Markdown. VARIANT is a preset's name or a TOML file."""
    if html and other:
        raise click.UsageError("Give --html or --diff, not both.")
    if html:
        click.echo(rules_page(variant), nl=False)
        return
    lines = rules_text(variant, as_markdown=not sys.stdout.isatty())
    for line in _differences(variant, other) if other else lines:
        say(line)


def _differences(variant: Variant, other: Variant) -> Iterator[str]:
    if not (differences := variant.diff(other)):
        yield f"{variant} and {other} have the same rules."
    for field, values in differences.items():
        yield field
        rows = zip((variant, other), values, strict=True)
        yield from table((("", f"{who}:", toml_value(field, value)) for who, value in rows), left=3)


@click.command()
@click.argument("chosen", nargs=-1, type=VARIANT, metavar="[VARIANT]...")
def variants(chosen: tuple[Variant, ...]) -> None:
    """Set the presets and the published games, or the variants given, side by side."""
    for line in table(comparison(chosen or presets.ALL), left=99):
        say(line)
    if not chosen:
        say("")
        rows = zip(
            ("Key", *presets.PUBLISHED), comparison((*presets.PUBLISHED.values(),)), strict=True
        )
        for line in table(((key, *row) for key, row in rows), left=99):
            say(line)


def comparison(variants: tuple[Variant, ...]) -> Iterator[tuple[object, ...]]:
    heading = ("Variant", "Players", "Cards", "Hand", "Kitty", "No-trump", "Bids", "Makers", "Ends")
    has_house_rules = any(variant.house_rules for variant in variants)
    yield (*heading, "House rules") if has_house_rules else heading
    for v in variants:
        goal = f"{v.target} by {v.win_by}" if v.target else counted(v.deal_limit or 0, "deal")
        house_rules = ", ".join(name_of(type(rule)) for rule in v.house_rules) or "-"
        specials = (f"{s.name} (below {s.below})" if s.below else s.name for s in v.special_bids)
        row = (
            v.name,
            " v ".join([str(partners_each(v) + 1)] * v.teams),
            f"{v.deck_size} ({v.ranks[0]}-{v.ranks[-1]}{', joker' if v.jokers else ''})",
            v.hand_size,
            v.kitty_size or "-",
            ", ".join(trump for trump in v.trumps if not trump.suit) or "-",
            ", ".join((f"{v.min_bid}-{v.highest_bid}", *specials)),
            v.makers_score,
            goal.replace("_", " "),
        )
        yield (*row, house_rules) if has_house_rules else row


@click.command()
@click.argument("variant", type=VARIANT)
@click.option("--skip", multiple=True, metavar="LAW", help="Leave out a law. May be repeated.")
def test(variant: Variant, skip: tuple[str, ...]) -> None:
    """Property-test a variant against all the laws. The exit status is 1 if one is broken."""
    try:
        # Only this command needs Hypothesis, which is an extra.
        testing = import_module("bideuchre.testing")
        with warnings.catch_warnings(record=True, action="always") as untested:
            summary = testing.check_variant(variant, skip=skip)
    except (ModuleNotFoundError, BidEuchreError) as error:
        raise click.UsageError(printable(str(error))) from None
    except AssertionError as broken:
        for line in str(broken).split("\n"):
            say(line)
        sys.exit(1)
    for warning in untested:
        say(f"Warning: {warning.message}", colour="yellow", err=True)
    for law in testing.check.laws_for(variant):
        say(f"{'skipped' if law in skip else 'holds':8} {law}")
    for line in str(summary).splitlines():
        say(line)
    say(f"{variant} passes.", colour="green")


@click.command(context_settings={"show_default": True})
@click.argument("variant", type=VARIANT)
@click.option("--deals", type=click.IntRange(1, 10**9), default=200, help="How many to write.")
@click.option("--seed", default="0", help="The same seed gives the same deals, in one release.")
def vectors(variant: Variant, deals: int, seed: str) -> None:
    """Write deals for testing another engine, as JSON Lines.

    Each line is a record of one deal. It has the rules, the hands, the seat and the legal actions
    at every turn, the tricks taken and the points.
    """
    for record in islice(generate(variant, seed), deals):
        click.echo(json.dumps(record, separators=(",", ":")))
