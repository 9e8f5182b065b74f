"""Records as data: the dicts that `schemas/record.json` describes."""
