"""Score pads: a table with a row for each deal, as a spreadsheet saves it.

`rows` finds the header row and splits the cells, `columns` works out what each column holds,
`reader` parses the rows, and `writer` writes a pad.
"""
