"""Property-test a variant with Hypothesis."""
