"""The list of public names in the manual, grouped by task, with the most used first."""

import ast
import inspect
import re
import typing
from enum import Enum
from functools import cache
from importlib import import_module
from inspect import Parameter
from itertools import pairwise
from pathlib import Path

import bideuchre
from bideuchre.variant.rule_data import settings_of

MODULES = "presets house_rules events solver bots svg testing testing.strategies"

# A module's name stands for those of its names that are not listed by themselves.
TASKS = {
    "Run a game": "Game View Explanation Deal Phase Ruling Reveal",
    "Use the five objects": "Card Deck Auction Trick Scorer Preparation Trump Suit Rank Contract "
    "ScoreSheet Score ScoreRow DealtCards parse_cards sort_cards CardsLike",
    "Make a move": "Action StartDeal Pass Bid NameTrump Declare Decline Discard Give Play "
    "parse_action every_action",
    "Validate a hand or a game": "validate_hand validate_deal validate_record Record Report "
    "RecordReport DealReport Depth",
    "Handle a refusal": "Problem Code BidEuchreError IllegalAction ParseError InvalidVariant "
    "InvalidDeal InvalidSave",
    "Choose the rules": "Variant load_variant SpecialBid rules_page presets.get presets.STANDARD "
    "presets.ONTARIO presets.HOOSIER presets.HOOSIER_3 presets.KITTY presets.KITTY_3 presets.MORE "
    "presets.DOUBLE presets",
    "Write a rule in code": "HouseRule Offer Outcome Standing house_rules",
    "Property-test a variant": "testing.check_variant testing testing.strategies",
    "Play with bots": "bots.HeuristicBot bots.SearchBot bots simulate compare Simulation "
    "BidFigures DeclarationFigures Comparison Estimate",
    "Solve a deal": "analyse Analysis Slip solver.best_tricks solver.tricks_by_card "
    "solver.best_line solver.Position solver.sample_deals solver",
    "Draw cards": "svg",
    "Follow the events": "events.Event events",
    "The choices for a variant's fields": "AuctionStyle TrumpNaming TrumpOrder DealerMayMatch "
    "FirstBidder AllPass ExchangeOrder FirstLead "
    "MakersScore DefendersScore RenegeRuling WinBy BothOver Ties",
}


def members_by_module():
    for module in (bideuchre, *(import_module(f"bideuchre.{name}") for name in MODULES.split())):
        yield module.__name__, [(name, getattr(module, name)) for name in module.__all__]


@cache
def public():
    """Every public value, by its name as it is written after `from bideuchre import`."""
    return {
        f"{module}.{name}".removeprefix("bideuchre."): value
        for module, members in members_by_module()
        for name, value in members
        if not inspect.ismodule(value)
    }


def names_by_task():
    listed = " ".join(TASKS.values()).split()

    def expanded(name):
        if name in public():
            return [name]
        return [n for n in public() if n.rpartition(".")[0] == name and n not in listed]

    groups = {task: [n for e in text.split() for n in expanded(e)] for task, text in TASKS.items()}
    if missing := public().keys() - {name for group in groups.values() for name in group}:
        raise LookupError(f"Add {', '.join(sorted(missing))} to TASKS in {Path(__file__).name}.")
    return groups


def names():
    return "\n\n".join(
        f"## {task}\n\n" + "\n".join(map(entry, group)) for task, group in names_by_task().items()
    )


def entry(name):
    value = public()[name]
    if not (inspect.isclass(value) or inspect.isfunction(value)):
        return f"- **`{name}`**<br>{constants_docstrings()[name.rpartition('.')[2]]}"
    summary = " ".join(inspect.getdoc(value).partition("\n\n")[0].split())
    if inspect.isclass(value) and issubclass(value, Enum):
        members = ", ".join(f"`{member.name}`" for member in value)
        return f"- **`{name}`**: {members}<br>{summary}{parts(value)}"
    return f"- **`{name}`**`{signature(value)}`<br>{summary}{parts(value)}"


def signature(value):
    """The parameters without their types, which would double the length of the page."""
    bases = getattr(value, "__bases__", ())
    if typing.Protocol in bases:
        return "()"
    if bideuchre.HouseRule in bases:  # Its constructor takes any keywords, and then checks them.
        parameters = [Parameter(name, Parameter.KEYWORD_ONLY) for name in settings_of(value)]
    else:
        parameters = inspect.signature(value).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    text = str(inspect.Signature(bare)).replace("=Ellipsis", "=...").replace("=NOTHING", "=...")
    return re.sub(r"<class '[\w.]*\.(\w+)'>", r"\1", text)


def member_names(cls):
    """The public names of a class, without those that it inherits from outside the library."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("bideuchre")]
    return sorted({name for base in ours for name in vars(base) if not name.startswith("_")})


def parts(value):
    """A class's methods, and those of its attributes that its signature does not show."""
    if not inspect.isclass(value) or bideuchre.HouseRule in value.__bases__:
        return ""
    is_enum = issubclass(value, Enum)
    shown = value.__members__ if is_enum else re.findall(r"\w+", signature(value))
    methods, attributes = [], []
    for name in member_names(value):
        member = getattr(value, name)
        if inspect.isfunction(member) or inspect.ismethod(member):
            methods.append(f"`{name}{signature(member)}`")
        elif name not in shown:
            attributes.append(f"`{name}`")
    lines = {"Methods": methods, "Other attributes": attributes}
    return "".join(f"<br>*{title}:* {', '.join(each)}" for title, each in lines.items() if each)


@cache
def constants_docstrings():
    """Python drops the string that follows an assignment, so it is read from the source."""
    return {
        statement.target.id: " ".join(following.value.value.split())
        for path in Path(bideuchre.__file__).parent.rglob("*.py")
        for statement, following in pairwise(ast.parse(path.read_bytes()).body)
        if isinstance(statement, ast.AnnAssign)
        and isinstance(following, ast.Expr)
        and isinstance(following.value, ast.Constant)
    }
