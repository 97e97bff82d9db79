"""How far one judge's verdicts are from people's."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from judge.estimate import Estimate, share
from judge.interval import Floats, Totals, estimate, numbered, proportion
from judge.record import Record

Bools = NDArray[np.bool_]


class Confusion(Record):
    """Counts of items. A false pass is one that the judge passed and people failed."""

    true_pass: int
    false_pass: int
    false_fail: int
    true_fail: int


class Retrieval(Record):
    """How well the judge finds one class."""

    precision: Estimate
    recall: Estimate
    f1: Estimate


class Agreement(Record):
    """A judge against people. `shift` is the judge's pass rate minus people's."""

    n: int
    tasks: int
    confusion: Confusion
    alignment: Estimate
    always_majority: Estimate
    """The alignment of a judge that always gives people's commoner verdict."""
    kappa: Estimate
    shift: Estimate
    absolute_shift: Estimate
    people_pass_rate: Estimate
    judge_pass_rate: Estimate
    passing: Retrieval
    failing: Retrieval
    f1_fail_by_task: Estimate
    """F1 of the failing class, averaged over tasks. A task that nobody failed counts as 0."""


def agreement(people: ArrayLike, judge: ArrayLike, units: ArrayLike) -> Agreement:
    """Compare verdicts item by item. True is a pass, and `units` names each item's task."""
    people, judge, units = np.asarray(people, bool), np.asarray(judge, bool), numbered(units)
    table = confusion_totals(people, judge, units)
    tp, fp, fn, tn = map(int, table.by_unit.sum(axis=0))
    shift, people_rate = estimate(shift_of, table, (-1, 1)), share(people, units)
    return Agreement(
        n=len(people),
        tasks=len(table.by_unit),
        confusion=Confusion(true_pass=tp, false_pass=fp, false_fail=fn, true_fail=tn),
        alignment=estimate(alignment_of, table),
        always_majority=_folded(people_rate, 0.5),
        kappa=one_class(people) or estimate(kappa_of, table, (-1, 1)),
        shift=shift,
        absolute_shift=_folded(shift, 0),
        people_pass_rate=people_rate,
        judge_pass_rate=share(judge, units),
        passing=_retrieval(table.only(0, 1, 2), "passed"),
        failing=_retrieval(table.only(3, 2, 1), "failed"),
        f1_fail_by_task=task_mean(f1_fail_of_tasks(table), people, (0, 1)),
    )


def confusion_totals(people: Bools, judge: Bools, units: ArrayLike) -> Totals:
    """Each task's true passes, false passes, false fails and true fails."""
    cells = [people & judge, ~people & judge, people & ~judge, ~people & ~judge]
    return Totals.of(cells, units, np.eye(4))


def one_class(people: Bools) -> Estimate | None:
    """Why a statistic that needs both verdicts is undefined, if it is."""
    if not people.size:
        return Estimate(undefined="there are no items")
    if people.all() or not people.any():
        verb = "passed" if people[0] else "failed"
        return Estimate(undefined=f"one class only: people {verb} every item")
    return None


def alignment_of(tp: Floats, fp: Floats, fn: Floats, tn: Floats) -> Floats:
    return (tp + tn) / (tp + fp + fn + tn)


def shift_of(tp: Floats, fp: Floats, fn: Floats, tn: Floats) -> Floats:
    return (fp - fn) / (tp + fp + fn + tn)


def kappa_of(tp: Floats, fp: Floats, fn: Floats, tn: Floats) -> Floats:
    return 2 * (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))


def f1_of(found: Floats, wrong: Floats, missed: Floats) -> Floats:
    return 2 * found / (2 * found + wrong + missed)


def f1_fail_of_tasks(table: Totals) -> Floats:
    _, missed, wrong, found = table.by_unit.T
    return f1_of(found, wrong, np.where(found > 0, missed, 1))


def task_mean(scores: Floats, people: Bools, within: tuple[float, float]) -> Estimate:
    """The mean of each task's F1, or of its gap in F1."""
    # One more item would be only a part of a task: about one of its failures.
    part = len(scores) / max(int(np.sum(~people)), len(scores), 1)
    extremes = part * np.column_stack([within, (1, 1)])
    return estimate(np.divide, Totals(np.column_stack([scores, scores**0]), extremes), within)


def _retrieval(table: Totals, verb: str) -> Retrieval:
    return Retrieval(
        precision=estimate(proportion, table.only(0, 1), undefined=f"the judge {verb} no item"),
        recall=estimate(proportion, table.only(0, 2), undefined=f"people {verb} no item"),
        f1=estimate(f1_of, table, undefined=f"nobody {verb} any item"),
    )


def _folded(signed: Estimate, pivot: float) -> Estimate:
    """The same estimate, with whatever lies below `pivot` mirrored above it."""
    if signed.value is None:
        return signed
    value = max(signed.value, 2 * pivot - signed.value)
    if signed.low is None or signed.high is None:
        return Estimate(value=value, undefined=signed.undefined)
    low = max(signed.low, 2 * pivot - signed.high, pivot)
    return Estimate(value=value, low=low, high=max(signed.high, 2 * pivot - signed.low))
