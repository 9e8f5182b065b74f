"""The fields as a JSON Schema from which a settings form can be built."""

from collections.abc import Iterator
from typing import Any

import attrs

from bideuchre.basics.values import to_json_data
from bideuchre.basics.words import capitalized
from bideuchre.variant import rule_data
from bideuchre.variant.fields import Rules, SpecialBid
from bideuchre.variant.house_rule import summary_of
from bideuchre.variant.kinds import OneOf
from bideuchre.variant.reading import EMPTY_VALUES, MOST_HOUSE_RULES, MOST_SPECIAL_BIDS


def form_schema() -> dict[str, Any]:
    # The default validators of form builders know this draft, and fail on later ones.
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Variant"}
    # If a form could leave out any other field, its answer would read as a short dict of changes.
    required = [field.name for field in attrs.fields(Rules) if field.name not in EMPTY_VALUES]
    return head | _table(Rules) | {"required": required}


def _table(owner: type[Rules | SpecialBid]) -> dict[str, Any]:
    fields = attrs.fields(owner)
    return {
        "type": "object",
        "properties": {field.name: _control(field) for field in fields},
        "required": [field.name for field in fields if field.default is attrs.NOTHING],
        "additionalProperties": False,
    }


def _control(field: "attrs.Attribute[Any]") -> dict[str, Any]:
    about = field.metadata
    schema = {"title": about["title"], "description": about["meaning"]}
    if field.default is not attrs.NOTHING:
        schema["default"] = to_json_data(field.default)
    if isinstance(kind := about["kind"], OneOf):
        # Form builders show an option's title, and an `enum` has no place for one.
        options = [
            {"const": str(choice), "title": meaning.removesuffix("."), "description": meaning}
            for choice in kind.choices
            for meaning in [choice.meaning]
        ]
        return schema | {"type": "string", "oneOf": options}
    if kind:
        return {**schema, **kind.schema()}
    if field.name == "house_rules":
        rules = {"title": "House rule", "anyOf": list(_house_rule_options())}
        return schema | {"type": "array", "items": rules, "maxItems": MOST_HOUSE_RULES}
    bid = {"title": "Special bid"} | _table(SpecialBid)
    return schema | {"type": "array", "items": bid, "maxItems": MOST_SPECIAL_BIDS}


def _house_rule_options() -> Iterator[dict[str, Any]]:
    """An option for each rule that has been defined so far, with a control for each setting."""
    for name, by_module in rule_data.DEFINED.items():
        *_, kind = by_module.values()
        words = {"title": summary_of(kind).removesuffix("."), "description": summary_of(kind)}
        by_name = {"type": "string", "const": name, "default": name}
        if not (settings := rule_data.settings_of(kind)):
            yield words | by_name
            continue
        controls = {"rule": {"title": "Rule"} | by_name}
        for setting, (annotation, default) in settings.items():
            title = capitalized(setting.replace("_", " "))
            controls[setting] = {"title": title} | rule_data.setting_schema(annotation)
            if default is not rule_data.REQUIRED:
                controls[setting]["default"] = rule_data.setting_to_data(default)
        required = [
            setting for setting in settings if settings[setting].default is rule_data.REQUIRED
        ]
        yield words | {
            "type": "object",
            "properties": controls,
            "required": ["rule", *required],
            "additionalProperties": False,
        }
