"""Analysis: reviewing a deal against perfect play, and measuring variants and bots
by simulation.
"""
