"""The text format of a record: its parser and its writer.

`lines` splits the text into keywords and values. `reader` sorts those lines into titles, the header
and the deals, and `builder` stores each value, which `values` has parsed. `writer` goes the other
way.
"""
