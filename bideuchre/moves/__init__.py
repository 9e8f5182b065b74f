"""What every phase shares: actions, seats, turns, refusals, and calling house rules."""
