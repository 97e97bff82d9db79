"""Whether the models' shares fit the recorded probabilities.

A draw of probability p stands for 1/p draws, so each model's draws should stand for all that were
made while it was on offer. That holds however the probabilities changed.
"""

import numpy as np
from scipy.special import betainc

from judge.arena.observations import Observations
from judge.arena.ranking.eras import Eras
from judge.arena.ranking.sample import drawn, keeps_model, shuffled_by, subset
from judge.interval import Floats
from judge.text import counted

# The check runs on every look at a growing log, so a false alarm must be rare.
_ALARM = 0.001


def share_warnings(seen: Observations) -> list[str]:
    """A warning for each model that was given out more or less often than its probabilities say."""
    seen = subset(seen, drawn(seen))
    return misfits(seen, find_eras(seen, randomized=True)) if len(seen.model) else []


def find_eras(seen: Observations, randomized: bool) -> Eras:
    """By the times; without any, by the order of the rows, if just that makes the shares fit."""
    if seen.time is not None and not np.isnan(seen.time).all():
        return Eras.of(seen, seen.time, randomized)
    always = Eras(np.arange(len(seen.model), dtype=float), {})
    if not randomized or not misfits(seen, always):
        return always
    by_row = Eras.of(seen, always.moment, randomized)
    return always if misfits(seen, by_row) else by_row


def misfits(seen: Observations, eras: Eras) -> list[str]:
    """`share_warnings` for conversations that were all drawn."""
    noun, draws = "conversation", np.ones(len(seen.model), bool)
    if keeps_model(seen.model, seen.user, seen.propensity):
        order = shuffled_by(seen.user)
        noun, draws[order[1:]] = "user", np.diff(seen.user[order]) != 0
    models, warnings = np.unique(seen.model[draws]).tolist(), []
    for model in models:
        rows = draws & eras.offered(model)
        own, total = seen.propensity[rows & (seen.model == model)], int(rows.sum())
        inverse = 1 / np.maximum(own, 1e-12)
        if own.size and _p_value(inverse, total) < _ALARM / len(models):
            warnings.append(
                f"the share of {seen.models[model]} does not fit its recorded probabilities: it "
                f"has {len(own) / total:.1%} of {counted(total, noun)}, where they imply "
                f"{len(own) / inverse.sum():.1%}. Conversations may be lost, the probabilities "
                "wrong, or the model on offer for only some; the ranking may be biased"
            )
    return warnings


def _p_value(inverse: Floats, total: int) -> float:
    """The binomial test, at the one probability that would give these weights' sum its spread."""
    # What is missing is most likely the rarest draws, and their spread is missing with them.
    missing = max(total - inverse.sum(), 0)
    chance = (inverse.sum() + missing) / (inverse @ inverse + missing * inverse.max())
    hits = min(inverse.sum() * chance, total)
    at_least = betainc(hits, total - hits + 1, chance)
    at_most = betainc(total - hits, hits + 1, 1 - chance) if hits < total else 1
    return float(2 * min(at_least, at_most))
