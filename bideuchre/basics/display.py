"""Mixins that give a class its rich display in a Jupyter notebook.

The drawing code is in `pictures`, which imports nearly all of the package. So that the low layers
need not import it back, `pictures/notebook.py` registers a renderer here for each class.
"""

from functools import singledispatch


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
