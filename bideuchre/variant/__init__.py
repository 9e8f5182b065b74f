"""A table's rules as data: the fields of `Variant`, and all that reads or describes them."""
