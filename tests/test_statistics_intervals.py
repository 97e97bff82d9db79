"""The interval routine, and what every estimate promises."""

import subprocess
import sys
import time

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.api import OLS

from benchmarks import coverage
from benchmarks.simulated import Population
from judge.estimate import Estimate, share
from judge.interval import numbered
from judge.record import Record
from judge_calibration.statistics.agreement import agreement
from judge_calibration.statistics.alpha import alpha
from judge_calibration.statistics.correction import ppi, rogan_gladen
from judge_calibration.statistics.coverage import by_coverage
from judge_calibration.statistics.dawid_skene import dawid_skene
from judge_calibration.statistics.paired import difference
from judge_calibration.statistics.panel import each_person, one_more_person
from judge_calibration.statistics.planning import labels_needed
from judge_calibration.statistics.probabilities import probabilities
from judge_calibration.statistics.ratings import Ratings


def everything(people, p_pass, first, second, units):
    items = np.arange(len(people))
    labels = np.where(items % 3 > 0, people, np.nan)
    verdicts = np.concatenate([people, first, second])
    ratings = Ratings.of(np.tile(items, 3), np.repeat(list("abc"), len(items)), verdicts, units)
    fitted = dawid_skene(ratings)
    return (
        agreement(people, first, units),
        difference(people, first, second, units),
        probabilities(people, p_pass, units),
        by_coverage(people, first, p_pass, second, units),
        ppi(labels, p_pass, units),
        labels_needed(labels, first, units, 0.2),
        rogan_gladen(people, first, units, second, units),
        (alpha(ratings), alpha(ratings, "ordinal"), fitted.raters, fitted.prevalence),
        (each_person(ratings), one_more_person(ratings, first)),
    )


def estimates(found):
    if isinstance(found, Estimate):
        yield found
    elif isinstance(found, Record | tuple):
        for part in found:
            yield from estimates(part)


def assert_sound(found):
    for figure in estimates(found):
        if figure.undefined:
            assert figure.low is figure.high is None
        else:
            assert -2 <= figure.low <= figure.value <= figure.high <= 2
            assert figure.high - figure.low > 1e-6


@pytest.mark.parametrize(
    ("figure", "kind", "text"),
    [
        (Estimate(value=0.866, low=0.821, high=0.903), "percent", "86.6% (82.1 to 90.3)"),
        (Estimate(value=-1e-5, low=-0.02, high=0.03), "points", "+0.0 points (-2.0 to +3.0)"),
        (Estimate(value=0.73, low=0.6, high=0.8), "number", "0.730 (0.600 to 0.800)"),
        (Estimate(value=0.5, undefined="few"), "percent", "50.0% (interval undefined)"),
        (Estimate(undefined="none"), "number", "undefined"),
    ],
)
def test_an_estimate_as_text(figure, kind, text):
    assert figure.text(kind) == text


def test_a_share_of_many_tasks_has_the_cluster_robust_interval():
    drawn = Population(800, 8, clustering=1.5, unevenness=0.5).draw(np.random.default_rng(0))
    model = OLS(drawn.people * 1.0, np.ones(len(drawn.units)))
    theirs = model.fit(cov_type="cluster", cov_kwds={"groups": drawn.units}).conf_int()[0]
    ours = share(drawn.people, drawn.units)
    assert (ours.low, ours.high) == pytest.approx(theirs, abs=1e-3)


def test_copies_of_an_item_within_its_task_add_no_certainty():
    hits, tasks = np.arange(30) < 18, np.arange(30)
    once, copied = share(hits, tasks), share(hits.repeat(50), tasks.repeat(50))
    assert (copied.low, copied.high) == pytest.approx((once.low, once.high), abs=0.01)


def test_the_order_of_items_and_the_names_of_tasks_do_not_matter():
    drawn = Population(12, 6, clustering=1).draw(np.random.default_rng(0))
    names = np.array([f"task {-unit}" for unit in drawn.units], object)
    one, other = share(drawn.people, drawn.units), share(drawn.people[::-1], names[::-1])
    assert (one.low, one.high) == pytest.approx((other.low, other.high))


def test_too_few_units_keep_the_value_and_never_fall_back_on_items():
    assert share(np.arange(400) < 100, np.arange(400) % 4, "user") == Estimate(
        value=0.25, undefined="it rests on 4 users, and an interval needs 5"
    )
    assert share([], []) == Estimate(undefined="there are no items")


def test_a_perfect_record_allows_for_three_items_or_a_whole_task():
    assert share(np.ones(50), np.arange(50)).low == pytest.approx(50 / 53)
    verdicts, tasks = np.arange(288) % 3 > 0, np.arange(288) // 18
    assert agreement(verdicts, verdicts, tasks).alignment.low == pytest.approx(16 / 17)
    twins = difference(np.arange(288) % 5 > 0, verdicts, verdicts, tasks).alignment
    assert (twins.low, twins.value, twins.high) == pytest.approx((-1 / 17, 0, 1 / 17))


@pytest.mark.filterwarnings("error")
@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.integers(0, 2**32),
    st.sampled_from([0, 1, 2, 6, 12, 40]),
    st.sampled_from([1, 5, 40]),
    st.lists(st.sampled_from([0, 0.1, 0.5, 1]), min_size=4, max_size=4),
)
def test_every_figure_has_a_real_interval_or_a_reason(seed, items, tasks, rates):
    rng = np.random.default_rng(seed)
    people, slips, more, vague = rng.random((4, items)) < np.array(rates)[:, None]
    first, units = people ^ slips, rng.integers(tasks, size=items)
    p_pass = np.where(vague, rng.random(items), first)
    assert_sound(everything(people, p_pass, first, first ^ more, units))


@pytest.mark.parametrize("scenario", ["50 alone", "16x18"])
@pytest.mark.parametrize("family", ["one_judge", "two_judges", "stated", "raters"])
def test_intervals_cover_about_95_times_in_100(scenario, family):
    found = coverage.coverage(
        coverage.SCENARIOS[scenario], coverage.FAMILIES[family], 250, 0, 10**5
    )
    held = [held for held, _ in found.values()]
    assert min(held) > 0.9
    assert np.mean(held) < 0.985


def test_corrected_rates_cover_where_a_bootstrap_of_items_does_not():
    population = Population(16, 18, clustering=1.2)
    ours = coverage.coverage(population, coverage.corrected, 120, 0, 50_000)
    plain = coverage.coverage(population, coverage.item_bootstrap, 200, 0, 50_000)
    assert all(held > 0.9 for held, _ in ours.values())
    assert all(held < 0.9 for held, _ in plain.values())


def test_a_hundred_thousand_items_that_are_each_a_task_take_seconds():
    drawn, started = Population(100_000, 1).draw(np.random.default_rng(0)), time.process_time()
    found = everything(*drawn)
    assert time.process_time() - started < 10
    assert found[0].alignment.value == pytest.approx(0.85, abs=0.005)
    assert_sound(found)


def test_an_estimate_can_be_imported_without_numpy():
    code = "import sys, judge.estimate; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@settings(derandomize=True)
@given(st.lists(st.integers(-2, 60)))
def test_units_are_numbered_in_their_sorted_order(names):
    assert numbered(names).tolist() == [sorted(set(names)).index(name) for name in names]
