"""The leaderboard, as the terminal, the page and `--json` all take it."""

from datetime import date
from typing import Literal

from pydantic import Field

from judge.arena.diagnosis.records import Weakness
from judge.arena.dimensions.figures import Dimension
from judge.arena.signal import Kind
from judge.estimate import Estimate
from judge.record import Record

Counting = Literal["rate", "once"]
"""`rate` is the share of a conversation's replies or commands; `once` is 1 if it occurred."""

OBSERVATIONAL = (
    "This ranking is observational: nothing shows that models were given out at random, so a gap "
    "may come from who used a model and for what."
)
RANDOMIZED = "Models were given out at random, so the gaps estimate what choosing a model causes."


class Standing(Record):
    """One model against the average model: the plain mean of those that are ranked."""

    model: str
    net_improvement: Estimate
    """The weighted signals of a conversation. Without a rank, `undefined` says why."""
    conversations: int
    users: int
    signals: dict[Kind, Estimate] = Field(default_factory=dict)
    """How much more often each occurs than with the average model, before its weight and sign."""
    rank: int | None = None


class Row(Standing):
    """A model's line on the whole board."""

    rank_range: tuple[int, int] | None = None
    """The best and the worst. All models' ranges hold together, 95% of the time."""
    p_value: float | None = None
    """Of "it is the average model", corrected for asking that of every model."""
    raw: dict[Kind, Estimate] = Field(default_factory=dict)
    """How often each signal occurred, with no adjustment."""
    weakest_category: Weakness | None = None
    weakest_signal: Weakness | None = None


class Pair(Record):
    """Two ranked models, the higher first."""

    model: str
    other: str
    difference: Estimate
    p_value: float
    """Corrected for asking it of every pair."""
    different: bool


class Part(Record):
    """The board of one category or period, against the average of the models ranked in it."""

    name: str
    conversations: int
    models: tuple[Standing, ...]
    start: date | None = None
    """A period's first day, in UTC."""


class Board(Record):
    """The ranked models come first, best first, and then those with too little data."""

    format: Literal[1] = 1
    causal: bool
    basis: str
    """A sentence that every view shows: `OBSERVATIONAL` or `RANDOMIZED`."""
    conversations: int
    users: int
    weights: dict[Kind, float]
    """Of the signals that the source records. Those that count against a model are negative."""
    counted: dict[Kind, Counting] = Field(default_factory=dict)
    redrawn: Literal["conversation", "user"] = "conversation"
    """What the tests give another model."""
    models: tuple[Row, ...]
    pairs: tuple[Pair, ...] = ()
    categories: tuple[Part, ...] = ()
    periods: tuple[Part, ...] = ()
    dimensions: tuple[Dimension, ...] = ()
    """Only a store has them."""
    warnings: tuple[str, ...] = ()

    @property
    def ranked(self) -> tuple[Row, ...]:
        """The models that have enough data."""
        return tuple(row for row in self.models if row.rank is not None)
