"""What an evaluation found. `judge miniset evaluate --json` prints this."""

from typing import Literal

from judge.estimate import Estimate
from judge.record import Record

Kind = Literal["random", "family", "newest"]
Sweep = Literal["size", "gamma", "agents", "views"]


class Figure(Estimate):
    """A mean over splits. Splits share agents, so its interval counts each agent once."""

    deviation: float | None = None
    """The standard deviation over splits."""


class Row(Record):
    """How well one way of predicting did on held-out agents. Scores are fractions of 1."""

    name: str
    method: str
    size: int
    gamma: float | None = None
    """The weight of the process view: as it was set, or the mean of those that were learned."""
    agents: int | None = None
    """How many agents it was fitted on, where that was limited."""
    error: Figure
    """The mean absolute error."""
    tau: Figure
    """Kendall's tau-b among a split's held-out agents."""
    bias: Figure
    """Predicted less true."""
    coverage: Figure | None = None
    """The share of true scores inside their intervals."""
    width: float | None = None
    error_difference: Figure | None = None
    """Less that of the reference, on the same splits."""
    tau_difference: Figure | None = None


class HeldOut(Record):
    """One split."""

    name: str
    fitted_on: int
    agents: tuple[str, ...]
    errors: dict[str, float]
    """By method."""


class Predicted(Record):
    """An agent's true score, and its estimates in the first split that held it out."""

    agent: str
    true: float
    scores: dict[str, Estimate]
    """By method."""


class Advice(Record):
    """The smallest of the sizes tried at which a method meets the wanted error, if any does."""

    method: str
    error: float
    size: int | None
    safe_size: int | None
    """Where the whole of the error's interval meets it."""


class Evaluation(Record):
    """Tasks and settings were chosen anew in each split, without its held-out agents."""

    format: Literal[1] = 1
    agents: int
    tasks: int
    measures: tuple[str, ...]
    size: int
    split: Kind
    reference: str | None
    """The method that differences are taken from."""
    methods: tuple[Row, ...]
    sizes: tuple[Row, ...] = ()
    recommended: tuple[Advice, ...] = ()
    gammas: tuple[Row, ...] = ()
    training_agents: tuple[Row, ...] = ()
    views: tuple[Row, ...] = ()
    splits: tuple[HeldOut, ...]
    predictions: tuple[Predicted, ...]
    notes: tuple[str, ...] = ()

    def __getitem__(self, name: str) -> Row:
        return {row.name: row for row in self.methods}[name]
