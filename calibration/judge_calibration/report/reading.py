"""The findings in plain words. Each claim is made only where its whole interval supports it."""

from collections.abc import Iterator

from judge.estimate import Estimate
from judge.text import counted
from judge_calibration.report.comparison import Comparison
from judge_calibration.report.corrected import Corrected
from judge_calibration.report.document import Calibration
from judge_calibration.report.people import Truth
from judge_calibration.statistics.panel import OneMore
from judge_calibration.statistics.planning import LabelsNeeded

TRANSFER_ASSUMES = (
    "This assumes that the judge passes met and unmet requirements there as often as it did on "
    "the labelled items."
)
# A random sample that should hold this many of an agent's items is empty one time in 20,000.
_EXPECTED_LABELS = 10
_SMALL_BIAS = 0.05
_SKEWED = "These labels cannot tell whether its score is biased: too many of them cannot be used."


def reading(found: Calibration, skewed: bool) -> Iterator[str]:
    """Sentences that answer whether to trust the judge."""
    if not found.n:
        yield "Agreement is undefined: no item has a verdict from both people and the judge."
    else:
        yield _skill(found)
        yield _SKEWED if skewed else _bias(found)
    if found.coverage.decided < found.coverage.items:
        yield _coverage(found)
    if found.ties:
        yield f"People tied on {counted(found.ties, 'item')}: agreement leaves ties out."
    if found.panel and found.panel.one_more_person.n:
        yield _one_more(found.panel.one_more_person)
    if found.against:
        yield _rival(found.against)
    if found.corrected and found.corrected.overall.corrected.low is not None:
        yield _corrected(found.corrected)
    if found.transferred and (rate := found.transferred.overall.corrected).low is not None:
        yield (
            f"People would pass {rate.text('percent')} of the other work: this assumes that the "
            "judge errs there as it does here."
        )


def warnings(found: Calibration, doubtful: int, asked: Truth) -> Iterator[str]:
    """What would mislead a reader who saw only the figures."""
    if doubtful:
        yield (
            f"People labelled {counted(doubtful, 'item')} because the judge was in doubt. "
            "Agreement on them is not representative, and those labels enter no corrected score."
        )
    for odd in found.oddities:
        if odd.kind == "unknown prerequisite":
            yield (
                f"{counted(odd.count, 'unknown prerequisite')}, as in {odd.examples[0]}. Figures "
                "with prerequisites leave out the items that need them."
            )
    if asked != found.truth:
        why = found.panel.dawid_skene.pass_rate.undefined if found.panel else "one label an item"
        yield f"Dawid-Skene is undefined ({why}), so the majority stands for people."
    if found.corrected and (missed := _unsampled(found.corrected)):
        yield (
            f"No label is on the work of {missed[0] or 'the unnamed agent'}"
            + (f" or {counted(len(missed) - 1, 'other agent')}" if missed[1:] else "")
            + ", so the sample does not look random, and the overall corrected rate may be wrong."
        )


def forecast(needed: LabelsNeeded) -> str:
    """How many more labels the wanted width takes."""
    width = f"An interval {needed.width * 100:.3g} points wide"
    if needed.more is None and needed.narrowest is not None:
        return (
            f"{width} needs more tasks: with every item labelled it would still be about "
            f"{needed.narrowest * 100:.3g} wide."
        )
    if needed.more is None:
        return f"The labels needed are undefined: {needed.undefined}."
    if not needed.more:
        return f"{width} needs no more labels."
    return f"{width} needs about {counted(needed.more, 'more random label')}."


def _by_sign(estimate: Estimate, above: str, below: str, neither: str) -> str:
    if estimate.low is not None and estimate.low > 0:
        return above
    return below if estimate.high is not None and estimate.high < 0 else neither


def _skill(found: Calibration) -> str:
    always = f'always saying "{"pass" if (found.people_pass_rate.value or 0) >= 0.5 else "fail"}"'
    claim = _by_sign(
        found.gain_over_majority,
        f"The judge beats {always}",
        f"The judge does worse than {always}",
        f"These labels do not show that the judge beats {always}",
    )
    kappa = "undefined" if found.kappa.value is None else f"{found.kappa.value:z.2f}"
    return (
        f"{claim}: it agrees with people on {found.alignment.value:.1%} of "
        f"{counted(found.n, 'item')}, against {found.always_majority.value:.1%}. Kappa is {kappa}."
    )


def _bias(found: Calibration) -> str:
    if found.shift.low is None:
        return f"Whether its score is biased is undefined: {found.shift.undefined}."
    is_narrow = max(-found.shift.low, found.shift.high or 0) <= _SMALL_BIAS
    claim = _by_sign(
        found.shift,
        "Its score is biased upwards",
        "Its score is biased downwards",
        f"Any bias in its score is within {_SMALL_BIAS * 100:g} points"
        if is_narrow
        else "These labels cannot tell whether its score is biased",
    )
    return f"{claim}: its pass rate differs from people's by {found.shift.text('points')}."


def _coverage(found: Calibration) -> str:
    seen = found.coverage
    used = found.n - seen.decided
    fate = {"guess": "decided by p_pass", "fail": "counted as failed"}.get(found.unknown)
    parts = [(used, f"unknown {fate}"), (seen.unknown - used, "unknown left out")]
    rest = ", ".join(
        f"{n:,} {what}" for n, what in [*parts, (seen.error, "in error left out")] if n
    )
    return f"It decided {seen.rate.value:.1%} of {counted(seen.items, 'item')}: {rest}."


def _one_more(test: OneMore) -> str:
    claim = {
        "as well": f"It does as well as one more person, to within {test.margin * 100:g} points",
        "worse": "It does worse than one more person would",
        "cannot tell": "These labels cannot tell whether it does as well as one more person",
    }[test.conclusion]
    return (
        f"{claim}: on {counted(test.n, 'item')} it agrees with a person {test.judge.value:.1%} "
        f"of the time, and people with each other {test.person.value:.1%}. A constant verdict "
        f"would get {test.always_majority.value:.1%}."
    )


def _rival(rival: Comparison) -> str:
    gap = rival.difference.kappa
    if gap.low is None:
        return f"Which of the two judges is better is undefined: {gap.undefined}."
    claim = _by_sign(
        gap,
        "It agrees with people better than the second judge",
        "It agrees with people less than the second judge",
        "These labels do not tell it from the second judge",
    )
    return f"{claim}: kappa differs by {gap.text()}."


def _corrected(scores: Corrected) -> str:
    score = scores.overall
    items = counted(score.coverage.items - score.coverage.error, "judged item")
    sample = "assumed to be random" if scores.assumed_random else "drawn at random"
    return (
        f"People would pass {score.corrected.text('percent')} of the {items}: this rests on "
        f"{counted(score.labelled, 'label')}, {sample}. {forecast(score.labels_needed)}"
    )


def _unsampled(scores: Corrected) -> list[str]:
    rate = scores.overall.labelled / scores.overall.coverage.items
    return [
        agent.name
        for agent in scores.agents
        if not agent.labelled
        and rate * (agent.coverage.items - agent.coverage.error) >= _EXPECTED_LABELS
    ]
