"""`Variant`: a whole set of rules as one frozen value."""

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Self, Unpack, final

import attrs

from bideuchre.basics.files import decode, read_up_to
from bideuchre.basics.mixins import FormatsAsText, HtmlDisplay, NoSubclasses
from bideuchre.basics.pydantic_type import PydanticType
from bideuchre.basics.values import as_int, fields_to_json_data, is_whole
from bideuchre.basics.words import fold, quote, spaced
from bideuchre.cards.card import Card, Cards
from bideuchre.problems import Code, InvalidDeal, InvalidVariant, ParseError, Problem
from bideuchre.variant import reading
from bideuchre.variant.changes import Changes
from bideuchre.variant.describe import describe
from bideuchre.variant.facts import deck_of, team_of
from bideuchre.variant.faults import fault_of
from bideuchre.variant.fields import Rules
from bideuchre.variant.form_schema import form_schema
from bideuchre.variant.preset_data import preset_key, preset_values
from bideuchre.variant.rule_data import check_names, rule_to_data
from bideuchre.variant.toml import LARGEST_VARIANT, as_toml, read_toml
from bideuchre.variant.warnings import NO_RULES, doubts


@final
class Variant(Rules, NoSubclasses, FormatsAsText, HtmlDisplay, PydanticType):
    """The rules of one table. `Variant()` alone is the standard game.

    Args:
        **changes: Any fields that differ from the standard game. Each is also an attribute. The
            reference on fields lists them all.

    Raises:
        InvalidVariant: The rules cannot be played. Every fault is listed, with its field.

    Examples:
        >>> quick = Variant(name="Quick", min_bid=4, target=32, outright_target=40)
        >>> quick.derive(allow_low=False)
        <Variant 'Quick (modified)'>
    """

    __slots__ = ("_from_empty_text", "_hash", "_values")
    _values: tuple[object, ...]
    _hash: int
    _from_empty_text: bool

    def __init__(self, /, **changes: Unpack[Changes]) -> None:
        self._set(reading.read_rules(reading.STANDARD_VALUES, changes))

    def _set(self, values: Mapping[str, Any]) -> Self:
        self.__attrs_init__(**values)
        counts = map(len, self.house_rules.by_hook.values())
        # Every deal looks up its tables by variant, so hashing and comparing must be quick.
        object.__setattr__(self, "_values", (*attrs.astuple(self, recurse=False), *counts))
        object.__setattr__(self, "_hash", hash(self._values))
        object.__setattr__(self, "_from_empty_text", False)
        return self

    @classmethod
    def _from(cls, base: Mapping[str, Any], changes: Mapping[Any, object]) -> Self:
        variant: Self = cls.__new__(cls)
        return variant._set(reading.read_rules(base, changes))

    def derive(self, /, **changes: Unpack[Changes]) -> Self:
        """These rules with some changes. Unless renamed, they are called "... (modified)".

        Args:
            **changes: The new values, by field.

        Raises:
            InvalidVariant: The rules cannot be played. Every fault is listed, with its field.
        """
        return self._from(attrs.asdict(self, recurse=False), changes)

    @classmethod
    def from_dict(cls, data: Mapping[str, object]) -> Self:
        """Rules from plain data.

        Args:
            data: The fields to change, and optionally `base`, the name of the preset to start from.
                The default base is the standard game. It may also be what `to_dict` gave, even if
                its nulls and empty lists were dropped.

        Raises:
            InvalidVariant: With every unknown key, unfit value and conflict.
        """
        if not isinstance(data, Mapping):
            raise InvalidVariant(fault_of("not_a_table", None).to_problem(given=quote(data)))
        key = next((key for key in data if isinstance(key, str) and fold(key) == "base"), "base")
        changes = dict(data if key in data else reading.with_empty_fields(data))
        try:
            base = preset_values(preset_key(changes.pop(key, "standard"), "base"))
        except InvalidVariant as unknown:
            raise InvalidVariant(*unknown.problems, *reading.faults_of_any_base(changes)) from None
        return cls._from(base, changes)

    @classmethod
    def _from_json_data(cls, data: Any) -> Self:
        return cls.from_dict({"base": preset_key(data)} if isinstance(data, str) else data)

    def to_dict(self) -> dict[str, Any]:
        """Every field as plain JSON data, which `from_dict` reads back."""
        rules = [rule_to_data(rule) for rule in self.house_rules]
        return fields_to_json_data(self, ranks=spaced(self.ranks), house_rules=rules)

    @classmethod
    def from_toml(cls, text: str | bytes) -> Self:
        """Rules from TOML, with the keys of `from_dict`. The value `"none"` clears a field.

        Args:
            text: TOML text or a file's bytes, of up to 64 KB.

        Raises:
            InvalidVariant: With every fault; or the text is too large or not TOML.

        Examples:
            >>> Variant.from_toml('base = "ontario"\\nmin_bid = 3').diff("ontario")
            {'min_bid': (3, 1)}
        """
        try:
            data = read_toml(decode(text, "variant", LARGEST_VARIANT))
        except ParseError as error:
            raise InvalidVariant(*error.problems) from None
        # TOML has no nulls to drop, so a field that is left out is always the base's.
        has_base = "base" in map(fold, data)
        variant = cls.from_dict(data if has_base else {"base": "standard", **data})
        object.__setattr__(variant, "_from_empty_text", not data)
        return variant

    def to_toml(self) -> str:
        """The nearest preset as `base`, and the changes to it, which `from_toml` reads back."""
        check_names(self.house_rules)
        return as_toml(self)

    @classmethod
    def json_schema(cls) -> dict[str, Any]:
        """A JSON Schema of `to_dict`, with the titles, defaults and ranges for a settings form.

        It cannot see values that conflict, so pass what the form gives to `from_dict`.
        """
        return form_schema()

    @property
    def cards(self) -> tuple[Card, ...]:
        """Each different card, in the order of a new deck."""
        return Cards(dict.fromkeys(deck_of(self)))

    def team_of(self, seat: int) -> int:
        """The team that the seat plays for.

        Args:
            seat: The seat, from 0.

        Raises:
            InvalidDeal: There is no such seat.
        """
        if not is_whole(seat := as_int(seat)) or not 0 <= seat < self.players:
            message = f"There is no seat {quote(seat)}: they run from 0 to {self.players - 1}."
            raise InvalidDeal(Problem(Code.NO_SUCH_SEAT, message, field="seat"))
        return team_of(self, seat)

    def diff(self, other: "Variant | str") -> dict[str, tuple[Any, Any]]:
        """The rules in which two variants differ. Their names are not compared.

        Args:
            other: The other variant, or a preset's name.

        Returns:
            For each field that differs, this variant's value and then the other's.

        Raises:
            InvalidVariant: There is no such preset.
        """
        mine = attrs.asdict(self, recurse=False)
        theirs = (
            attrs.asdict(other, recurse=False)
            if isinstance(other, Variant)
            else preset_values(preset_key(other))
        )
        return {
            field: (value, theirs[field])
            for field, value in mine.items()
            if field != "name" and value != theirs[field]
        }

    def describe(self) -> str:
        """The whole rules in Markdown, for a club to print and play from."""
        return describe(self)

    def warnings(self) -> tuple[Problem, ...]:
        """Rules that are legal but probably not meant, each with its field."""
        return (NO_RULES,) if self._from_empty_text else doubts(self)

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Variant) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # House rules are kept as objects, since their names may mean other classes elsewhere.
        return Variant.from_dict, (self.to_dict() | {"house_rules": self.house_rules},)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """What Hypothesis prints for a failing example: the rules, ready to paste."""
        printer.text(f"Variant.from_toml({as_toml(self)!r})")

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Variant {self.name!r}>"


