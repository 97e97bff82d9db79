"""Corrected pass rates, and the labels that they need."""

from dataclasses import replace

import numpy as np
import pytest
from statsmodels.api import OLS, add_constant

from benchmarks.simulated import Population
from judge_calibration.statistics.correction import ppi, rogan_gladen
from judge_calibration.statistics.planning import labels_needed


def width(estimate):
    return estimate.high - estimate.low


def sample(seed=0, accuracy=0.92):
    return Population(600, 1, 0.6, accuracy).partly_labelled(np.random.default_rng(seed))


def test_ppi_is_the_regression_of_labels_on_the_judge_read_at_the_judges_mean():
    people, judged = sample()
    known = ~np.isnan(people)
    for judge in (judged.first * 1.0, judged.second * 1.0, judged.p_pass**0.25 * judged.second):
        line = OLS(people[known], add_constant(judge[known])).fit()
        found = ppi(people, judge, judged.units)
        assert found.corrected.value == pytest.approx(line.predict([1, judge.mean()])[0])
        assert found.people_only.value == pytest.approx(people[known].mean())


def test_a_good_judge_narrows_the_interval_and_its_bias_is_removed():
    people, judged = sample()
    lenient = judged.people | (np.arange(len(people)) % 5 == 0)
    found = ppi(people, lenient, judged.units)
    assert found.corrected.low < 0.6 < found.corrected.high < found.judge_only.low
    assert width(found.corrected) < 0.7 * width(found.people_only)


@pytest.mark.parametrize("useless", [np.ones_like, np.logical_not])
def test_a_constant_or_contrary_judge_is_ignored(useless):
    people, judged = sample()
    found = ppi(people, useless(judged.first), judged.units)
    assert found.weight == 0
    assert found.corrected.value == pytest.approx(found.people_only.value)
    assert width(found.corrected) == pytest.approx(width(found.people_only), rel=0.02)


def test_timid_probabilities_lose_no_power():
    people, judged = sample()
    bold, timid = (ppi(people, p, judged.units) for p in (judged.p_pass, 0.4 + judged.p_pass / 5))
    assert timid.corrected.low == pytest.approx(bold.corrected.low)


def test_labels_on_few_tasks_give_no_interval_however_many_were_judged():
    _, _, judge, _, units = drawn = Population(100, 30).draw(np.random.default_rng(0))
    assert (
        "3 tasks"
        in ppi(np.where(units < 3, drawn.people, np.nan), judge, units).corrected.undefined
    )
    assert ppi(judge * np.nan, judge, units).corrected.undefined == "no item has a person's label"


def test_rogan_gladen_by_hand():
    people, judge = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [90, 10, 20, 80], axis=1)
    found = rogan_gladen(people, judge, range(200), np.arange(500) < 205, range(200, 700))
    assert (found.sensitivity.value, found.specificity.value) == pytest.approx((0.9, 0.8))
    assert found.corrected.value == pytest.approx(0.3)
    spread = np.sqrt(0.41 * 0.59 / 500 + 0.3**2 * 0.09 / 100 + 0.7**2 * 0.16 / 100) / 0.7
    assert width(found.corrected) == pytest.approx(2 * 1.96 * spread, rel=0.05)


def test_rogan_gladen_is_undefined_where_its_premise_fails():
    people, _, judge, _, units = Population(200, 2).draw(np.random.default_rng(0))
    coin = np.arange(400) % 2 == 0
    for useless in (coin, ~judge, np.ones(400)):
        assert "chance" in rogan_gladen(people, useless, units, judge, units).corrected.undefined
    assert (
        "one class" in rogan_gladen(people | True, judge, units, judge, units).corrected.undefined
    )
    impossible = rogan_gladen(people, judge, units, np.zeros(400), units + 200).corrected
    assert (impossible.value, impossible.low) == (0, None)
    assert "errs differently" in impossible.undefined


@pytest.mark.parametrize("population", [Population(3_000, 1), Population(150, 20, clustering=0.7)])
def test_the_forecast_number_of_labels_gives_the_wanted_width(population):
    rng, reached = np.random.default_rng(0), []
    for _ in range(40):
        people, _, judge, _, units = population.draw(rng)
        turn = rng.permutation(len(units))
        more = labels_needed(np.where(turn < 80, people, np.nan), judge, units, 0.1).more
        reached.append(
            width(ppi(np.where(turn < 80 + more, people, np.nan), judge, units).corrected)
        )
    assert np.median(reached) == pytest.approx(0.1, rel=0.08)


def test_a_width_may_be_reached_already_or_be_out_of_reach():
    tasks = Population(16, 18, clustering=1)
    people, judged = tasks.partly_labelled(np.random.default_rng(0))
    assert labels_needed(people, judged.first, judged.units, 0.9).more == 0
    hopeless = labels_needed(people, judged.first, judged.units, 0.02)
    assert hopeless.more is None
    assert "judge more tasks" in hopeless.undefined
    people, judged = replace(tasks, tasks=3).partly_labelled(np.random.default_rng(0))
    assert "3 tasks" in labels_needed(people, judged.first, judged.units, 0.1).undefined


def test_the_narrowest_width_is_that_of_labelling_everything():
    rng, ratios = np.random.default_rng(0), []
    for _ in range(40):
        people, judged = Population(30, 6, clustering=1).partly_labelled(rng)
        narrowest = labels_needed(people, judged.first, judged.units, 0.01).narrowest
        ratios.append(narrowest / width(ppi(judged.people, judged.first, judged.units).corrected))
    assert np.median(ratios) == pytest.approx(1, abs=0.1)
