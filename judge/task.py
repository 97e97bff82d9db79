"""What the user asked for."""

from graphlib import CycleError, TopologicalSorter
from typing import Self

from pydantic import Field, model_validator

from judge.masking import mask
from judge.move import Move
from judge.record import Record

MAX_REQUIREMENTS = 5_000
MAX_REQUIREMENT_CHARS = 10_000
MAX_STEPS = 200


class Source(Record):
    """Words of a user's from which a requirement was made. They play no part in its verdict."""

    quote: str
    conversation: str | None = None
    step: int | None = None
    model: str | None = None
    """The model that they were said to."""

    def masked(self) -> Self:
        """With no secret in its quote."""
        return self.model_copy(update={"quote": mask(self.quote)})

    @property
    def where(self) -> str:
        """As much of its conversation, step and model as is known."""
        step = None if self.step is None else f"step {self.step}"
        return ", ".join(filter(None, (self.conversation, step, self.model)))


class Requirement(Record):
    """One thing that the work must do. `needs` names its prerequisites, which apply in scoring."""

    id: str = Field(min_length=1)
    text: str = Field(pattern=r"\S", max_length=MAX_REQUIREMENT_CHARS)
    needs: tuple[str, ...] = ()
    weight: float = Field(default=1, ge=0)
    category: str | None = None
    run: str | None = None
    negate: bool = False
    """The text describes a fault: the requirement passes when the text is false."""
    steps: tuple[Move, ...] = Field(default=(), max_length=MAX_STEPS)
    """What to do in the running app, and what to expect there."""
    sources: tuple[Source, ...] = ()


class App(Record):
    """How to set up and start the app that the agent built."""

    setup: str | None = None
    start: str | None = None


class Task(Record):
    """An instruction, and the requirements by which the work is graded."""

    name: str
    instruction: str = ""
    requirements: tuple[Requirement, ...] = Field(min_length=1, max_length=MAX_REQUIREMENTS)
    app: App | None = None

    @model_validator(mode="after")
    def _can_be_scored(self) -> Self:
        places: dict[str, int] = {}
        for place, requirement in enumerate(self.requirements, 1):
            if (first := places.setdefault(requirement.id, place)) != place:
                raise ValueError(f"requirements {first} and {place} share the id {requirement.id}")
        for requirement in self.requirements:
            for needed in requirement.needs:
                if needed not in places:
                    raise ValueError(f"requirement {requirement.id} needs unknown id {needed}")
        try:
            TopologicalSorter({r.id: r.needs for r in self.requirements}).prepare()
        except CycleError as cycle:
            chain = " needs ".join(reversed(cycle.args[1]))
            raise ValueError(f"the prerequisites form a cycle: {chain}") from None
        if not any(requirement.weight for requirement in self.requirements):
            raise ValueError("every weight is 0, so there is nothing to score")
        return self
