"""Between a table, as a spreadsheet saves it, and the notes of a record."""
