"""`Scorer` and `ScoreSheet`: the points of a deal, the totals, and the end of the game."""
