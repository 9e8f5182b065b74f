"""General helpers that know nothing of the game: values, words, messages, tables and files."""
