"""Letting pydantic 2, and so FastAPI, use our types. Nothing is imported until pydantic asks."""

import json
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Any

from bideuchre.basics.values import to_json_data


class PydanticType:
    """A value that pydantic writes as its JSON data.

    If the class has `_from_json_data`, pydantic can read it too. Otherwise it accepts only an
    instance. `Game` and `Deal` must never inherit this, because they hold every player's cards.
    """

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from pydantic_core import core_schema  # noqa: PLC0415

        writer = core_schema.wrap_serializer_function_ser_schema(
            partial(_serialize, cls), schema=core_schema.any_schema(), info_arg=True
        )
        options: dict[str, Any] = {"serialization": writer, "ref": f"bideuchre.{cls.__name__}"}
        if read := getattr(cls, "_from_json_data", None):
            validator = partial(_validate, cls, read)
            return core_schema.no_info_plain_validator_function(validator, **options)
        return core_schema.is_instance_schema(cls, **options)

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: object, handler: Any) -> Any:
        schemas = _schemas_by_title()
        names = [base.__name__ for base in cls.__mro__]
        if handler.mode == "validation":
            names.insert(0, f"{cls.__name__}Input")
        if "AnyAction" in names:  # All the kinds of action share one schema.
            names.append("Action")
        return next(schemas[name] for name in names if name in schemas)


def _serialize(kind: type, value: object, write: Callable[[object], Any], info: Any) -> Any:
    """Pydantic does not check a value that is assigned to a field, so it may be of any type."""
    if not isinstance(value, kind):
        from pydantic_core import PydanticSerializationUnexpectedValue  # noqa: PLC0415

        # In a union, this makes pydantic try the next type.
        raise PydanticSerializationUnexpectedValue(f"Expected a {kind.__name__}")
    if info.mode == "python" and info.include is None and not info.exclude:
        return value  # A Python-mode dump keeps the object, as it does for any arbitrary type.
    return write(to_json_data(value))  # That applies `include` and `exclude`.


def _validate(kind: type, read: Callable[[object], object], data: object) -> object:
    try:
        return data if isinstance(data, kind) else read(data)
    except ValueError as error:
        # FastAPI encodes the error's attributes in its answer, and fails on our `problems`.
        raise ValueError(str(error)) from None


def _schemas_by_title() -> dict[str, Any]:
    """Each type in the schemas that the package ships."""
    found = {}
    for name in ("record", "record_report", "report", "problem", "event", "view"):
        path = files("bideuchre") / "schemas" / f"{name}.json"
        document = json.loads(path.read_text(encoding="utf-8"))
        definitions = document.pop("$defs")
        del document["$schema"]
        for schema in (document, *definitions.values(), *document.get("oneOf", ())):
            found[schema["title"]] = _inlined(schema, definitions)
    return found


def _inlined(part: Any, definitions: dict[str, Any]) -> Any:
    """The schema with each reference replaced by its definition, which OpenAPI would not find."""
    if isinstance(part, list):
        return [_inlined(item, definitions) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return _inlined(definitions[part["$ref"].removeprefix("#/$defs/")], definitions)
    if isinstance(types := part.get("type"), list):  # FastAPI before 0.117 refuses such a list.
        part = {key: part[key] for key in part if key != "type"}
        part["anyOf"] = [{"type": each} for each in types]
    return {key: _inlined(value, definitions) for key, value in part.items()}
