"""Give a conversation or a user a model at random. This runs in servers, so it imports little."""

from judge.arena.assignment.drawing import Assignment, assign

__all__ = ["Assignment", "assign"]
