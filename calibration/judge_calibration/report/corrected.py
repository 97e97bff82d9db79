"""The pass rate that people would have given items that only the judge has seen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from judge.estimate import Estimate, share
from judge.interval import Floats
from judge.record import Record
from judge_calibration.labels.label import Label, Labels
from judge_calibration.labels.pairing import Pair, by_item
from judge_calibration.report.breakdown import largest
from judge_calibration.report.sheet import Coverage, Sheet, Unknown, Verdicts, coded, present
from judge_calibration.statistics.correction import ppi, rogan_gladen
from judge_calibration.statistics.planning import LabelsNeeded, labels_needed
from judge_calibration.statistics.ratings import Codes

# Each agent's correction passes over all the labels again.
_MOST_TRANSFERRED = 50
_DOUBTFUL = "every label was chosen as doubtful, and only a random sample can correct a score"
_SKEWED = "so many labels cannot be used that the rest are no random sample"
_Score = TypeVar("_Score", bound="Score")


class Score(Record):
    """One population's pass rate."""

    name: str
    """The agent; empty for all items, or for those that name none."""
    coverage: Coverage
    labelled: int
    """The items whose labels correct it."""
    corrected: Estimate
    judge_only: Estimate
    """The judge's own pass rate, with `unknown` treated as everywhere else."""


class SampledScore(Score):
    """By PPI++, from a random sample of the same items. Errors are left out."""

    people_only: Estimate
    labels_needed: LabelsNeeded


class Corrected(Record):
    """Scores for everything that the judge ruled on."""

    overall: SampledScore
    agents: tuple[SampledScore, ...]
    left_out: int
    """Smaller agents, which count in `overall` only."""
    assumed_random: int
    """Labelled items whose source does not say how they were chosen."""


class Transferred(Record):
    """By Rogan and Gladen's formula, for another population's decided items."""

    source: str
    overall: Score
    agents: tuple[Score, ...]
    left_out: int
    sensitivity: Estimate
    specificity: Estimate


def corrected(sheet: Sheet, unlabelled: Sequence[Label], width: float, skewed: bool) -> Corrected:
    """Scores overall and by agent, and the labels that would bring each down to `width`."""
    judge = Verdicts.of([*(pair.judge for pair in sheet.pairs), *unlabelled])
    # Leaving ties out would take the hardest items from a sample that has to be random.
    people = np.append(_representative(sheet, tie=0.5), np.full(len(unlabelled), np.nan))
    items = [*(pair.item for pair in sheet.pairs), *(label.item for label in unlabelled)]
    agents, left_out = largest([item.agent for item in items])

    def score(name: str, rows: Codes) -> SampledScore:
        found = _sampled(name, people[rows], judge[rows], sheet, width)
        asked = [sheet.pairs[row] for row in rows[rows < len(sheet.pairs)] if not found.labelled]
        return _withheld(found, asked, skewed)

    return Corrected(
        overall=score("", np.arange(len(items))),
        agents=tuple(score(name, rows) for name, rows in agents if len(agents) > 1),
        left_out=left_out,
        assumed_random=sum(any(not label.sample for label in pair.people) for pair in sheet.pairs),
    )


def transferred(sheet: Sheet, target: Labels, skewed: bool) -> Transferred:
    """Correct `target` by the errors that the judge made on the sheet."""
    labels, truth = list(by_item(target).values()), _representative(sheet, tie=np.nan)
    tasks = coded([label.item.task for label in (*(p.judge for p in sheet.pairs), *labels)])
    known, judge = present(truth, sheet.calls), Verdicts.of(labels)
    labelled = truth[known], sheet.calls[known], tasks[: len(truth)][known]
    judge = replace(judge, tasks=tasks[len(truth) :])

    def score(name: str, verdicts: Verdicts) -> Score:
        rate = rogan_gladen(*labelled, *_decided(verdicts, sheet.unknown))
        figures = {key: getattr(rate, key) for key in ("labelled", "corrected", "judge_only")}
        found = Score(name=name, coverage=verdicts.coverage(), **figures)
        return _withheld(found, sheet.pairs, skewed)

    errors = rogan_gladen(*labelled, *_decided(judge, sheet.unknown))
    agents, left_out = largest([label.item.agent for label in labels], _MOST_TRANSFERRED)
    return Transferred(
        source=target.source,
        overall=score("", judge),
        agents=tuple(score(name, judge[rows]) for name, rows in agents if len(agents) > 1),
        left_out=left_out,
        sensitivity=errors.sensitivity,
        specificity=errors.specificity,
    )


def is_doubtful(pair: Pair) -> bool:
    """Whether any of an item's labels was asked for because the judge doubted it."""
    return any(label.sample == "doubtful" for label in pair.people)


def _withheld(score: _Score, asked: Sequence[Pair], skewed: bool) -> _Score:
    """A score without what rests on a random sample, if the labels `asked` for are not one."""
    if not skewed and (score.labelled or not asked or not all(map(is_doubtful, asked))):
        return score
    nothing = Estimate(undefined=_SKEWED if skewed else _DOUBTFUL)
    changes: dict[str, object] = {"corrected": nothing}
    if isinstance(score, SampledScore):
        needed = LabelsNeeded(width=score.labels_needed.width, undefined=nothing.undefined)
        changes |= {"people_only": nothing, "labels_needed": needed}
    return score.model_copy(update=changes)


def _representative(sheet: Sheet, tie: float) -> Floats:
    """People's verdicts without the labels that were chosen for the judge's doubt."""
    truth = np.nan_to_num(sheet.truth, nan=tie)
    for row, pair in enumerate(sheet.pairs):
        if is_doubtful(pair):
            rest = tuple(label for label in pair.people if label.sample != "doubtful")
            voted = Pair(pair.item, pair.judge, rest).truth if rest else np.nan
            truth[row] = tie if voted is None else voted
    return truth


def _sampled(
    name: str, people: Floats, judge: Verdicts, sheet: Sheet, width: float
) -> SampledScore:
    # PPI++ is unbiased whatever predicts, so an unknown with no `p_pass` can stand at a half.
    stated = np.nan_to_num(judge.calls("exclude"), nan=0.5)
    predicted, sound = (
        np.where(np.isnan(judge.p_pass), stated, judge.p_pass),
        judge.verdict != "error",
    )
    columns = people[sound], predicted[sound], judge.tasks[sound]
    rate = ppi(*columns)
    return SampledScore(
        name=name,
        coverage=judge.coverage(),
        labelled=rate.labelled,
        corrected=rate.corrected,
        judge_only=share(*_decided(judge, sheet.unknown)),
        people_only=rate.people_only,
        labels_needed=labels_needed(*columns, width),
    )


def _decided(judge: Verdicts, unknown: Unknown) -> tuple[Floats, Codes]:
    calls = judge.calls(unknown)
    return calls[present(calls)], judge.tasks[present(calls)]
