"""Choosing exactly K tasks, and predicting from them."""

from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

from benchmarks.minisets.process import planted
from judge.errors import InputError
from judge.miniset.fixed import METHODS, FixedSet, choose, full_scores, predict, search
from judge.miniset.fixed.dualview import Views
from judge.miniset.fixed.known import Known
from judge.miniset.fixed.validation import reach
from judge.miniset.reading import load_matrix
from judge.miniset.splits import random_split


def world(seed=0, known=40, new=100, tasks=60, signal=None):
    whole = planted(seed, signal or 0, known + new, tasks)
    if signal is None:
        whole = replace(whole, measures=(), process=None)
    return whole.of(np.arange(known)), whole.of(np.arange(known, known + new))


def estimates(fixed, matrix):
    return np.array([(e.value, e.low, e.high) for e in predict(fixed, matrix)], float).T


def error(fixed, matrix):
    return abs(estimates(fixed, matrix)[0] - full_scores(matrix)).mean()


def covered(fixed, matrix):
    (_, low, high), true = estimates(fixed, matrix), full_scores(matrix)
    return ((low <= true) & (true <= high)).mean()


def with_gaps(matrix, share, seed=0):
    lost = np.random.default_rng(seed).random(matrix.outcomes.shape) < share
    return replace(matrix, outcomes=np.where(lost, np.nan, matrix.outcomes))


def left_out_errors(kernel, scores):
    """By refitting without each agent in turn."""
    for agent in range(len(scores)):
        rest = np.delete(np.arange(len(scores)), agent)
        duals = np.linalg.solve(kernel[np.ix_(rest, rest)], scores[rest])
        yield scores[agent] - kernel[agent, rest] @ duals


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [1, 7])
def test_every_method_gives_k_tasks_and_stays_in_the_range_that_results_allow(method, size):
    known, new = world(known=6, tasks=12, signal=1)
    known = with_gaps(known, 0.15)
    known.outcomes[:, :2] = [0, 1]
    fixed = choose(known, size, method)
    value, low, high = estimates(fixed, new)
    earned = new.on(fixed.tasks).outcomes.sum(axis=1)
    assert len(fixed.tasks) == len(set(fixed.tasks) & set(known.tasks)) == size
    assert (np.diff([earned / 12, low, value, high, (earned + 12 - size) / 12], axis=0) >= 0).all()
    assert FixedSet.model_validate_json(fixed.model_dump_json()) == fixed


@pytest.mark.parametrize("method", METHODS)
def test_all_the_tasks_give_the_exact_score(method):
    known, new = world(known=5, tasks=9)
    assert np.allclose(estimates(choose(known, 9, method), new), new.outcomes.mean(axis=1))


@pytest.mark.parametrize("method", ["auto", "dualview", "stratified"])
def test_a_seed_settles_the_set_and_names_settle_nothing(method):
    known, _ = world(known=8, tasks=20)
    renamed = replace(known, agents=known.agents[::-1], tasks=known.tasks[::-1])
    first, second = (choose(one, 4, method, 3, intervals=False) for one in (known, renamed))
    assert first.by_outcomes == second.by_outcomes


def test_tasks_are_found_by_name():
    known, new = world()
    fixed = choose(known, 8)
    assert predict(fixed, new.on(fixed.tasks[::-1])) == predict(fixed, new)


def test_the_default_beats_greedy_ridge_which_beats_the_mean_of_random_tasks():
    errors = [
        [error(choose(known, 10, m, intervals=False), new) for m in ("auto", "greedy", "random")]
        for known, new in (world(seed, tasks=100) for seed in range(4))
    ]
    assert (np.diff(np.mean(errors, axis=0)) > 0.004).all()


@pytest.mark.parametrize(("agents", "worlds", "widest"), [(5, 20, 0.75), (60, 5, 0.35)])
@pytest.mark.parametrize("method", ["auto", "greedy"])
def test_intervals_cover_new_agents(method, agents, worlds, widest):
    fits = [(choose(k, 12, method), new) for k, new in (world(s, agents) for s in range(worlds))]
    assert 0.9 <= np.mean([covered(*fit) for fit in fits]) <= 0.99
    assert np.mean([np.diff(estimates(*fit)[1:], axis=0) for fit in fits]) < widest


@pytest.mark.parametrize("count", [3, 10, 19, 25, 200])
def test_the_bound_holds_nineteen_new_misses_in_twenty(count):
    misses = abs(np.random.default_rng(0).normal(size=(1_500, count + 20)))
    assert 0.94 < np.mean([row[count:] <= reach(row[:count]) for row in misses]) < 0.99


