"""Signs of how well an agent served its user, from the user's words and the results of tools."""

from judge.arena.signals.reader import SignalReader

__all__ = ["SignalReader"]
