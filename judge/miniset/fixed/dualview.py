"""DualViewEval: tasks, gamma and the penalty, trained together on the prediction error.

The formulas are ours, and are set out in docs/minisets/methods.md.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from judge.miniset.fixed.known import Known
from judge.miniset.fixed.ridge import INTERCEPT, mixed, views
from judge.miniset.matrix import Floats, Indices

_STEPS = 80
_GATE_RATE = 0.05
_SETTING_RATE = 0.25
_JITTER = 0.03
# These two bound the work of a step, whatever the size of the benchmark.
_BATCH = 128
_POOL = 300


class Slopes(NamedTuple):
    """The logarithm of the leave-one-out mean squared error, and its derivatives."""

    loss: float
    gates: Floats
    gamma: float
    penalty: float


class Trained(NamedTuple):
    """What training settles."""

    chosen: Indices
    penalty: float
    gamma: float


@dataclass(frozen=True)
class Views:
    """Some agents' outcomes and process measures on the tasks that may be chosen."""

    outcomes: Floats
    process: Floats
    scores: Floats

    def batch(self, rng: np.random.Generator) -> "Views":
        if len(self.scores) <= _BATCH:
            return self
        rows = rng.permutation(len(self.scores))[:_BATCH]
        return Views(self.outcomes[rows], self.process[rows], self.scores[rows])

    def slopes(self, gates: Floats, gamma: float, penalty: float) -> Slopes:
        """Gates are 0 or 1 in training, but the loss is smooth in them."""
        count, on = len(self.scores), np.flatnonzero(gates)
        roots = np.sqrt(gates[on])
        kernel = mixed(self.outcomes[:, on] * roots, self.process[:, on] * roots[:, None], gamma)
        inverse = np.linalg.inv(kernel + INTERCEPT + penalty * np.eye(count))
        duals, own = inverse @ self.scores, inverse.diagonal()
        errors = duals / own
        squares = errors @ errors + 1e-12
        pull = (inverse * (errors**2 / own)) @ inverse - np.outer(inverse @ (errors / own), duals)
        by_kernel = 2 * pull / squares
        by_outcomes = (by_kernel @ self.outcomes * self.outcomes).sum(axis=0)
        by_process = np.einsum("atm,atm->t", np.tensordot(by_kernel, self.process, 1), self.process)
        return Slopes(
            loss=np.log(squares / count),
            gates=(1 - gamma) * by_outcomes + gamma * by_process,
            gamma=gates @ (by_process - by_outcomes),
            penalty=by_kernel.trace(),
        )


def train(known: Known, size: int, seed: int, gamma: float | None = None) -> Trained:
    """Learns gamma unless it is given. With no process measures it is 0."""
    gamma = gamma if known.view.measures else 0
    pool, merits = _promising(known, size, gamma)
    outcomes, process = views(known, pool)
    seen = Views(
        outcomes, process[..., : 0 if gamma == 0 else None], known.scores - known.scores.mean()
    )
    prices, rng = known.prices[pool] / known.ran[pool], np.random.default_rng(seed)
    # Tasks with the same results get the same gradient, and would enter and leave together.
    merits += rng.normal(0, _JITTER, len(pool))
    # The tasks' merits, then the log-odds of gamma, then the logarithm of the penalty.
    learned = np.array([*merits, -1, 1])
    rates = np.array([*[_GATE_RATE] * len(pool), _SETTING_RATE, _SETTING_RATE])
    drift, energy = np.zeros((2, len(learned)))
    for step in range(1, _STEPS + 1):
        gradient = _gradient(seen.batch(rng), learned, size, gamma, prices)
        drift += 0.2 * (gradient - drift)
        energy += max(0.1, 1 / step) * (gradient**2 - energy)
        # The gates share one scale, so that a task that matters more moves further.
        energy[:-2] = energy[:-2].mean()
        learned -= rates * (1 - step / _STEPS) * drift / (np.sqrt(energy) + 1e-9)
        learned[-1] = np.clip(learned[-1], -5, 6)
    return Trained(pool[_top(learned[:-2], size)], *_settings(learned, gamma))


def _gradient(
    seen: Views, learned: Floats, size: int, fixed: float | None, prices: Floats
) -> Floats:
    merits, (penalty, gamma) = learned[:-2], _settings(learned, fixed)
    gates, top = np.zeros(len(merits)), _top(merits, size)
    gates[top] = 1
    slopes = seen.slopes(gates, gamma, penalty)
    by_gates = slopes.gates + prices / (gates @ prices)
    # Straight through: the hard gate is given the slope of a soft one, which keeps its sum.
    soft = expit(merits - merits[top].min())
    soft *= 1 - soft
    by_merits = soft * (by_gates - soft @ by_gates / soft.sum())
    return np.array([*by_merits, slopes.gamma * gamma * (1 - gamma), slopes.penalty * penalty])


def _settings(learned: Floats, gamma: float | None) -> tuple[float, float]:
    return float(np.exp(learned[-1])), float(expit(learned[-2]) if gamma is None else gamma)


def _top(merits: Floats, size: int) -> Indices:
    return np.argsort(-merits, kind="stable")[:size]


def _promising(known: Known, size: int, gamma: float | None) -> tuple[Indices, Floats]:
    """The tasks that go best with the score on their own, and a first merit for each."""
    outcomes, process = views(known, np.arange(len(known.prices)))
    scores, share = known.scores - known.scores.mean(), 0.5 if gamma is None else gamma
    by_outcomes = (scores @ outcomes) ** 2 / ((outcomes**2).sum(axis=0) + 1)
    by_process = np.tensordot(scores, process, 1) ** 2 / ((process**2).sum(axis=0) + 1)
    worth = (1 - share) * by_outcomes + share * by_process.max(axis=1, initial=0)
    worth = np.sqrt(worth * known.ran / known.prices)
    pool = _top(worth, max(_POOL, size + size // 4))
    return pool, (worth[pool] - worth.mean()) / (worth.std() + 1e-12)
