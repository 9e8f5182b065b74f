"""Games as people write them down, and the referee that checks them.

`text/` and `pads/` parse a file into a `ParsedRecord`, which holds what the file says, right or
wrong. `referee/` judges that and gives a `RecordReport`. `record.py` is the public face of both.
"""
