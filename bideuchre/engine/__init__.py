"""The engine: the state of a deal and of a game, and what each seat sees of them."""
