"""Judging a record's notes."""