def test_two_agents_give_a_value_and_no_interval():
    known, new = world(known=2, new=1)
    (score,) = predict(choose(known, 5), new)
    assert (score.value is not None, score.low) == (True, None)
    assert "not tested" in score.undefined


def test_a_clean_sheet_is_not_capped_at_the_best_known_score():
    known, new = world(known=60, new=1)
    weak = known.of(np.flatnonzero(full_scores(known) < 0.7))
    (score,) = predict(choose(weak, 10), replace(new, outcomes=np.ones((1, 60))))
    assert score.value > 0.6
    assert score.high == 1


def test_the_full_score_allows_for_which_tasks_were_not_run():
    known, _ = world(tasks=200)
    outcomes, true = known.outcomes.copy(), full_scores(known)
    outcomes[:10, np.argsort(outcomes.mean(axis=0))[:80]] = np.nan
    found = full_scores(replace(known, outcomes=outcomes))
    assert (np.nanmean(outcomes, axis=1) - true)[:10].mean() > 0.1
    assert abs(found - true)[:10].mean() < 0.035
    assert (found[10:] == true[10:]).all()


@pytest.mark.parametrize("method", ["auto", "greedy", "dualview", "random"])
def test_a_missing_result_is_not_a_failure(method):
    known, new = world(known=20)
    fixed = choose(with_gaps(known, 0.2), 16, method)
    whole, partial = estimates(fixed, new), estimates(fixed, with_gaps(new, 0.3, 1))
    assert abs((partial[0] - whole[0]).mean()) < 0.02
    assert (partial[2] - partial[1]).mean() > (whole[2] - whole[1]).mean()
    assert "no result" in predict(fixed, with_gaps(new, 1))[0].undefined


@pytest.mark.parametrize("method", ["irt", "irt-smooth", "greedy", "dualview"])
def test_tasks_that_few_agents_ran_are_passed_over(method):
    known, _ = world()
    known.outcomes[3:, :30] = np.nan
    assert min(choose(known, 8, method, intervals=False).tasks) >= known.tasks[30]


def test_partial_credit_says_more_than_passes_and_failures():
    rng, (known, new) = np.random.default_rng(0), world()
    chances = rng.uniform(0.1, 0.9, (140, 1)) + rng.uniform(-0.1, 0.1, 60)
    errors = []
    for trials in (1, 16):
        outcomes = rng.binomial(trials, chances) / trials
        fixed = choose(replace(known, outcomes=outcomes[:40]), 8, "irt", intervals=False)
        errors.append(error(fixed, replace(new, outcomes=outcomes[40:])))
    assert errors[1] < errors[0] / 2


@pytest.mark.parametrize("method", ["irt", "greedy", "dualview"])
def test_weighing_cost_gives_a_cheaper_set(method):
    known, new = world()
    prices = np.random.default_rng(0).lognormal(0, 1, 60)
    known = replace(known, costs=np.tile(prices, (40, 1)))
    plain, thrifty = (choose(known, 10, method, cost_weight=w, intervals=False) for w in (0, 1))
    assert known.on(thrifty.tasks).costs.sum() < 0.6 * known.on(plain.tasks).costs.sum()
    assert error(thrifty, new) < 1.6 * error(plain, new)


def test_dualview_s_loss_is_the_error_of_refitting_and_its_gradients_are_exact():
    rng = np.random.default_rng(0)
    seen = Views(rng.normal(size=(9, 5)), rng.normal(size=(9, 5, 3)), rng.normal(size=9))
    point = np.array([1, 0, 1, 0.4, 0, 0.3, 2])
    found = seen.slopes(point[:5], *point[5:])
    by_outcomes = np.einsum("at,bt,t->ab", seen.outcomes, seen.outcomes, point[:5])
    by_process = np.einsum("atm,btm,t->ab", seen.process, seen.process, point[:5])
    kernel = 0.7 * by_outcomes + 0.3 * by_process + 100 + 2 * np.eye(9)
    squares = np.square(list(left_out_errors(kernel, seen.scores)))
    assert found.loss == pytest.approx(np.log(squares.mean()))
    moved = [seen.slopes(near[:5], *near[5:]).loss for near in point + 1e-6 * np.eye(7)]
    assert (np.array(moved) - found.loss) / 1e-6 == pytest.approx(
        [*found.gates, found.gamma, found.penalty], abs=1e-4
    )


def test_the_gate_learns_to_drop_copies_of_one_good_task():
    rng, (known, _) = np.random.default_rng(0), world(known=80, tasks=20)
    skills = (rng.random((80, 3)) < 0.5) * 1.0
    known = replace(known, outcomes=np.repeat(skills, [10, 6, 4], axis=1))
    chosen = choose(known, 3, "dualview", intervals=False).tasks
    assert np.linalg.matrix_rank(known.on(chosen).outcomes) == 3


