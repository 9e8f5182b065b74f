"""What every folder needs, and knows nothing of the game: problems, words, values and files."""
