"""Several people on each item."""

import csv

import krippendorff
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from judge.errors import InputError
from judge_calibration.statistics.alpha import alpha
from judge_calibration.statistics.dawid_skene import dawid_skene
from judge_calibration.statistics.panel import each_person, one_more_person
from judge_calibration.statistics.ratings import NONE, Ratings, majority

seeded = settings(max_examples=20, derandomize=True, deadline=None)


def ratings_of(table, per_task=1):
    """From a row for each item and a column for each rater, with NONE for a gap."""
    table = np.array(table)
    items, raters = np.nonzero(table != NONE)
    return Ratings.of(items, raters, table[items, raters], np.arange(len(table)) // per_task)


def panel(seed, items, slips, size=2, missing=0.0):
    """The truth, and raters who each give the next category at their own rate."""
    rng = np.random.default_rng(seed)
    truth = rng.integers(size, size=items)
    table = (truth[:, None] + (rng.random((items, len(slips))) < slips)) % size
    return truth, np.where(rng.random(table.shape) < missing, NONE, table)


def reference_alpha(ratings, scale):
    matrix = np.full((len(ratings.names), len(ratings.units)), np.nan)
    matrix[ratings.rater, ratings.item] = ratings.category
    return krippendorff.alpha(matrix, level_of_measurement=scale)


def test_the_majority_marks_ties_and_unrated_items():
    table = [[1, 1, 0], [0, 2, NONE], [NONE, NONE, 2], [0, 1, 2], [NONE] * 3]
    assert majority(ratings_of(table).votes).tolist() == [1, NONE, 2, NONE, NONE]


def test_a_repeated_rating_and_a_wild_category_are_refused():
    with pytest.raises(InputError, match="two ratings of one item"):
        Ratings.of([0, 0], ["a", "a"], [0, 1], ["task"])
    with pytest.raises(InputError, match="from 0 to 19"):
        Ratings.of([0], ["a"], [500], ["task"])


@seeded
@given(st.integers(0, 2**32), st.integers(2, 6), st.sampled_from(["nominal", "ordinal"]))
def test_alpha_equals_the_krippendorff_package(seed, size, scale):
    ratings = ratings_of(panel(seed, 60, [0.1, 0.2, 0.3, 0.4], size, missing=0.35)[1], 3)
    ours = alpha(ratings, scale)
    assert ours.value == pytest.approx(reference_alpha(ratings, scale))
    assert ours.low < ours.value < ours.high


def test_alpha_says_why_it_is_undefined():
    assert alpha(ratings_of([[1, NONE], [NONE, 0]])).undefined == "no item has two ratings"
    assert "one class only" in alpha(ratings_of([[1, 1], [1, 1], [0, NONE]])).undefined


@seeded
@given(st.integers(0, 2**32), st.integers(2, 4))
def test_each_person_is_compared_with_the_others_majority(seed, size):
    table = panel(seed, 80, [0.1, 0.2, 0.3, 0.2], size, missing=0.3)[1]
    theirs, own = majority(ratings_of(table[:, 1:]).votes), table[:, 0]
    both, first = (own != NONE) & (theirs != NONE), each_person(ratings_of(table))[0]
    assert first.alignment.value == pytest.approx(np.mean(own[both] == theirs[both]))
    assert first.kappa.value == pytest.approx(cohen_kappa_score(own[both], theirs[both]))
    assert (first.n, first.ties + first.alone) == (both.sum(), np.sum(own != NONE) - both.sum())


def test_one_more_person_by_hand():
    ratings = ratings_of([[1, 1, 0], [0, 0, NONE], [1, NONE, NONE], [1, 1, 1]])
    found = one_more_person(ratings, [1, 1, 1, NONE])
    assert found.n == 2
    assert found.judge.value == pytest.approx((2 / 3 + 0) / 2)
    assert found.person.value == pytest.approx((1 / 3 + 1) / 2)
    assert found.always_majority.value == pytest.approx((1 / 3 + 1) / 2)
    assert found.conclusion == "cannot tell"


@pytest.mark.parametrize(
    ("items", "slips", "conclusion"),
    [(1_500, 0.1, "as well"), (1_500, 0.3, "worse"), (20, 0.15, "cannot tell")],
)
def test_whether_the_judge_does_as_well_as_one_more_person(items, slips, conclusion):
    table = panel(0, items, [0.1, 0.1, 0.1, slips])[1]
    assert one_more_person(ratings_of(table[:, :3], 2), table[:, 3]).conclusion == conclusion


@pytest.mark.parametrize("size", [2, 3])
def test_dawid_skene_finds_each_raters_errors_and_beats_the_majority(size):
    slips = np.array([0.03, 0.1, 0.35, 0.4, 0.4])
    truth, table = panel(0, 3_000, slips, size, missing=0.15)
    ratings = ratings_of(table, 10)
    fitted = dawid_skene(ratings)
    assert fitted.converged
    for rater, slip in zip(fitted.raters, slips, strict=True):
        expected = (1 - slip) * np.eye(size) + slip * np.roll(np.eye(size), 1, axis=1)
        assert np.array(rater.confusion) == pytest.approx(expected, abs=0.05)
        assert [r.value for r in rater.recall] == pytest.approx(np.diag(rater.confusion), abs=1e-3)
    right = np.mean(fitted.posteriors.argmax(axis=1) == truth)
    assert right > np.mean(majority(ratings.votes) == truth) + 0.05


def test_dawid_skene_says_when_it_is_not_identifiable():
    table = panel(0, 90, [0.1, 0.1, 0.1])[1]
    assert "not identifiable" in dawid_skene(ratings_of(table[:, :2])).undefined
    assert "one class only" in dawid_skene(ratings_of(table * 0)).undefined
    table[:30, 0] = table[30:, 1] = NONE
    assert "not identifiable" in dawid_skene(ratings_of(table)).undefined
    table[60:, 1], table[60:, 2] = table[60:, 0], NONE
    assert dawid_skene(ratings_of(table)).undefined is None


def test_a_rater_who_works_alone_or_on_few_tasks_gets_no_interval():
    table = np.hstack([panel(0, 200, [0.1] * 4)[1], np.full((200, 1), NONE)])
    table[20:, 3] = NONE
    table[150:] = np.roll(np.where(np.arange(5) == 0, table[150:], NONE), -1, axis=1)
    *_, brief, lone = dawid_skene(ratings_of(table, 10)).raters
    assert "2 tasks" in brief.recall[1].undefined
    assert "not identifiable" in lone.recall[1].undefined


def test_menageries_letter_grades(public_data):
    with (public_data / "menagerie" / "grades.csv").open() as file:
        graded = (row for row in csv.DictReader(file) if row["grade"] not in ("", "NAN"))
        # A few items were graded twice by one person.
        rows = {tuple(row.values())[:3]: row for row in graded}.values()
    order = ["F", *(letter + sign for letter in "DCBA" for sign in ("-", "", "+")), "A++"]
    keys = sorted({(row["assignment_number"], row["skill"]) for row in rows})
    number = {key: place for place, key in enumerate(keys)}
    ratings = Ratings.of(
        [number[row["assignment_number"], row["skill"]] for row in rows],
        [row["participant_id"] for row in rows],
        [order.index(row["grade"]) for row in rows],
        [assignment for assignment, _ in keys],
    )
    for scale in ("nominal", "ordinal"):
        assert alpha(ratings, scale).value == pytest.approx(reference_alpha(ratings, scale))