def test_gamma_finds_a_planted_signal_and_ignores_noise():
    def gamma(seed, signal):
        return choose(world(seed, 80, signal=signal)[0], 15, "dualview", intervals=False).gamma

    assert np.mean([gamma(seed, 0) for seed in range(3)]) < 0.2
    assert np.mean([gamma(seed, 1.5) for seed in range(3)]) > 0.5


def test_the_default_takes_up_process_only_where_it_validates():
    known, new = world(known=60, signal=2, tasks=100)
    fixed, untraced = choose(known, 8), replace(new, measures=(), process=None)
    assert (fixed.method, fixed.measures) == ("dualview", known.measures)
    assert error(fixed, new) < 0.8 * error(fixed, untraced)
    assert min(covered(fixed, new), covered(fixed, untraced)) > 0.88
    assert choose(world(known=20, signal=0)[0], 8).measures == ()


def test_each_view_can_be_used_alone():
    known, new = world(signal=2)
    known.process[::3, ::2] = np.nan
    outcomes, process = (choose(known, 8, "dualview", gamma=g, intervals=False) for g in (0, 1))
    assert (outcomes.gamma, outcomes.measures) == (0, ())
    assert not any(process.by_process.predictor.weights)
    assert error(process, new) < full_scores(new).std() / 2


@pytest.mark.parametrize("process", [None, 3.0, np.nan])
def test_with_no_process_that_varies_it_uses_outcomes_alone(process):
    known, _ = world(known=8)
    if process is not None:
        known = replace(known, measures=("steps",), process=np.full((8, 60, 1), process))
    fixed = choose(known, 5, "dualview", gamma=0.5, intervals=False)
    assert (fixed.gamma, fixed.measures) == (0, ())


def test_greedy_adds_the_task_that_refitting_would():
    known = Known.of(world(known=12, tasks=15)[0])
    columns, scores = known.filled - known.filled.mean(axis=0), known.scores - known.scores.mean()

    def loss(tasks):
        kernel = columns[:, tasks] @ columns[:, tasks].T + 100 + np.eye(12)
        return np.square(list(left_out_errors(kernel, scores))).sum()

    *first, last = search.greedy(known, 4)
    others = [loss([*first, task]) for task in range(15) if task not in first]
    assert loss([*first, last]) == pytest.approx(min(others))


def test_no_single_swap_improves_the_searched_set():
    covariance = search.Covariance.of(Known.of(world(tasks=30)[0]), real=0.5)
    whole = covariance.deviations.T @ covariance.deviations + np.diag(covariance.extra)

    def explained(tasks):
        shared = covariance.with_target[tasks]
        return shared @ np.linalg.solve(whole[np.ix_(tasks, tasks)], shared)

    chosen = covariance.search(6)
    others = np.setdiff1d(np.arange(30), chosen)
    swapped = [explained([*np.delete(chosen, at), task]) for at in range(6) for task in others]
    assert max(swapped) <= explained(chosen) + 1e-12


def test_stratified_takes_one_task_from_each_band_of_difficulty():
    known = Known.of(world()[0])
    places = np.argsort(np.argsort(known.filled.mean(axis=0), kind="stable"))
    assert list(places[search.stratified(known, 6, 0)] // 10) == list(range(6))


@pytest.mark.parametrize("method", ["irt", "greedy"])
def test_a_large_set_from_many_agents_is_saved_small(method):
    fixed = choose(world(known=300, tasks=200)[0], 130, method, intervals=False)
    assert len(set(fixed.tasks)) == 130
    assert len(fixed.model_dump_json()) < 30_000


def test_bad_settings_and_damaged_records_are_refused():
    known, _ = world(known=5)
    with pytest.raises(InputError, match=r"size is 61.*1 to 60"):
        choose(known, 61)
    with pytest.raises(InputError, match="no method 'best'"):
        choose(known, 5, "best")
    with pytest.raises(InputError, match="no results"):
        choose(with_gaps(known, 1), 5)
    saved = choose(known, 5).model_dump()
    with pytest.raises(ValidationError, match="do not match"):
        FixedSet.model_validate(saved | {"tasks": saved["tasks"][1:]})


def test_twenty_tasks_predict_terminal_bench(public_data):
    matrix = load_matrix(public_data / "matrices" / "terminalbench2.csv")
    splits = [random_split(len(matrix.agents), seed) for seed in range(1_000, 1_006)]
    fits = [(choose(matrix.of(train), 20), matrix.of(test)) for train, test in splits]
    assert np.mean([error(*fit) for fit in fits]) < 0.04
    assert np.mean([covered(*fit) for fit in fits]) >= 0.9
