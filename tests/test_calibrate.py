"""What `calibrate` counts, on labels small enough to work out on paper."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import judge_calibration
from benchmarks.calibration import Shape, devai, synthesise
from judge import InputError
from judge_calibration import Item, Label, Labels, calibrate, load_labels
from judge_calibration.report.breakdown import MOST_GROUPS

VERDICTS = {"P": "pass", "F": "fail", "?": "unknown", "!": "error"}


def labels(pattern, tasks=10, source="labels", agent="", p=None, needs=None, **rest):
    """The same verdicts on each task, a letter for each requirement, and a dot for none."""
    rows = (
        Label(
            Item(f"t{task}", f"R{n}", agent),
            VERDICTS[letter],
            p_pass=p[n] if p else None,
            needs=(needs or {}).get(n, ()),
            **rest,
        )
        for task in range(tasks)
        for n, letter in enumerate(pattern)
        if letter != "."
    )
    return Labels(source, tuple(rows))


def joined(*parts):
    return Labels("joined", tuple(label for part in parts for label in part.labels))


def cells(figures):
    """True passes, false passes, false fails, true fails."""
    return tuple(count for _, count in figures.confusion)


def test_the_headline_and_its_reading():
    found = calibrate(labels("PPPPPPFFFF"), labels("PPPPPPPPFF"))
    assert (found.n, cells(found)) == (100, (60, 20, 0, 20))
    assert (found.alignment.value, found.always_majority.value) == approx((0.8, 0.6))
    assert (found.kappa.value, found.shift.value) == approx((6 / 11, 0.2))
    assert found.reading[0].startswith('The judge beats always saying "pass"')
    assert found.reading[1].startswith("Its score is biased upwards")
    assert found.corrected is found.panel is found.probabilities is found.with_guesses is None


@pytest.mark.parametrize(
    ("judge", "skill", "bias"),
    [
        ("FFFPP", "The judge does worse", "Its score is biased downwards"),
        (
            "FPPPF",
            "These labels do not show",
            "These labels cannot tell whether its score is biased",
        ),
    ],
)
def test_the_reading_claims_only_what_the_intervals_show(judge, skill, bias):
    reading = calibrate(labels("PPPFF"), labels(judge)).reading
    assert reading[0].startswith(skill)
    assert reading[1].startswith(bias)


@pytest.mark.parametrize(
    ("unknown", "expected", "others"),
    [
        ("exclude", (10, 0, 0, 10), (None, 40)),
        ("guess", (20, 0, 10, 10), (20, None)),
        ("fail", (10, 0, 20, 20), (20, 40)),
    ],
)
def test_unknowns_are_treated_as_asked_and_an_error_never_becomes_a_verdict(
    unknown, expected, others
):
    judge = labels("PF???!", p=[0.9, 0.1, 0.5, 0.4, None, 0.9])
    found = calibrate(labels("PFPPFP"), judge, unknown=unknown)
    assert cells(found) == expected
    assert tuple(way and way.n for way in (found.decided_only, found.with_guesses)) == others
    assert (found.coverage.decided, found.coverage.unknown, found.coverage.error) == (20, 30, 10)
    assert [step.coverage for step in found.by_coverage] == approx([2 / 6, 3 / 6, 4 / 6])
    assert found.probabilities.brier.value == approx((0.01 + 0.01 + 0.25 + 0.36) / 4)


def test_prerequisites_are_direct_and_each_side_has_its_own():
    judge = labels("PPPPF", needs={1: ("R0",), 2: ("R1", "R2"), 3: ("R9",), 4: ("R9",)})
    found = calibrate(labels("FPPPF"), judge)
    assert cells(found) == (30, 10, 0, 10)
    # R1 falls with R0 for people alone, R2 stands, and nobody ruled on R9.
    assert cells(found.with_prerequisites) == (10, 20, 0, 0)


def test_opposite_biases_show_by_agent_and_category():
    people = joined(labels("PF", agent="a", category="x"), labels("PF", agent="b"))
    found = calibrate(people, joined(labels("PP", agent="a"), labels("F?", agent="b")))
    shifts = [(g.name, g.shift.value, g.coverage.unknown) for g in found.by_agent.groups]
    assert shifts == [("a", 0.5, 0), ("b", -1, 10)]
    assert [(g.name, g.n) for g in found.by_category.groups] == [("", 10), ("x", 20)]


def test_only_the_largest_groups_are_broken_out_and_all_count_overall():
    many = joined(*(labels("P", 1 + (n == 7), agent=f"a{n}") for n in range(MOST_GROUPS + 3)))
    found = calibrate(many, many)
    assert (found.n, found.by_agent.left_out) == (MOST_GROUPS + 4, 3)
    assert found.by_agent.groups[0].name == "a7"
    assert "Left out: 3 smaller rows" in found.html()


def test_one_file_a_person_gives_a_majority_and_counts_ties():
    files = [labels(p, source=f"{n}.csv") for n, p in (("a", "PPFP"), ("b", "PFFF"), ("c", "PPF."))]
    found = calibrate(files, labels("PFFP"))
    assert (cells(found), found.ties, found.panel.ties) == ((10, 0, 10, 10), 10, 10)
    assert [person.rater for person in found.panel.persons] == ["a", "b", "c"]
    assert found.panel.one_more_person.person.value == approx((1 + 1 / 3 + 1 + 0) / 4)
    assert found.panel.one_more_person.judge.value == approx((1 + 1 / 3 + 1 + 1 / 2) / 4)


def test_dawid_skene_settles_ties_against_a_rater_who_always_passes():
    patterns = ("PPPFFFF", "PPPFFF.", "PPPFFF.", "PPPPPPP")
    people = joined(*(labels(pattern, rater=f"r{n}") for n, pattern in enumerate(patterns)))
    assert calibrate(people, labels("PPPFFFF")).ties == 10
    found = calibrate(people, labels("PPPFFFF"), truth="dawid-skene")
    assert (found.truth, found.ties, cells(found)) == ("dawid-skene", 0, (30, 0, 0, 40))


def test_dawid_skene_with_too_few_raters_falls_back_aloud():
    found = calibrate(labels("PF"), labels("PF"), truth="dawid-skene")
    assert found.truth == "majority"
    assert "Dawid-Skene is undefined" in found.warnings[0]


def test_two_judges_are_compared_on_what_both_have():
    found = calibrate(labels("PPFFP."), labels("PPFFPP"), against=labels("P?PF.F"))
    rival = found.against
    assert (rival.shared, rival.difference.n, rival.second_coverage.unknown) == (50, 30, 10)
    assert rival.difference.alignment.value == approx(1 / 3)
    differing = [(d.requirement, d.truth, d.against.verdict) for d in rival.differing]
    assert differing[::10] == [
        ("R2", "fail", "pass"),
        ("R1", "pass", "unknown"),
        ("R5", None, "fail"),
    ]
    assert ("labelled by the first judge only", 10) in [(o.kind, o.count) for o in found.oddities]


def test_a_corrected_score_removes_the_judges_bias():
    judge = joined(labels("PPPF" * 3 + "!", agent="a"), labels("PPPF" * 3, agent="b"))
    people = joined(labels("PPFF", agent="a"), labels("PFFF", agent="b"))
    scores = calibrate(people, judge).corrected
    overall = scores.overall
    assert (overall.labelled, overall.coverage.error, scores.assumed_random) == (80, 10, 80)
    assert (overall.judge_only.value, overall.corrected.value) == approx((0.75, 0.375))
    assert [agent.corrected.value for agent in scores.agents] == approx([0.5, 0.25])


def test_doubtful_labels_enter_no_corrected_score():
    judge, chosen = labels("PPPF" * 3), labels("PPFF", sample="random")
    doubtful = joined(
        labels("....FFF", sample="doubtful"), labels("F", rater="r", sample="doubtful")
    )
    plain, mixed = (calibrate(p, judge, correct=judge) for p in (chosen, joined(chosen, doubtful)))
    assert (mixed.corrected, mixed.transferred) == (plain.corrected, plain.transferred)
    assert plain.corrected.assumed_random == 0
    assert not plain.warnings
    assert "40 items" in mixed.warnings[0]
    assert "not representative" in mixed.warnings[0]
    assert calibrate(doubtful, judge).corrected.overall.corrected.value is None


def test_an_agent_with_no_labels_shows_that_the_sample_is_not_random():
    judge = joined(labels("PPFF", agent="a"), labels("PPPP", agent="b"))
    found = calibrate(labels("PPFF", agent="a"), judge)
    assert "No label is on the work of b" in found.warnings[0]
    assert found.corrected.agents[1].corrected.value is None


def test_the_labels_forecast_for_a_width_bring_the_interval_near_it(tmp_path):
    people, judge = map(load_labels, synthesise(tmp_path, 10_000, Shape()))
    drawn = random.Random(0).sample(people.labels, len(people.labels))

    def score(count):
        return calibrate(Labels("h", tuple(drawn[:count])), judge, width=0.06).corrected.overall

    after = score(200 + score(200).labels_needed.more).corrected
    assert after.high - after.low == approx(0.06, abs=0.01)


def test_another_population_is_corrected_by_sensitivity_and_specificity():
    other = calibrate(labels("PPPPFFFF"), labels("PPPPPFFF"), correct=labels("PPFF?!")).transferred
    assert (other.sensitivity.value, other.specificity.value) == (1, 0.75)
    assert other.overall.corrected.value == approx((0.5 - 0.25) / 0.75)
    assert (other.overall.coverage.unknown, other.overall.coverage.error) == (10, 10)


def test_disagreements_come_surest_first():
    found = calibrate(labels("FPFF", 1), labels("PFPP", 1, p=[0.7, 0.05, None, 0.9]))
    assert [item.requirement for item in found.disagreements] == ["R1", "R3", "R0", "R2"]


@pytest.mark.parametrize("options", [{"width": 5}, {"width": float("nan")}, {"unknown": "pass"}])
def test_a_bad_option_is_refused(options):
    with pytest.raises(InputError, match=f"--{next(iter(options))}"):
        calibrate(labels("PF"), labels("PF"), **options)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.text("PF.", max_size=3), min_size=1, max_size=3),
    st.text("PF?!", min_size=4, max_size=5),
    st.lists(st.sampled_from([None, 0.0, 0.5, 1.0]), min_size=5, max_size=5),
    st.sampled_from([1, 6]),
    st.sampled_from(["exclude", "guess", "fail"]),
    st.sampled_from(["majority", "dawid-skene"]),
)
def test_every_verdict_is_accounted_for_whatever_the_labels(
    raters, judge, p, tasks, unknown, truth
):
    people = joined(*(labels("PF"[n % 2] + r, tasks, rater=f"r{n}") for n, r in enumerate(raters)))
    ours, theirs = labels(judge, tasks, p=p, needs={1: ("R0",)}), labels(judge[::-1], tasks)
    found = calibrate(people, ours, against=theirs, correct=theirs, unknown=unknown, truth=truth)
    seen, alone = found.coverage, sum(o.count for o in found.oddities if "the judge" in o.kind)
    assert seen.decided + seen.unknown + seen.error + found.ties + alone == len(ours.labels)
    assert seen.decided <= found.n <= seen.decided + seen.unknown
    assert len(found.disagreements) == sum(cells(found)[1:3])
    assert json.dumps(found.model_dump(), allow_nan=False)
    assert "nan" not in found.html().lower()


def test_every_public_name_is_there_and_documented():
    assert all(getattr(judge_calibration, name).__doc__ for name in judge_calibration.__all__)
    assert not hasattr(judge_calibration, "nothing")


def test_the_published_devai_figures(public_data):
    assert list(devai(public_data / "devai")) == [
        "| GPT-Pilot | 142 / 28 / 21 / 175 | 86.61% | 0.730 | +1.91 | 163, 106 |",
        "| MetaGPT | 69 / 17 / 12 / 268 | 92.08% | 0.775 | +1.37 | 81, 24 |",
        "| OpenHands | 140 / 19 / 17 / 190 | 90.16% | 0.800 | +0.55 | 157, 105 |",
    ]
