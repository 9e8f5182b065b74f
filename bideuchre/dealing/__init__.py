"""`Deck`, and checking that some cards could have been dealt."""
