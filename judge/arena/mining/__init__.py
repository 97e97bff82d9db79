"""Turn complaints and corrections into task files for `judge run`."""

from judge.arena.mining.mining import mine
from judge.arena.mining.report import Mined

__all__ = ["Mined", "mine"]
