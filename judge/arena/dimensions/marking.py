"""Find one conversation's marks."""

from collections.abc import Sequence

from judge.arena.dimensions.marks import Marks
from judge.arena.signal import Signal
from judge.trajectory import Trajectory


def mark(run: Trajectory, signals: Sequence[Signal]) -> Marks:
    """The counts of one conversation, given its signals. No model is used."""
    # Whatever reads a store imports this package, and needs none of the rules.
    from judge.arena.dimensions.command_line import command_line
    from judge.arena.dimensions.correctability import correctability
    from judge.arena.dimensions.horizon import horizon
    from judge.arena.dimensions.replies import replies

    talk = replies(run, signals)
    deeds = [deed for reply in talk for deed in reply.exchange.deeds]
    return Marks(**horizon(run, talk), **command_line(deeds), **correctability(talk))
