"""Estimating a full score from any tasks, and picking the next."""

import subprocess
import sys

import numpy as np
import pytest
from pydantic import ValidationError

from benchmarks.minisets.adaptive import replayed
from judge.errors import InputError
from judge.miniset.adaptive import Curves, estimate, fit_curves, pick
from judge.miniset.matrix import Matrix

TASKS = 80


def results(abilities, seed=0, trials=1, tasks=TASKS):
    """The same tasks whatever the seed."""
    slopes = np.random.default_rng(1).lognormal(0.3, 0.4, tasks)
    chances = 1 / (1 + np.exp(-slopes * (np.c_[abilities] - np.linspace(-2.5, 2.5, tasks))))
    return np.random.default_rng(seed).binomial(trials, chances) / trials


def agents(count, seed, **more):
    return results(np.random.default_rng([seed, 1]).normal(size=count), seed, **more)


def fitted(outcomes, **more):
    down, across = (tuple(f"n{at}" for at in range(count)) for count in outcomes.shape)
    return fit_curves(Matrix(down, across, outcomes), **more)


def blank(tasks=TASKS):
    return np.full(tasks, np.nan)


def played(curves, row, size):
    seen = blank(len(row))
    for _ in range(size):
        tasks = pick(curves, seen)
        seen[tasks] = row[tasks]
    return seen


def covered(estimates, outcomes):
    true = outcomes.mean(axis=1)
    return np.mean((estimates[1] <= true) & (true <= estimates[2]))


@pytest.fixture(scope="module")
def curves():
    return fitted(agents(60, 2))


def test_no_results_give_the_prior_and_all_give_the_exact_score(curves):
    scores, prior = agents(60, 2).mean(axis=1), estimate(curves, blank())
    assert prior.value == pytest.approx(scores.mean(), abs=0.04)
    assert prior.low < np.quantile(scores, 0.05) < np.quantile(scores, 0.95) < prior.high
    (row,) = agents(1, 3, trials=3)
    whole = estimate(curves, row)
    assert whole.low == whole.value == whole.high == pytest.approx(row.mean())
    assert not len(pick(curves, row, 5))


def test_any_results_keep_the_interval_possible_and_no_task_comes_twice(curves):
    random = np.random.default_rng(4)
    for _ in range(60):
        row = random.random(TASKS).round(random.integers(2))
        row[random.random(TASKS) < random.random()] = np.nan
        score, count = estimate(curves, row), random.integers(1, 100)
        least, most = (np.nan_to_num(row, nan=rest).mean() for rest in (0, 1))
        assert least <= score.low <= score.value <= score.high <= most + 1e-12
        tasks = pick(curves, row, count, random.random(TASKS).round(1))
        assert len(set(tasks)) == len(tasks) == min(count, np.isnan(row).sum())
        assert np.isnan(row[tasks]).all()


def test_picked_tasks_beat_random_ones_and_intervals_cover_both(curves):
    new = agents(150, 5)
    picked = replayed(curves, new)
    drawn = replayed(curves, new, np.random.default_rng(0).random(new.shape))
    errors = [abs(path[0, 10] - new.mean(axis=1)).mean() for path in (picked, drawn)]
    assert errors[0] < 0.85 * errors[1]
    for size in (5, 10, 20, 50):
        assert min(covered(picked[:, size], new), covered(drawn[:, size], new)) >= 0.9
    stops = (picked[2] - picked[1] <= 0.2).argmax(axis=0)
    assert stops.min() > 0
    assert covered(picked[:, stops, np.arange(len(new))], new) >= 0.9
    alone = estimate(curves, played(curves, new[0], 20))
    assert [alone.value, alone.low, alone.high] == pytest.approx(picked[:, 20, 0])


def test_a_pass_leads_to_a_harder_task_than_a_failure(curves):
    rows = np.tile(blank(), (2, 1))
    rows[:, pick(curves, blank(), 3)] = [[0], [1]]
    assert pick(curves, rows[0])[0] < pick(curves, rows[1])[0]


def test_a_batch_spreads_over_more_levels_than_the_best_tasks_taken_singly(curves):
    costs, singly = np.ones(TASKS), []
    for _ in range(12):
        singly.extend(pick(curves, blank(), 1, costs))
        costs[singly] = 1e9
    batch = pick(curves, blank(), 12)
    assert batch[0] == singly[0]
    assert np.std(batch) > np.std(singly)


def test_a_dear_task_gives_way_to_a_cheap_one(curves):
    costs, (best,) = np.ones(TASKS), pick(curves, blank())
    assert pick(curves, blank(), 1, 7 * costs)[0] == best
    costs[best] = 10
    assert best not in pick(curves, blank(), 10, costs)


