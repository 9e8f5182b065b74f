"""Games as people write them down, and the referee that checks them.

`text/`, `pads/` and `data/` each parse one form of input into a `ParsedRecord`, which holds what
the input says, right or wrong. `referee/` judges that and gives a `RecordReport`. `record.py` is
the public face of both.
"""
