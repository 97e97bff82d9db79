"""People's verdict on each item, and how far they agree where there are several."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from judge.errors import InputError
from judge.estimate import Estimate
from judge.interval import Floats
from judge.record import Record
from judge_calibration.labels.label import Labels
from judge_calibration.labels.pairing import Pair
from judge_calibration.report.sheet import coded, present
from judge_calibration.statistics.alpha import alpha
from judge_calibration.statistics.dawid_skene import DawidSkene, Rater, dawid_skene
from judge_calibration.statistics.panel import OneMore, Person, each_person, one_more_person
from judge_calibration.statistics.ratings import NONE, Codes, Ratings

Truth = Literal["majority", "dawid-skene"]


class Inferred(Record):
    """What Dawid and Skene's model makes of people's labels."""

    pass_rate: Estimate
    overturned: int = 0
    """Items on which it goes against a majority."""
    converged: bool = False
    raters: tuple[Rater, ...] = ()


class Panel(Record):
    """Several people, on the items that they share with the judge."""

    shared: int
    """Items with two labels or more."""
    ties: int
    alpha: Estimate
    persons: tuple[Person, ...]
    one_more_person: OneMore
    dawid_skene: Inferred


def together(sources: Sequence[Labels]) -> Labels:
    """Several people's files as one. A label that names no rater takes its file's name."""
    if not sources:
        raise InputError("no labels by people were given")
    if len(sources) == 1:
        return sources[0]
    stems = [Path(source.source).stem for source in sources]
    names = stems if len(set(stems)) == len(stems) else [source.source for source in sources]
    labels = (
        label if label.rater else label._replace(rater=name)
        for source, name in zip(sources, names, strict=True)
        for label in source.labels
    )
    return Labels(", ".join(source.source for source in sources), tuple(labels))


def consult(
    pairs: Sequence[Pair], calls: Floats, tasks: Codes, truth: Truth
) -> tuple[Floats, Panel | None]:
    """People's verdict on each pair, by majority where the model cannot be fitted."""
    voted = np.array([pair.truth for pair in pairs], float)
    if not (shared := sum(len(pair.people) > 1 for pair in pairs)):
        return voted, None
    ratings = _ratings(pairs, tasks)
    model = dawid_skene(ratings)
    inferred = voted if model.posteriors is None else _likelier(model.posteriors[:, 1])
    panel = Panel(
        shared=shared,
        ties=int(np.isnan(voted).sum()),
        alpha=alpha(ratings),
        persons=each_person(ratings),
        one_more_person=one_more_person(ratings, np.nan_to_num(calls, nan=NONE)),
        dawid_skene=_summary(model, int(np.sum(present(voted, inferred) & (voted != inferred)))),
    )
    return inferred if truth == "dawid-skene" else voted, panel


def _ratings(pairs: Sequence[Pair], tasks: Codes) -> Ratings:
    labels = [label for pair in pairs for label in pair.people]
    items = np.repeat(np.arange(len(pairs)), [len(pair.people) for pair in pairs])
    raters = [label.rater for label in labels]
    ratings = Ratings.of(items, coded(raters), [label.verdict == "pass" for label in labels], tasks)
    return replace(ratings, names=tuple(sorted(set(raters))))


def _likelier(p_pass: Floats) -> Floats:
    return np.where(np.isclose(p_pass, 0.5), np.nan, p_pass > 0.5)


def _summary(model: DawidSkene, overturned: int) -> Inferred:
    if model.undefined:
        return Inferred(pass_rate=Estimate(undefined=model.undefined))
    return Inferred(
        pass_rate=model.prevalence[1],
        overturned=overturned,
        converged=model.converged,
        raters=model.raters,
    )