def test_copies_of_a_task_are_asked_last_and_counted_once(curves):
    copied = fitted(np.repeat(agents(120, 6, tasks=20), 3, axis=1))
    assert len({task // 3 for task in pick(copied, blank(60), 10)}) == 10
    once, thrice = blank(60), blank(60)
    once[30], thrice[30:33] = 1, 1
    assert estimate(copied, once).value == pytest.approx(estimate(copied, thrice).value)
    assert not curves.twins


@pytest.mark.parametrize("ability", [-5, 5])
def test_an_agent_beyond_all_known_ones_is_followed_there(ability):
    known, (row,) = results(np.linspace(-0.7, 0.7, 30)), results([ability], 7)
    curves = fitted(known)
    score = estimate(curves, played(curves, row, 20))
    assert abs(known.mean(axis=1) - row.mean()).min() > 0.25
    assert score.low <= row.mean() <= score.high
    assert score.value == pytest.approx(row.mean(), abs=0.07)


def test_missing_cells_are_not_failures():
    known, new = agents(60, 8), agents(60, 9)
    known[np.random.default_rng(0).random(known.shape) < 0.5] = np.nan
    known[2:, :6], known[:, 6], known[0] = np.nan, np.nan, np.nan
    path = replayed(fitted(known), new)[:, 20]
    assert abs((path[0] - new.mean(axis=1)).mean()) < 0.03
    assert covered(path, new) >= 0.9


def test_constant_tasks_are_not_asked():
    known = agents(40, 10)
    known[:, 30:40], known[:, 40:50], known[:, 50:55] = 0, 1, 0.5
    seen = played(fitted(known), known[0], 15)
    assert np.isnan(seen[30:55]).all()


def test_means_of_trials_narrow_the_interval_but_a_single_trial_does_not():
    curves, widths = fitted(agents(50, 11, trials=8)), {}
    for trials in (1, 8):
        new = agents(80, 12, trials=trials)
        path = replayed(curves, new)[:, 20]
        assert covered(path, new) >= 0.9
        widths[trials] = np.mean(path[2] - path[1])
    assert widths[8] < 0.7 * widths[1]


def test_five_agents_give_intervals_that_cover():
    new = agents(40, 13)
    paths = [replayed(fitted(agents(5, seed)), new)[:, 20] for seed in range(20, 24)]
    assert np.mean([covered(path, new) for path in paths]) >= 0.9
    assert np.mean([abs(path[0] - new.mean(axis=1)) for path in paths]) < 0.07


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(1, 1), (2, 9), (3, 2), (6, 1), (7, 30)])
@pytest.mark.parametrize("outcome", [0, 0.4, 1])
def test_the_poorest_matrices_still_give_an_answer(shape, outcome):
    curves = fitted(np.full(shape, outcome, float))
    score = estimate(curves, blank(shape[1]))
    assert score.low <= outcome <= score.high
    assert sorted(pick(curves, blank(shape[1]), 99)) == list(range(shape[1]))


def test_a_fit_repeats_itself_and_survives_saving(curves):
    row = played(curves, agents(1, 14)[0], 8)
    loaded = Curves.model_validate_json(curves.model_dump_json())
    assert loaded == curves == fitted(agents(60, 2))
    assert estimate(loaded, row) == estimate(curves, row)
    bare = estimate(fitted(agents(60, 2), intervals=False), row)
    assert (bare.value, bare.low) == (estimate(curves, row).value, None)


@pytest.mark.parametrize(
    "change",
    [{"odds": "AAAA"}, {"noise": "é"}, {"tasks": ["a"]}, {"span": [1, 1]}, {"twins": [[999, 0]]}],
)
def test_a_damaged_record_is_refused(curves, change):
    with pytest.raises(ValidationError):
        Curves.model_validate(curves.model_dump() | change)


def test_results_that_cannot_be_are_refused(curves):
    for row in (blank(3), np.full(TASKS, 2.0)):
        with pytest.raises(InputError, match="each of the 80 tasks"):
            estimate(curves, row)
    with pytest.raises(InputError, match="no results"):
        fitted(np.full((4, 4), np.nan))


def test_a_pick_needs_no_scipy(curves):
    program = (
        "import sys, numpy; from judge.miniset.adaptive import *;"
        "curves, row = Curves.model_validate_json(input()), numpy.full(80, numpy.nan);"
        "pick(curves, row), estimate(curves, row); sys.exit('scipy' in sys.modules)"
    )
    subprocess.run(
        [sys.executable, "-c", program], input=curves.model_dump_json(), text=True, check=True
    )
