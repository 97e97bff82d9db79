"""One verdict on one requirement, by a person or a judge, wherever it was read from."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from judge.evidence import Evidence
from judge.result import Verdict

Sample = Literal["random", "doubtful"]
Side = Literal["people", "judge"]


class Item(NamedTuple):
    """What a verdict is about. `agent` is empty where the source names none."""

    task: str
    requirement: str
    agent: str = ""

    def __str__(self) -> str:
        return f"{self.task} {self.requirement}" + (f" ({self.agent})" if self.agent else "")


# Not a `Record`: its reader has validated it, and there may be a million.
class Label(NamedTuple):
    """A verdict, with whatever else its source says of it."""

    item: Item
    verdict: Verdict
    p_pass: float | None = None
    rater: str = ""
    category: str | None = None
    needs: tuple[str, ...] = ()
    text: str = ""
    """The requirement's wording."""
    reason: str = ""
    """A judge's reason, or a person's note."""
    evidence: tuple[Evidence, ...] = ()
    sample: Sample | None = None
    """How `judge label` chose the item. Only a random sample may correct a score."""
    place: str = ""
    """Where it was read, as in "labels.csv: row 12"."""
    threshold: float = 0.5
    """The `p_pass` from which the judge's best guess is a pass. A profile moves it."""


@dataclass(frozen=True)
class Oddity:
    """Rows of one kind that could not be used as they stand, such as "blank" or "repeated"."""

    kind: str
    count: int
    examples: tuple[str, ...]
    """The first few, each with its place."""


@dataclass(frozen=True)
class Labels:
    """A source's verdicts: at most one for each item and rater."""

    source: str
    labels: tuple[Label, ...]
    oddities: tuple[Oddity, ...] = ()
    models: tuple[str, ...] = ()
    """The models that gave the verdicts, where the source is runs."""
    profiles: tuple[str, ...] = ()
    """The hashes of the profiles that tuned them."""
    tuned_on: frozenset[str] = frozenset()
    """The tasks that were judged under a profile which was tuned on them."""
    columns: frozenset[tuple[str, str]] = frozenset()
    """The real path and the heading of each column that verdicts were read from."""
    warnings: tuple[str, ...] = ()
    """What was inferred, or is so wrong that it should be read before any figure."""
    skewed: bool = False
    """Whether so much could not be used that the rest is no random sample."""
