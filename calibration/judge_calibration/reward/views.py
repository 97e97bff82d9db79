"""A reward model and its scores, for people to read."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from judge.figures import Cell, cell, undefined
from judge.record import Record
from judge.reward.features import HASHED
from judge.reward.model import Band, HeldOut, RewardModel, Scored
from judge.text import counted
from judge_calibration.experiments.sheet import Entry, Sheet

_HEADINGS = ("Held out", "n", "Accuracy, %", "Baseline, %", "Gain, points", "AUC", "Kappa")
_HEAVIEST = 8
_FIGURES = (
    "Under each figure is its 95% interval, by {0}. No {0} is scored by anything fitted to it. "
    "The baseline always gives the commoner label, and tosses a coin for a pair."
)


class ScoredTrace(Scored):
    """A stored trace's score."""

    source: str
    trace: str
    task: str
    conversation: str | None = None
    step: int | None = None
    """These two place an agent's turn."""


class Scores(Record):
    """What `judge reward score --json` prints."""

    format: int = 1
    traces: tuple[ScoredTrace, ...]


def training_sheet(model: RewardModel, saved: Path) -> Sheet:
    """The held-out figures, the band and the heaviest weights."""
    named = [(name, w) for name, w in model.weights.items() if not name.startswith(HASHED)]
    heaviest = sorted(named, key=lambda both: -abs(both[1]))[:_HEAVIEST]
    key = [_FIGURES.format(model.unit)] if model.held_out else []
    if model.reads == "conversations":
        key.append(f"Use it with `judge reward score {saved} LOGS`.")
    elif model.band.pass_from is not None or model.band.fail_to is not None:
        key.append(f"Use it with `judge run --execute --module check=reward:{saved}`.")
    return Sheet(
        title="Reward model",
        lead=f"Trained on {counted(len(model.tasks), model.unit)}. {_in_words(model.band)}",
        tables=[(_HEADINGS, [_row(found) for found in model.held_out])],
        listings=[("Heaviest weights", [Entry(f"{w:+.2f} {name}", ()) for name, w in heaviest])],
        notes=undefined(e for f in model.held_out for e in (f.accuracy, f.auc, f.kappa)),
        key=key,
        plots=(),
    )


def score_sheet(scored: Sequence[ScoredTrace]) -> Sheet:
    """A table for each run or file, with a row for each trace."""
    tables = [
        ((source, "Reward", "p_pass", "Verdict"), [_scored_row(one) for one in own])
        for source, own in groupby(scored, lambda one: one.source)
    ]
    key = ["Under each trace is what weighed most."]
    return Sheet("Rewards", f"Scored {counted(len(scored), 'trace')}.", tables, (), key, ())


def _scored_row(one: ScoredTrace) -> tuple[Cell, ...]:
    figures = f"{one.reward:+.2f}", f"{one.p_pass:.2f}", one.verdict
    return Cell(one.trace, "; ".join(_why(one))), *map(Cell, figures)


def _why(scored: Scored) -> Sequence[str]:
    return scored.signs if scored.not_found is None else ["the control was never found"]


def _row(found: HeldOut) -> tuple[Cell, ...]:
    return (
        *(Cell(found.of), Cell(f"{found.n:,}"), cell(found.accuracy, "percent")),
        cell(found.always_majority, "percent") if found.of == "labels" else Cell("50.0"),
        *(cell(found.gain, "points"), cell(found.auc), cell(found.kappa)),
    )


def _in_words(band: Band) -> str:
    ends = {"fail up to": band.fail_to, "pass from": band.pass_from}
    if not (said := [f"{words} {end:.2f}" for words, end in ends.items() if end is not None]):
        return "It can rank traces, but gives no verdict."
    return (
        f"It says {' and '.join(said)}. That decides {band.coverage.text('percent')} of held-out "
        f"traces, {band.accuracy.text('percent')} of them rightly; these also set the band, so "
        "expect a little less."
    )