@lru_cache(maxsize=256)
def with_first_rules_of(variant: Variant, hook: str, count: int) -> Variant:
    """The variant in which only the first `count` rules that have this hook are asked it.

    A hook is given such a variant, so that it can use the library without calling itself.
    """
    rules = variant.house_rules.asking_only_first(hook, count)
    return variant.derive(name=variant.name, house_rules=rules)


def without_views(variant: Variant) -> Variant:
    """The variant without the hook `legal_actions`, for whatever has no view to give it."""
    if not variant.house_rules.by_phase:
        return variant
    return with_first_rules_of(variant, "legal_actions", 0)


def load_variant(path: str | os.PathLike[str]) -> Variant:
    """Read a variant from a TOML file, as `Variant.from_toml` does from text.

    Args:
        path: The file, of up to 64 KB.

    Raises:
        InvalidVariant: With every fault; or the file is missing, too large or not TOML.

    Examples:
        >>> import pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "club.toml")
        ...     _ = path.write_text('base = "ontario"\\nmin_bid = 3')
        ...     load_variant(path).min_bid
        3
    """
    if not isinstance(path, str | os.PathLike):
        raise InvalidVariant(Problem(Code.UNREADABLE, f"{quote(path)} is not a path."))
    try:
        return Variant.from_toml(read_up_to(path, LARGEST_VARIANT))
    except ParseError as error:
        raise InvalidVariant(*error.problems) from None
