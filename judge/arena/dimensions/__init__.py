"""Long-horizon capability, command-line reliability and correctability."""

from judge.arena.dimensions.marking import mark

__all__ = ["mark"]
