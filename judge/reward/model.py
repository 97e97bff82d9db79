"""The stored reward model, and what it makes of a trace."""

import math
from collections import defaultdict
from functools import cached_property
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from judge.errors import InputError
from judge.estimate import Estimate
from judge.folders import Location
from judge.record import Record
from judge.reward import exchange
from judge.reward import features as measured
from judge.reward.exchange import Exchange
from judge.reward.signs import never_found
from judge.stored import load_stored
from judge.trace import Trace
from judge.userfile import UserFile

T = TypeVar("T")
MAX_MEGABYTES = 10
MAX_WEIGHTS = 20_000
_CITED = 3
_HASHED_WORDS = {
    "asked": "the requirement's wording",
    "seen": "words that came on screen",
    "request": "the request's wording",
    "reply": "the reply's wording",
    "calls": "words in calls and their results",
}
Reads = Literal["visits", "conversations"]
UNITS: dict[Reads, str] = {"visits": "task", "conversations": "user"}
Weight = Annotated[float, Field(ge=-1e6, le=1e6, strict=True)]


class HeldOut(Record):
    """How models fitted without a task did on that task's labelled traces, or on its pairs."""

    of: Literal["labels", "pairs"]
    n: int
    tasks: int
    accuracy: Estimate
    always_majority: Estimate
    """The accuracy of always giving the commoner label; for pairs, of tossing a coin."""
    gain: Estimate
    """Accuracy minus the baseline's, on the same items."""
    auc: Estimate
    kappa: Estimate


class Band(Record):
    """Between its ends the model abstains. An end that is None is a verdict that it never gives."""

    fail_to: float | None = Field(default=None, ge=0, lt=0.5)
    pass_from: float | None = Field(default=None, ge=0.5, le=1)
    coverage: Estimate = Estimate()
    """The share of held-out predictions that lie outside it."""
    accuracy: Estimate = Estimate()
    """Their accuracy, which is flattered by the ends having been chosen on them."""

    def verdict(self, p_pass: float) -> Literal["pass", "fail", "unknown"]:
        """What a prediction is sure enough to say."""
        if self.pass_from is not None and p_pass >= self.pass_from:
            return "pass"
        return "fail" if self.fail_to is not None and p_pass <= self.fail_to else "unknown"


class Scored(Record):
    """What a reward model makes of one trace."""

    reward: float
    """The log-odds of a pass. The gap between two is the log-odds that one trace is preferred."""
    p_pass: float
    verdict: Literal["pass", "fail", "unknown"]
    signs: tuple[str, ...]
    """What weighed most in the direction that it leans."""
    steps: tuple[int, ...]
    """The steps that did, heaviest first."""
    not_found: int | None = None
    """The step that sought a control which was never found. The verdict is then `unknown`."""
    trained_on_task: bool = False


class RewardModel(Record):
    """Weights on a trace's features, with the figures that say how far to trust them."""

    format: Literal[1] = 1
    kind: Literal["reward"] = "reward"
    reads: Reads = "visits"
    """For conversations, a user stands wherever a task does."""
    features: int = measured.VERSION
    intercept: Weight
    weights: dict[str, Weight] = Field(max_length=MAX_WEIGHTS)
    penalty: float = Field(default=1, gt=0)
    band: Band = Band()
    held_out: tuple[HeldOut, ...] = ()
    tasks: tuple[str, ...] = ()
    """The tasks that it was trained on, on which no figure of its accuracy is fair."""
    seed: int = 0
    warnings: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _has_our_features(self) -> Self:
        if self.features != measured.VERSION:
            versions = f"version {self.features}, and this release has {measured.VERSION}"
            raise ValueError(f"its features are of {versions}; train it again")
        return self

    def has_seen(self, task: str) -> bool:
        """Whether it was trained on that task."""
        return task.strip().casefold() in self._seen

    @cached_property
    def _seen(self) -> frozenset[str]:
        return frozenset(map(str.casefold, self.tasks))

    @property
    def unit(self) -> str:
        """What was held out whole."""
        return UNITS[self.reads]

    def must_read(self, given: Reads) -> None:
        """Raise `InputError` if it was trained on the other kind of input."""
        if given != self.reads:
            raise InputError(
                f"the reward model was trained on {self.reads}, and cannot score {given}; "
                f"train one on {given} with `judge reward train`"
            )

    def score(self, trace: Trace | Exchange) -> Scored:
        """The reward for a trace or an agent's turn, and what it rests on."""
        self.must_read(kind_of(trace))
        found = features_of(trace)
        parts = {name: self.weights.get(name, 0) * f.value for name, f in found.items()}
        reward = self.intercept + math.fsum(parts.values())
        lean = 1 if reward >= 0 else -1
        by_step, by_sign = defaultdict[int, float](float), defaultdict[str, float](float)
        for name, part in parts.items():
            by_sign[_in_words(name)] += lean * part
            for step in found[name].steps:
                by_step[step] += lean * part / len(found[name].steps)
        p_pass, lost = chance(reward), never_found(trace) if isinstance(trace, Trace) else None
        acted = trace.steps if isinstance(trace, Trace) else trace.turns
        return Scored(
            reward=reward,
            p_pass=p_pass,
            verdict=self.band.verdict(p_pass) if acted and lost is None else "unknown",
            signs=_heaviest(by_sign),
            steps=_heaviest(by_step),
            not_found=lost,
            trained_on_task=self.has_seen(trace.task),
        )


def kind_of(trace: Trace | Exchange) -> Reads:
    """What a model must have been trained on to score this."""
    return "visits" if isinstance(trace, Trace) else "conversations"


def features_of(trace: Trace | Exchange) -> dict[str, measured.Feature]:
    """The features of either kind of input."""
    return measured.features(trace) if isinstance(trace, Trace) else exchange.features(trace)


def chance(reward: float) -> float:
    """The probability that some log-odds stand for."""
    return (1 + math.tanh(reward / 2)) / 2


def load_reward_model(path: Location) -> RewardModel:
    """Read a reward model. Raises `InputError`, which names the file and the cause."""
    file = UserFile.read(path, megabytes=MAX_MEGABYTES)
    return load_stored(file, RewardModel, "reward model", "weights", "judge reward train")


def _heaviest(weights: dict[T, float]) -> tuple[T, ...]:
    """What has under a tenth of the greatest weight explains nothing."""
    least = max([0, *weights.values()]) / 10
    heavy = (key for key, weight in weights.items() if weight > least)
    return tuple(sorted(heavy, key=weights.__getitem__, reverse=True)[:_CITED])


def _in_words(name: str) -> str:
    if not name.startswith(measured.HASHED):
        return name
    return _HASHED_WORDS[name[1:].partition(" ")[0]]
