"""The rules as data: the fields behind `Variant`, and all that reads or describes them."""
