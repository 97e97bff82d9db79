"""As much of the work as one verdict's evidence needs, so that it can be read without the work."""

from judge.snapshot.contents import Snapshot
from judge.snapshot.surroundings import Surroundings
from judge.snapshot.taking import take_snapshot

__all__ = ["Snapshot", "Surroundings", "take_snapshot"]
