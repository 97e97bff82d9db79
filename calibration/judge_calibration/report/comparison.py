"""Two judges, on the items that both have."""

from collections.abc import Sequence

import numpy as np

from judge.interval import Floats
from judge.record import Record
from judge_calibration.labels.label import Item, Label, Labels, Oddity
from judge_calibration.labels.matching import Matcher
from judge_calibration.labels.oddities import Tally
from judge_calibration.labels.pairing import Pair, by_item
from judge_calibration.report.disputes import Dispute, dispute
from judge_calibration.report.overlap import no_overlap
from judge_calibration.report.sheet import Coverage, Sheet, Verdicts, agreed, present
from judge_calibration.statistics.agreement import Agreement
from judge_calibration.statistics.paired import Difference, difference


class Comparison(Record):
    """The figures are on items that people and both judges gave a verdict."""

    source: str
    models: tuple[str, ...]
    shared: int
    """Items that both judges have, labelled by people or not."""
    first: Agreement
    second: Agreement
    first_coverage: Coverage
    second_coverage: Coverage
    difference: Difference
    """The first judge's figures minus the second's."""
    differing: tuple[Dispute, ...]
    """Every shared item with different outcomes. Labelled ones lead, then opposite verdicts."""


def compare(
    sheet: Sheet, unlabelled: Sequence[Label], first: Labels, second: Labels
) -> tuple[Comparison, tuple[Oddity, ...]]:
    """The comparison, and the items that only one of the judges has."""
    pairs = [*sheet.pairs, *(Pair(label.item, label, ()) for label in unlabelled)]
    partners, oddities = _partners(pairs, second)
    if not partners:
        raise no_overlap(first, second, oddities)
    rows, others = np.array(list(partners)), list(partners.values())
    truth = np.append(sheet.truth, np.full(len(unlabelled), np.nan))[rows]
    one, other = Verdicts.of([pairs[row].judge for row in rows]), Verdicts.of(others)
    calls, their_calls = one.calls(sheet.unknown), other.calls(sheet.unknown)
    usable, labelled = present(truth, calls, their_calls), present(truth)
    people, ours, theirs = (column[usable] == 1 for column in (truth, calls, their_calls))
    differ = np.flatnonzero(_outcomes(one, calls) != _outcomes(other, their_calls))
    differ = differ[np.lexsort([~present(calls, their_calls)[differ], ~labelled[differ]])]
    comparison = Comparison(
        source=second.source,
        models=second.models,
        shared=len(rows),
        first=agreed(people, ours, one.tasks[usable]),
        second=agreed(people, theirs, one.tasks[usable]),
        first_coverage=one[labelled].coverage(),
        second_coverage=other[labelled].coverage(),
        difference=difference(people, ours, theirs, one.tasks[usable]),
        differing=tuple(dispute(pairs[rows[at]], truth[at], others[at]) for at in differ),
    )
    return comparison, oddities


def _partners(pairs: Sequence[Pair], second: Labels) -> tuple[dict[int, Label], tuple[Oddity, ...]]:
    """The second judge's label for each row that it has."""
    theirs = by_item(second)
    matcher = Matcher(theirs, (pair.judge.item for pair in pairs), lambda item: theirs[item].text)
    free, partners, alone = dict(theirs), {}, []
    for row, pair in enumerate(pairs):
        match = matcher.match(pair.judge.item)
        if isinstance(match, Item) and match in free:
            partners[row] = free.pop(match)
        else:
            alone.append(pair.judge)
    tally = Tally()
    tally.add_labels("labelled by the first judge only", alone)
    tally.add_labels("labelled by the second judge only", list(free.values()))
    return partners, tally.oddities()


def _outcomes(verdicts: Verdicts, calls: Floats) -> Floats:
    """The calls, with an unknown and an error each as an outcome of its own."""
    return np.where(np.isnan(calls), 2 + (verdicts.verdict == "error"), calls)
