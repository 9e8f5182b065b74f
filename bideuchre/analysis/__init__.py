"""Reviewing deals against perfect play, simulating games, and generating deals for tests."""
