"""One conversation as the arena keeps it: masked, and with its user under a pseudonym."""

from datetime import datetime
from typing import Literal

from judge.arena.assignment.drawing import Unit
from judge.arena.dimensions.marks import Marks
from judge.arena.signal import Signal
from judge.record import Record


class Conversation(Record):
    """All that ranking needs. The store keeps its `Turn`s beside it."""

    id: str
    model: str
    user: str | None = None
    category: str
    time: datetime | None = None
    propensity: float | None = None
    """The recorded probability with which it was given this model; None if none was recorded."""
    assigned: Unit | None = None
    """What the draw was made for, where that was recorded."""
    turns: int
    """The user's messages, the first request included."""
    commands: int
    """The tool calls whose success or failure can be told."""
    signals: tuple[Signal, ...] = ()
    marks: Marks


class Turn(Record):
    """A message of the user's or the agent's, or one tool call in short. Masked, and cut to fit."""

    step: int
    role: Literal["user", "agent", "tool"]
    text: str
