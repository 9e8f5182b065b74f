"""The cards: what they are, how a trump orders them, and how they are typed and shuffled."""
