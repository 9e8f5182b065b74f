"""Score pads: a table with a row for each deal, as a spreadsheet saves it.

`rows` finds the header row and splits the cells, `columns` works out what each column holds,
and `row_order` puts the rows in the order of play. `reader` parses them, with `contracts` and
`cells`, and `readings` settles what is ambiguous. `writer` writes a pad.
"""
