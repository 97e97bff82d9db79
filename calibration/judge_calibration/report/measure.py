"""From people's labels and a judge's verdicts to a `Calibration`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from os import PathLike
from typing import NamedTuple, get_args

import numpy as np

from judge.collector import collector_paused
from judge.errors import InputError
from judge.folders import Location
from judge_calibration.labels.label import Labels, Oddity, Side
from judge_calibration.labels.load import load_labels
from judge_calibration.labels.oddities import Tally
from judge_calibration.labels.pairing import Pairing, pair
from judge_calibration.report.breakdown import breakdown
from judge_calibration.report.cautions import cautions, refuse_shared_columns, warnings_of
from judge_calibration.report.comparison import compare
from judge_calibration.report.corrected import corrected, is_doubtful, transferred
from judge_calibration.report.disputes import disagreements
from judge_calibration.report.document import Calibration, OddRows
from judge_calibration.report.overlap import nothing_to_compare
from judge_calibration.report.people import Truth, consult, together
from judge_calibration.report.prerequisites import with_prerequisites
from judge_calibration.report.reading import reading, warnings
from judge_calibration.report.sheet import Sheet, Unknown, Verdicts, present
from judge_calibration.report.views import gain_over_majority, otherwise, stated, surest_first

Source = Labels | Location
WIDTH = 0.1


class _Sources(NamedTuple):
    human: Sequence[Labels]
    judge: Labels
    against: Labels | None
    correct: Labels | None

    @property
    def skewed(self) -> bool:
        return any(source.skewed for source in self.human)


@collector_paused()
def calibrate(
    human: Source | Sequence[Source],
    judge: Source,
    *,
    against: Source | None = None,
    unknown: Unknown = "exclude",
    truth: Truth = "majority",
    correct: Source | None = None,
    width: float | None = None,
) -> Calibration:
    """Measure a judge against people. The arguments are the options of `judge calibrate`.

    A source is a path, or `Labels` already loaded. Bad input raises `InputError`.
    """
    _check(unknown, truth, width)
    given = [human] if isinstance(human, str | PathLike | Labels) else human
    theirs = [_loaded(source, "people") for source in given]
    second, target = (None if one is None else _loaded(one, "judge") for one in (against, correct))
    sources = _Sources(theirs, _loaded(judge, "judge"), second, target)
    judges = [sources.judge, *filter(None, [second])]
    for measured in judges:
        refuse_shared_columns(theirs, measured)
    people = together(theirs)
    pairing = pair(people, sources.judge)
    if not pairing.pairs:
        raise nothing_to_compare(people, sources.judge, pairing)
    found = _figures(sources, pairing, unknown, truth, width)
    said = dict.fromkeys([
        *cautions(theirs, judges, pairing),
        *(warnings_of(target) if target else ()),
        *warnings(found, sum(map(is_doubtful, pairing.pairs)), truth),
    ])  # fmt: skip
    read = tuple(reading(found, sources.skewed))
    return found.model_copy(update={"reading": read, "warnings": tuple(said)})


def _figures(
    sources: _Sources, pairing: Pairing, unknown: Unknown, truth: Truth, width: float | None
) -> Calibration:
    pairs, unlabelled = pairing.pairs, pairing.judge_only
    judge = Verdicts.of([one.judge for one in pairs])
    calls = judge.calls(unknown)
    people, panel = consult(pairs, calls, judge.tasks, truth)
    sheet, rival, between = Sheet(pairs, people, judge, calls, unknown), None, pairing.oddities
    if sources.against:
        rival, unshared = compare(sheet, unlabelled, sources.judge, sources.against)
        between += unshared
    chained = with_prerequisites(sheet, unlabelled, tally := Tally())
    between += tally.oddities()
    skewed = sources.skewed
    own = corrected(sheet, unlabelled, width or WIDTH, skewed) if unlabelled or width else None
    return Calibration(
        human=tuple(source.source for source in sources.human),
        judge=sources.judge.source,
        models=sources.judge.models,
        unknown=unknown,
        truth=truth if panel and panel.dawid_skene.raters else "majority",
        **dict(sheet.agreement()),
        gain_over_majority=gain_over_majority(sheet),
        coverage=judge[present(people)].coverage(),
        ties=int(np.isnan(people).sum()),
        decided_only=otherwise(sheet, "exclude"),
        with_guesses=otherwise(sheet, "guess"),
        by_coverage=surest_first(sheet),
        with_prerequisites=chained.agreement() if chained else None,
        probabilities=stated(sheet),
        by_agent=breakdown(sheet, chained, [one.item.agent for one in pairs]),
        by_category=breakdown(sheet, chained, [one.category or "" for one in pairs]),
        panel=panel,
        corrected=own,
        transferred=transferred(sheet, sources.correct, skewed) if sources.correct else None,
        against=rival,
        oddities=tuple(_odd_rows(sources, between)),
        disagreements=disagreements(sheet),
    )


def _check(unknown: Unknown, truth: Truth, width: float | None) -> None:
    for name, value, kind in (("unknown", unknown, Unknown), ("truth", truth, Truth)):
        if value not in get_args(kind):
            raise InputError(f"--{name} {value}: choose from {', '.join(get_args(kind))}")
    if width is not None and not 0 < width < 1:
        raise InputError(f"--width {width:g}: give a fraction, such as 0.1 for 10 points")


def _loaded(source: Source, side: Side) -> Labels:
    return source if isinstance(source, Labels) else load_labels(source, side)


def _odd_rows(sources: _Sources, between: Iterable[Oddity]) -> Iterator[OddRows]:
    others = [("judge", sources.judge), ("against", sources.against), ("correct", sources.correct)]
    for side, labels in [*(("human", source) for source in sources.human), *others]:
        if labels:
            yield from (
                OddRows(side=side, source=labels.source, **asdict(o)) for o in labels.oddities
            )
    yield from (OddRows(side="pairing", source="", **asdict(odd)) for odd in between)
