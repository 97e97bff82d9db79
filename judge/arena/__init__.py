"""Rank models by what happens in real conversations."""

from judge.arena.assignment import Assignment, assign

__all__ = ["Assignment", "assign"]
