"""Rank models by what happens in real conversations."""
