"""Records as data: the dicts that `schemas/record.json` describes, and their JSON text.

`json_text` loads the text, and `reader` turns the dict into a `ParsedRecord`.
"""
