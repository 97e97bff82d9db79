"""Verdicts by people and by judges: reading them, and pairing them."""
