"""Agreement, paired differences and probabilities, against scikit-learn and statsmodels."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.calibration import calibration_curve
from statsmodels.stats.inter_rater import cohens_kappa

from benchmarks.simulated import Population
from judge_calibration.statistics.agreement import agreement
from judge_calibration.statistics.coverage import by_coverage
from judge_calibration.statistics.paired import difference
from judge_calibration.statistics.probabilities import probabilities

seeded = settings(max_examples=10, derandomize=True, deadline=None)
draws = st.builds(
    lambda seed, tasks, size: Population(tasks, size, 0.55, 0.75, 0.6, 0.4).draw(
        np.random.default_rng(seed)
    ),
    st.integers(0, 2**32),
    st.integers(8, 20),
    st.integers(5, 12),
)


def f1_by_task(people, judge, units):
    return np.mean(
        [
            metrics.f1_score(~people[units == task], ~judge[units == task], zero_division=0)
            for task in np.unique(units)
        ]
    )


@seeded
@given(draws)
def test_agreement_equals_the_libraries(drawn):
    people, _, judge, _, units = drawn
    ours, table = agreement(people, judge, units), metrics.confusion_matrix(people, judge)
    counts = ours.confusion
    assert [[counts.true_fail, counts.false_pass], [counts.false_fail, counts.true_pass]] == (
        table.tolist()
    )
    assert ours.alignment.value == pytest.approx(metrics.accuracy_score(people, judge))
    assert ours.kappa.value == pytest.approx(metrics.cohen_kappa_score(people, judge))
    assert ours.shift.value == pytest.approx(judge.mean() - people.mean())
    assert ours.absolute_shift.value == pytest.approx(abs(judge.mean() - people.mean()))
    assert ours.always_majority.value == pytest.approx(max(people.mean(), 1 - people.mean()))
    assert ours.f1_fail_by_task.value == pytest.approx(f1_by_task(people, judge, units))
    theirs = np.transpose(metrics.precision_recall_fscore_support(people, judge)[:3])
    for found, expected in zip((ours.failing, ours.passing), theirs, strict=True):
        values = [found.precision.value, found.recall.value, found.f1.value]
        assert values == pytest.approx(expected)


def test_kappas_interval_on_independent_items_is_the_textbook_one():
    people, _, judge, _, units = Population(4_000, 1).draw(np.random.default_rng(0))
    ours = agreement(people, judge, units).kappa
    theirs = cohens_kappa(metrics.confusion_matrix(people, judge))
    assert (ours.low, ours.high) == pytest.approx((theirs.kappa_low, theirs.kappa_upp), abs=1e-3)


@seeded
@given(draws)
def test_a_difference_is_first_minus_second_and_mirrors(drawn):
    people, _, first, second, units = drawn
    gap, back = difference(people, first, second, units), difference(people, second, first, units)
    one, other = agreement(people, first, units), agreement(people, second, units)
    assert gap.f1_fail.value == pytest.approx(one.failing.f1.value - other.failing.f1.value)
    assert gap.differing == np.sum(first != second)
    for name in ("alignment", "kappa", "shift", "absolute_shift", "f1_fail_by_task"):
        forth = getattr(gap, name)
        assert forth.value == pytest.approx(getattr(one, name).value - getattr(other, name).value)
        assert forth.low == pytest.approx(-getattr(back, name).high)


def test_pairing_sees_a_gap_that_two_overlapping_intervals_hide():
    people, _, first, _, units = Population(40, 8, clustering=1).draw(np.random.default_rng(0))
    second = first.copy()
    second[np.flatnonzero(first == people)[::25]] ^= True
    one, other = (agreement(people, judge, units).alignment for judge in (first, second))
    assert one.low < other.value
    assert difference(people, first, second, units).alignment.low > 0


def test_one_class_only_is_undefined_with_the_reason():
    people, judge, units = np.ones(40, bool), np.arange(40) % 7 > 0, np.arange(40) % 10
    found, scored = agreement(people, judge, units), probabilities(people, judge * 0.9, units)
    needy = (found.kappa, difference(people, judge, people, units).kappa, scored.auc)
    assert {(e.value, e.undefined) for e in needy} == {
        (None, "one class only: people passed every item")
    }
    assert found.failing.recall.undefined == "people failed no item"
    assert found.alignment.low < found.alignment.value == 0.85
    assert scored.failing.points == ()


def test_a_judge_that_passes_everything_has_a_kappa_of_zero_and_no_precision_on_fails():
    found = agreement(np.arange(60) % 4 > 0, np.ones(60, bool), np.arange(60) // 4)
    assert (found.kappa.value, found.failing.f1.value, found.shift.value) == (0, 0, 0.25)
    assert found.alignment.value == found.always_majority.value == 0.75
    assert found.failing.precision.undefined == "the judge failed no item"


def test_a_task_that_nobody_failed_has_an_f1_of_zero():
    verdicts = [True, True, True, False]
    assert agreement(verdicts, verdicts, list("aabb")).f1_fail_by_task.value == 0.5


@seeded
@given(draws, st.integers(1, 6))
def test_probabilities_equal_scikit_learn_with_and_without_ties(drawn, digits):
    people, p_pass = drawn.people, drawn.p_pass.round(digits)
    ours = probabilities(people, p_pass, drawn.units)
    assert ours.brier.value == pytest.approx(metrics.brier_score_loss(people, p_pass))
    assert ours.base_rate_brier.value == pytest.approx(people.var())
    assert ours.auc.value == pytest.approx(metrics.roc_auc_score(people, p_pass))
    for curve, wanted, sign in ((ours.passing, people, 1), (ours.failing, ~people, -1)):
        area = metrics.average_precision_score(wanted, sign * p_pass)
        assert curve.average_precision.value == pytest.approx(area)
        precision, recall, cuts = metrics.precision_recall_curve(wanted, sign * p_pass)
        theirs = dict(zip(sign * cuts, zip(precision, recall, strict=True), strict=False))
        assert len(curve.points) == len(cuts) or len(cuts) > 200
        for point in curve.points:
            assert (point.precision, point.recall) == pytest.approx(theirs[point.threshold])
        for mark in curve.marks:
            assert (mark.precision.value, mark.recall.value) == pytest.approx(
                theirs[mark.threshold]
            )


def test_reliability_equals_scikit_learn_and_long_curves_are_thinned():
    people, p_pass, _, _, units = Population(300, 10).draw(np.random.default_rng(0))
    ours = probabilities(people, p_pass, units)
    observed, stated = calibration_curve(people, p_pass, n_bins=10)
    assert [b.observed.value for b in ours.reliability] == pytest.approx(observed)
    assert [b.stated for b in ours.reliability] == pytest.approx(stated)
    assert 150 < len(ours.failing.points) <= 200
    assert ours.failing.points[-1].precision == pytest.approx(1 - people.mean())


def test_round_probabilities_fall_in_the_bin_that_starts_there():
    bins = probabilities([0, 0, 1, 1], [0, 0.3, 0.7, 1], range(4)).reliability
    assert [b.low for b in bins] == [0, 0.3, 0.7, 0.9]


@pytest.mark.parametrize("p_pass", [np.nan, 1.2, -0.1])
def test_what_is_no_probability_is_refused(p_pass):
    with pytest.raises(ValueError, match="from 0 to 1"):
        probabilities([True], [p_pass], ["a"])


def test_coverage_takes_decided_items_first_and_equally_sure_ones_together():
    steps = by_coverage(
        people=[1, 0, 0, 1, 0],
        judge=[1, 0, 1, 1, 1],
        p_pass=[0.9, 0.1, 0.6, np.nan, 0.99],
        decided=[1, 1, 1, 1, 0],
        units=range(5),
        total=10,
    )
    assert [(s.n, s.coverage, s.decided) for s in steps] == [
        (2, 0.2, True),
        (3, 0.3, True),
        (4, 0.4, True),
        (5, 0.5, False),
    ]
    assert [s.alignment.value for s in steps] == pytest.approx([1, 2 / 3, 3 / 4, 3 / 5])


@pytest.mark.parametrize(
    ("agent", "alignment", "kappa", "shift"),
    [
        ("MetaGPT", 0.9208, 0.775, 0.0137),
        ("GPT-Pilot", 0.8661, 0.730, 0.0191),
        ("OpenHands", 0.9016, 0.800, 0.0055),
    ],
)
def test_the_devai_table(public_data, agent, alignment, kappa, shift):
    def verdicts(source):
        files = sorted((public_data / "devai" / source / agent).glob("*.json"))
        tasks = ((file.name, json.loads(file.read_text())["requirements"]) for file in files)
        return [(name, r["satisfied"]) for name, requirements in tasks for r in requirements]

    (tasks, people), (_, judge) = (
        zip(*verdicts(s), strict=True) for s in ("human", "reference_judge")
    )
    found = agreement(people, judge, tasks)
    values = (found.alignment.value, found.kappa.value, found.shift.value)
    assert values == pytest.approx((alignment, kappa, shift), abs=5e-4)
