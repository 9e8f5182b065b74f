"""Score pads: a table with a row for each deal, as a spreadsheet saves it.

`rows` finds the header row, splits the cells and puts the rows in the order of play. `columns`
works out what each column holds. `reader` parses the rows, with `contracts` and `cells`, and
settles what is ambiguous. `writer` writes a pad.
"""
