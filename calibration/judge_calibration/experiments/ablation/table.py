"""The ablation's table. `Ablation` is the stored format."""

from typing import Literal

from judge.case import Budget
from judge.estimate import Estimate
from judge.record import Record
from judge_calibration.statistics.agreement import Confusion
from judge_calibration.statistics.paired import Difference


class Figures(Record):
    """Agreement with people, with each `unknown` decided by its `p_pass`."""

    alignment: Estimate
    kappa: Estimate
    f1_fail: Estimate
    shift: Estimate
    absolute_shift: Estimate
    confusion: Confusion


class Price(Record):
    """What a configuration needs, as if it had run alone and every reply had been paid for."""

    calls: int
    input_tokens: int
    output_tokens: int
    tokens_estimated: bool
    seconds: float
    seconds_warm: bool
    """A cache was in use, so the time may be short by work that another run did."""


class Row(Record):
    """One configuration. `difference` is this row minus the base."""

    name: str
    model: str
    modules: dict[str, str]
    profile: str | None
    budget: Budget | None
    threshold: float
    coverage: Estimate
    unknown: int
    errors: int
    figures: Figures | None
    difference: Difference | None
    price: Price


class Ablation(Record):
    """Every row's figures are on the same `n` items."""

    format: Literal[1] = 1
    n: int
    tasks: int
    workspaces: int
    independent: bool
    always_majority: Estimate
    rows: tuple[Row, ...]
    notes: tuple[str, ...]
