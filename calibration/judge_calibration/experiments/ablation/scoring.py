"""From each configuration's results to its row, on items that all rows share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from judge.estimate import share
from judge.result import RequirementResult, Result
from judge.text import counted
from judge_calibration.experiments.ablation.entrants import Entrant
from judge_calibration.experiments.ablation.table import Ablation, Figures, Price, Row
from judge_calibration.experiments.meter import Cost, total
from judge_calibration.experiments.plain.source import CUT
from judge_calibration.experiments.running import best_guess
from judge_calibration.labels.label import Item
from judge_calibration.statistics.agreement import agreement
from judge_calibration.statistics.paired import difference


@dataclass(frozen=True)
class Showing:
    """What one configuration did on the whole set. `truth` is people's verdict on each item."""

    entrant: Entrant
    results: Sequence[Result]
    cost: Cost
    truth: Mapping[Item, bool]

    @cached_property
    def verdicts(self) -> dict[Item, RequirementResult]:
        """Its verdicts on the labelled items."""
        found = (
            (Item(result.task, verdict.id, result.agent or ""), verdict)
            for result in self.results
            for verdict in result.requirements
        )
        return {item: verdict for item, verdict in found if item in self.truth}

    @cached_property
    def errors(self) -> list[Item]:
        """The labelled items that ended in `error`."""
        return [item for item, verdict in self.verdicts.items() if verdict.verdict == "error"]

    @property
    def broken(self) -> bool:
        """Whether it erred so often that leaving its errors out would empty the other rows."""
        return 2 * len(self.errors) > len(self.truth)

    def guesses(self, items: Sequence[Item]) -> list[bool]:
        """Pass or fail on each item; nothing if it is broken."""
        threshold = self.results[0].threshold
        return [] if self.broken else [best_guess(self.verdicts[i], threshold) for i in items]


def tabulate(showings: Sequence[Showing], independent: bool, notes: Sequence[str]) -> Ablation:
    """The first showing is the base."""
    truth = showings[0].truth
    lost = {item for showing in showings if not showing.broken for item in showing.errors}
    items = [item for item in truth if item not in lost]
    people, tasks = [truth[item] for item in items], [item.task for item in items]
    return Ablation(
        n=len(items),
        tasks=len(set(tasks)),
        workspaces=len(showings[0].results),
        independent=independent,
        always_majority=agreement(people, people, tasks).always_majority,
        rows=tuple(_row(showing, showings, items) for showing in showings),
        notes=(*notes, *_losses(showings, len(lost))),
    )


def _row(showing: Showing, showings: Sequence[Showing], items: Sequence[Item]) -> Row:
    people, tasks = [showing.truth[item] for item in items], [item.task for item in items]
    own = showing.guesses(items)
    base = [] if showing is showings[0] else showings[0].guesses(items)
    verdicts = [result.verdict for result in showing.verdicts.values()]
    configuration = showing.entrant.configuration
    return Row(
        name=configuration.name,
        **showing.results[0].model_dump(include={"model", "modules", "profile", "threshold"}),
        budget=None if configuration.plain_tokens else configuration.budget,
        coverage=share(
            [v in ("pass", "fail") for v in verdicts], [i.task for i in showing.verdicts]
        ),
        unknown=verdicts.count("unknown"),
        errors=len(showing.errors),
        figures=_figures(people, own, tasks) if own else None,
        difference=difference(people, own, base, tasks) if own and base else None,
        price=_price(showing, showings),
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


def _losses(showings: Sequence[Showing], lost: int) -> Iterator[str]:
    if lost:
        yield f"No row counts the {counted(lost, 'item')} on which some row ended in error."
    for showing in showings:
        name = showing.entrant.name
        if errors := showing.errors:
            count = counted(len(errors), "error") + ", too many for any figure" * showing.broken
            yield f"{name} has {count}. The first: {showing.verdicts[errors[0]].reason}"
        reasons = (result.skipped.values() for result in showing.results)
        if cut := sum(any(reason.startswith(CUT) for reason in each) for each in reasons):
            limit = f"{showing.entrant.configuration.plain_tokens:,} tokens"
            yield f"{name} saw only the first {limit} of {counted(cut, 'workspace')}."
