"""The hooks by which a notebook shows our values. What it shows is in `pictures`, far above."""


class Drawn:
    __slots__ = ()

    def _repr_svg_(self) -> str:
        from bideuchre.pictures.notebook import as_svg  # noqa: PLC0415

        return as_svg(self)


class Tabled:
    __slots__ = ()

    def _repr_html_(self) -> str:
        from bideuchre.pictures.notebook import as_html  # noqa: PLC0415

        return as_html(self)
