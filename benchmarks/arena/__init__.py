"""Seeded simulations of the arena's ranking, and its speed."""
