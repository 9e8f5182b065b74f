"""The command `vectors`, which writes deals for testing another engine."""

import json
from itertools import islice

import click

from bideuchre import Variant
from bideuchre.analysis.vectors import vectors as generate
from bideuchre.cli.inputs import VARIANT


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
