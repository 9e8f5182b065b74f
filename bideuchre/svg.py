"""Cards as SVG. Each function gives the text of a file, which a notebook also draws."""

from bideuchre.pictures.drawing import card, deal, hand, trick, view

__all__ = ["card", "deal", "hand", "trick", "view"]
