"""Minisets, as people read them."""
