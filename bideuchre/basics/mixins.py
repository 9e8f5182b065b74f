"""Mixins for our classes: how they print, become dicts, and are shown in a Jupyter notebook.

The drawing code is in `pictures`, which imports nearly all of the package. So that the low layers
need not import it back, `pictures/notebook.py` registers a renderer here for each class.
"""

from functools import singledispatch
from typing import Any

from bideuchre.basics.values import fields_to_json_data


@singledispatch
def render_svg(value: object) -> str | None:
    """The value as an SVG picture. A notebook takes None to mean that there is no picture."""
    return None


@singledispatch
def render_html(value: object) -> str | None:
    """The value as HTML. A notebook takes None to mean that there is no HTML."""
    return None


class SvgDisplay:
    """A notebook shows instances as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        picture = render_svg(self)
        return picture and str(picture)


class HtmlDisplay:
    """A notebook shows instances as HTML."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        return render_html(self)


class FieldsToDict:
    """Gives an attrs class a `to_dict` of all its fields."""

    __slots__ = ()

    def to_dict(self: Any) -> dict[str, Any]:
        """Every field, as plain JSON data."""
        return fields_to_json_data(self)


class PrettyPrintsAsRepr:
    """Makes Hypothesis and IPython print the repr, and not every private field and hidden card."""

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


class NoSubclasses:
    """Refuses a subclass from outside the library, which the class's own methods would drop."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if not cls.__module__.startswith("bideuchre."):
            base = next(each for each in cls.__mro__[1:] if issubclass(each, NoSubclasses)).__name__
            raise TypeError(
                f"{base} cannot be subclassed, because the library makes plain {base} objects, and "
                f"{cls.__name__} would be lost. Keep your own data in a separate object. To change "
                "the scoring or another rule, write a HouseRule and list it in the variant."
            )


class FormatsAsText:
    """Lets a format specification such as `:<12` be applied to the value's text."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)
