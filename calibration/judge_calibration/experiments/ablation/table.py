"""The ablation's table. `Ablation` is the stored format."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from judge.case import Budget
from judge.estimate import Estimate, share
from judge.record import Record
from judge.result import RequirementResult, Result
from judge.text import counted
from judge_calibration.experiments.ablation.entrants import Entrant
from judge_calibration.experiments.meter import Cost, total
from judge_calibration.experiments.plain.source import CUT
from judge_calibration.experiments.running import best_guess
from judge_calibration.labels.label import Item
from judge_calibration.statistics.agreement import Confusion, agreement
from judge_calibration.statistics.paired import Difference, difference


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


@dataclass(frozen=True)
class Showing:
    """What one configuration did on the whole set."""

    entrant: Entrant
    results: Sequence[Result]
    cost: Cost

    def on(self, items: Mapping[Item, bool]) -> dict[Item, RequirementResult]:
        """Its verdicts on some items."""
        found = (
            (Item(result.task, verdict.id, result.agent or ""), verdict)
            for result in self.results
            for verdict in result.requirements
        )
        return {item: verdict for item, verdict in found if item in items}


def tabulate(
    showings: Sequence[Showing], truth: Mapping[Item, bool], independent: bool, notes: Sequence[str]
) -> Ablation:
    """The first showing is the base."""
    verdicts = [showing.on(truth) for showing in showings]
    errors = [{item for item, v in row.items() if v.verdict == "error"} for row in verdicts]
    # One broken configuration must not take the items away from all the others.
    sound = [2 * len(erred) <= len(truth) for erred in errors]
    lost = {item for erred, kept in zip(errors, sound, strict=True) if kept for item in erred}
    people = {item: passed for item, passed in truth.items() if item not in lost}
    guesses = [
        [best_guess(row[item]) for item in people] if kept else None
        for row, kept in zip(verdicts, sound, strict=True)
    ]
    rows = [
        _row(showing, row, _price(showing, showings), people, own, guesses[0] if place else None)
        for place, (showing, row, own) in enumerate(zip(showings, verdicts, guesses, strict=True))
    ]
    passed, tasks = list(people.values()), [item.task for item in people]
    return Ablation(
        n=len(people),
        tasks=len(set(tasks)),
        workspaces=len(showings[0].results),
        independent=independent,
        always_majority=agreement(passed, passed, tasks).always_majority,
        rows=tuple(rows),
        notes=(*notes, *_losses(showings, rows, len(lost))),
    )


def _row(
    showing: Showing,
    verdicts: Mapping[Item, RequirementResult],
    price: Price,
    people: Mapping[Item, bool],
    own: list[bool] | None,
    base: list[bool] | None,
) -> Row:
    passed, tasks = list(people.values()), [item.task for item in people]
    counts = Counter(verdict.verdict for verdict in verdicts.values())
    decided = [verdict.verdict in ("pass", "fail") for verdict in verdicts.values()]
    configuration = showing.entrant.configuration
    return Row(
        name=configuration.name,
        **showing.results[0].model_dump(include={"model", "modules", "profile"}),
        budget=None if configuration.plain_tokens else configuration.budget,
        coverage=share(decided, [item.task for item in verdicts]),
        unknown=counts["unknown"],
        errors=counts["error"],
        figures=_figures(passed, own, tasks) if own else None,
        difference=difference(passed, own, base, tasks) if own and base else None,
        price=price,
    )


def _figures(people: list[bool], judge: list[bool], tasks: list[str]) -> Figures:
    found = agreement(people, judge, tasks)
    shared = {name: value for name, value in found if name in Figures.model_fields}
    return Figures(**shared, f1_fail=found.failing.f1)


def _price(showing: Showing, showings: Sequence[Showing]) -> Price:
    cost, model = showing.cost, showing.entrant.backend.name
    like = total(other.cost for other in showings if other.entrant.backend.name == model)
    return Price(
        calls=cost.calls,
        input_tokens=cost.sent.estimate(like.sent),
        output_tokens=cost.received.estimate(like.received),
        tokens_estimated=cost.sent.uncounted_chars > 0,
        seconds=round(cost.seconds, 2),
        seconds_warm=cost.warm_runs > 0,
    )


def _losses(showings: Sequence[Showing], rows: Sequence[Row], lost: int) -> Iterator[str]:
    if lost:
        yield f"No row counts the {counted(lost, 'item')} on which some row ended in error."
    for showing, row in zip(showings, rows, strict=True):
        if row.errors:
            verdicts = (verdict for result in showing.results for verdict in result.requirements)
            first = next(verdict.reason for verdict in verdicts if verdict.verdict == "error")
            unmeasured = "" if row.figures else ", too many for any figure"
            yield f"{row.name} has {counted(row.errors, 'error')}{unmeasured}. The first: {first}"
        reasons = (result.skipped.values() for result in showing.results)
        if cut := sum(any(reason.startswith(CUT) for reason in each) for each in reasons):
            limit = f"{showing.entrant.configuration.plain_tokens:,} tokens"
            yield f"{row.name} saw only the first {limit} of {counted(cut, 'workspace')}."
