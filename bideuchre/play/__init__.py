"""`Trick`: who leads, what may be played, and who wins."""
