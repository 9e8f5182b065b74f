"""What can be learnt by playing many games."""
