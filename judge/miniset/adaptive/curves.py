"""The fitted model, as it is saved."""

import base64
import zlib
from functools import cached_property
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from judge.miniset.adaptive.ladder import Ladder
from judge.miniset.adaptive.profiles import Profiles, Sources, kin_among
from judge.miniset.matrix import Floats
from judge.record import Record

Share = Annotated[float, Field(gt=0, le=1)]
Ability = Annotated[float, Field(ge=-20, le=20)]
Margins = tuple[tuple[int, Annotated[float, Field(ge=0)]], ...]

_STEPS_IN_ODDS = 16
_STEPS_IN_OUTCOME = 20
_MISSING = -1


class Curves(Record):
    """How the chance of solving each task rises with ability, and how agents stray from that."""

    tasks: Annotated[tuple[str, ...], Field(min_length=1)]
    span: tuple[Ability, Ability]
    rungs: Annotated[int, Field(ge=2, le=200)]
    odds: str
    """Packed: the log-odds of success, as tasks by rungs of ability across `span`."""
    abilities: Annotated[tuple[Ability, ...], Field(min_length=1)]
    outcomes: str
    """Packed: known agents by tasks."""
    noise: str
    """Packed: each task's variance, in hundredths of a coin's."""
    twins: tuple[tuple[int, int], ...] = ()
    """The place of a task, and of the earlier one that it repeats."""
    shares: tuple[Share, Share, Share, Share]
    """The prior chance that an agent is steady, erratic, blind to difficulty, or like one known."""
    margins: Margins = ()
    """A number of results, and what then widens the interval. With none, there is no interval."""

    @classmethod
    def of(cls, tasks: tuple[str, ...], sources: Sources, shares: Floats, margins: Margins) -> Self:
        ladder, outcomes = sources.ladder, sources.outcomes * _STEPS_IN_OUTCOME
        return cls(
            tasks=tasks,
            span=(round(ladder.low, 4), round(ladder.high, 4)),
            rungs=len(ladder.odds),
            odds=_packed(ladder.odds.T * _STEPS_IN_ODDS),
            abilities=tuple(sources.abilities),
            outcomes=_packed(np.nan_to_num(outcomes, nan=_MISSING)),
            noise=_packed(sources.noise * 100),
            twins=tuple((at, first) for at, first in enumerate(sources.leaders) if at != first),
            shares=tuple(shares.round(4)),
            margins=margins,
        )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.span[0] >= self.span[1]:
            raise ValueError("its span of abilities is empty")
        if not all(0 <= first < at < len(self.tasks) for at, first in self.twins):
            raise ValueError("its twins are not among its tasks")
        self._sources()
        return self

    @cached_property
    def profiles(self) -> Profiles:
        """Made once, so that a harness in Python pays only for its picks."""
        return Profiles.of(self._sources())

    def _sources(self) -> Sources:
        abilities, count = np.array(self.abilities), len(self.tasks)
        odds = _unpacked(self.odds, count, self.rungs).T / _STEPS_IN_ODDS
        steps = _unpacked(self.outcomes, len(kin_among(abilities)), count)
        outcomes = np.where(steps == _MISSING, np.nan, (steps / _STEPS_IN_OUTCOME).clip(0, 1))
        noise = _unpacked(self.noise, 1, count)[0].clip(1, 100) / 100
        leaders = np.arange(count)
        for at, first in self.twins:
            leaders[at] = first
        return Sources(Ladder(*self.span, odds), abilities, outcomes, noise, leaders)


def _packed(values: Floats) -> str:
    """A signed byte for each number, compressed, in base 64."""
    whole = values.round().clip(-127, 127).astype(np.int8)
    return base64.b64encode(zlib.compress(whole.tobytes())).decode()


def _unpacked(text: str, rows: int, columns: int) -> Floats:
    try:
        raw = zlib.decompressobj().decompress(base64.b64decode(text), rows * columns + 1)
        return np.frombuffer(raw, np.int8).reshape(rows, columns).astype(float)
    except (zlib.error, ValueError):
        raise ValueError("a packed table is damaged, or does not match its tasks") from None
