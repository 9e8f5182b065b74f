"""Decisions that the table makes outside the turns, such as a claim or a misdeal."""
