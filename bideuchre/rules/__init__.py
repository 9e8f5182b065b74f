"""The rules of the game, one to a file, from the seats and the deck to the score sheet."""
