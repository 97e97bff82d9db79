"""What `judge tune` learned from people's labels, frozen in a file that `run` loads."""

import math
import os
from typing import Literal, Self

from pydantic import Field, ValidationError, model_validator

from judge.fingerprints import digest
from judge.record import Record
from judge.userfile import UserFile

FORMAT = 1
MAX_MEGABYTES = 50
_SUREST = 0.995


class Precedent(Record):
    """A verdict on some other requirement. It cannot be checked, so it is never evidence."""

    task: str
    requirement: str
    """Its wording."""
    verdict: Literal["pass", "fail"]
    note: str = ""
    by: Literal["person", "judge"] = "person"

    def is_from(self, task: str) -> bool:
        """Whether this is a verdict on that task, which a judge of it must not see."""
        return self.task.casefold() == task.casefold()


class Odds(Record):
    """A straight line from the log-odds that the judge states to those that people bear out."""

    intercept: float = 0
    slope: float = Field(default=1, gt=0)

    def adjust(self, p_pass: float) -> float:
        """The calibrated chance. The order of any two is kept."""
        return (1 + math.tanh((self.intercept + self.slope * log_odds(p_pass)) / 2)) / 2


class Profile(Record):
    """A judge's tuning, for one model and one population of raters."""

    format: Literal[1] = 1
    model: str | None = None
    tasks: tuple[str, ...] = ()
    """The tasks whose labels it has seen, on which no figure of its accuracy is fair."""
    odds: Odds | None = None
    threshold: float = Field(default=0.5, ge=0, le=1)
    """The calibrated `p_pass` from which the best guess is a pass."""
    fail_below: float = Field(default=1, ge=0, le=1)
    """A fail stands only where the calibrated `p_pass` is below this; else it is `unknown`."""
    pass_from: float = Field(default=0, ge=0, le=1)
    """A pass stands only from this `p_pass` up."""
    guidance: str = ""
    """Added to the instructions of the check's model program."""
    precedents: tuple[Precedent, ...] = ()
    summary: str = ""
    """What tuning gained on held-out tasks, in words."""

    @model_validator(mode="after")
    def _are_people_s(self) -> Self:
        if any(precedent.by != "person" for precedent in self.precedents):
            raise ValueError("a profile holds people's verdicts only")
        return self

    @property
    def name(self) -> str:
        """A short hash of the content, by which a result names its profile."""
        return digest(self)[:12]

    def has_seen(self, task: str) -> bool:
        """Whether it was tuned on that task's labels."""
        named = task.casefold() in map(str.casefold, self.tasks)
        return named or any(precedent.is_from(task) for precedent in self.precedents)

    def calibrated(self, p_pass: float) -> float:
        """The `p_pass` that a result shows, for the one that the judge stated."""
        stated = round(p_pass, 3)
        return round(self.odds.adjust(stated), 3) if self.odds else stated

    def upholds(self, verdict: str, calibrated: float) -> bool:
        """Whether a verdict is sure enough to stand."""
        if verdict == "fail":
            return calibrated < self.fail_below
        return verdict != "pass" or calibrated >= self.pass_from


def log_odds(chance: float) -> float:
    """Finite, since a model's 0 and 1 only mean "very sure"."""
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return math.log(chance / (1 - chance))


def load_profile(path: str | os.PathLike[str]) -> Profile:
    """Read a profile. Raises `InputError`, which names the file and the cause."""
    file = UserFile.read(path, megabytes=MAX_MEGABYTES)
    values = [value for _, value in file.json_values()]
    if len(values) != 1 or not isinstance(values[0], dict) or "format" not in values[0]:
        raise file.error("this is not a profile; `judge tune` makes one")
    if (version := values[0]["format"]) != FORMAT:
        raise file.error(f"its format is {version!r:.20}, and this release reads format {FORMAT}")
    try:
        return Profile.model_validate(values[0])
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or None
        raise file.error(f"not a valid profile: {first['msg']}", place) from None
