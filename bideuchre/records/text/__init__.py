"""Between the text of a record and its notes."""
