"""The rules set in motion: a deal and a game, and what each seat sees of them."""
