"""From examples to a reward model that knows how good it is."""

from collections.abc import Iterable, Iterator

import numpy as np

from judge.errors import InputError
from judge.reward.model import UNITS, Band, HeldOut, RewardModel, kind_of
from judge.text import counted
from judge_calibration.reward import fitting, validation
from judge_calibration.reward.examples import Example, Rows, traces_in

MAX_EXAMPLES = 50_000
ENOUGH_OF_EACH = 30
ENOUGH_TASKS = 10
_DIGITS = 6


def train_reward(examples: Iterable[Example], *, seed: int = 0, sure: float = 0.8) -> RewardModel:
    """Fit a model to labelled traces, preference pairs or both, and test it on held-out tasks.

    A trace's `task` says what is held out together. The model gives a verdict only where held-out
    predictions like it were right at least `sure` of the time.
    """
    examples = tuple(examples)
    if not 0.5 <= sure < 1 or seed < 0:
        raise InputError("sure must be at least 0.5 and below 1, and the seed not negative")
    if not 0 < len(examples) <= MAX_EXAMPLES:
        raise InputError(f"training takes 1 to {MAX_EXAMPLES:,} examples, not {len(examples):,}")
    reads, *others = {kind_of(trace) for example in examples for trace in traces_in(example)}
    if others:
        raise InputError("a model learns from visits or from conversations; train one on each")
    rows = Rows.of(examples)
    if rows.good.all() or not rows.good.any():
        label = "pass" if rows.good[0] else "fail"
        raise InputError(f"every trace is labelled {label}; a model needs both passes and fails")
    weights, penalty = fitting.finished(rows, np.ones(len(examples), bool), seed)
    rewards = fitting.held_out_rewards(rows, seed)
    held_out = () if rewards is None else tuple(validation.figures(rows, rewards, seed))
    band = Band() if rewards is None else validation.band(rows, rewards, sure)
    *slopes, intercept = weights.round(_DIGITS).tolist()
    tasks = {trace.task.strip() for example in examples for trace in traces_in(example)}
    return RewardModel(
        reads=reads,
        intercept=intercept,
        weights={name: slope for name, slope in zip(rows.names, slopes, strict=True) if slope},
        penalty=penalty,
        band=band,
        held_out=held_out,
        tasks=tuple(sorted(tasks - {""})),
        seed=seed,
        warnings=(*_of_data(rows, UNITS[reads]), *_of_figures(held_out), *_of_band(band, rows)),
    )


def _of_data(rows: Rows, unit: str) -> Iterator[str]:
    tasks, rarer = int(rows.groups.max()) + 1, min(rows.good.sum(), (~rows.good).sum())
    if tasks == 1:
        yield f"Nothing could be held out, since all the traces belong to one {unit}, or name none."
    if tasks < ENOUGH_TASKS or rarer < ENOUGH_OF_EACH:
        few = counted(int(rarer), "pair") if rows.is_pair.all() else f"{rarer} of the rarer label"
        yield (
            f"There is too little data: {counted(tasks, unit)} and {few}, "
            f"where {ENOUGH_TASKS} and {ENOUGH_OF_EACH} are the least to rely on."
        )


def _of_figures(held_out: Iterable[HeldOut]) -> Iterator[str]:
    for found in held_out:
        baseline = "always giving the commoner label" if found.of == "labels" else "a coin"
        if (found.gain.low or 0) <= 0:
            verb = "does not beat" if (found.gain.value or 0) <= 0 else "is not shown to beat"
            gain = found.gain.text("points")
            yield f"On held-out {found.of} it {verb} {baseline}: accuracy differs by {gain}."


def _of_band(band: Band, rows: Rows) -> Iterator[str]:
    ends = {"pass": band.pass_from, "fail": band.fail_to}
    if never := [verdict for verdict, end in ends.items() if end is None]:
        yield f"It never says {' or '.join(never)}: no such prediction was right often enough."
    if rows.is_pair.all() and len(never) < len(ends):
        yield "It saw only pairs: its pass means like the chosen, and its fail like the rejected."
