"""Pairing people's labels with a judge's."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.errors import InputError
from judge_calibration.labels.label import Item, Label, Labels
from judge_calibration.labels.pairing import pair


def said(name, verdict="pass", **details):
    return Label(Item(*name.split("/")), verdict, **details)


def paired(people, judge):
    return pair(Labels("people", tuple(people)), Labels("judge", tuple(judge)))


def counts(pairing):
    return {oddity.kind: oddity.count for oddity in pairing.oddities}


@pytest.mark.parametrize(
    ("person", "judged", "expected"),
    [
        ("To Do/r1", ["to  do/R1"], "to  do/R1"),
        ("t/1.0", ["t/1", "t/10"], "t/1"),
        ("7/1", ["007/01"], "007/01"),
        ("t/1.1", ["t/1.10", "t/1.2"], "t/1.10"),
        ("t/1.1", ["t/1.10", "t/1.1"], "t/1.1"),
        ("T/1.1", ["t/1.10", "t/1.1"], "t/1.1"),
        ("t/r1", ["t/R1", "t/r1"], "t/r1"),
        ("t/1", ["t/1/a", "u/1/b"], "t/1/a"),
        ("t/1/a", ["t/1"], "t/1/a"),
        ("t/1/CODER", ["t/1/coder", "t/1/other"], "t/1/coder"),
    ],
)
def test_a_name_is_matched_forgivingly(person, judged, expected):
    (found,) = paired([said(person)], map(said, judged)).pairs
    assert found.item == said(expected).item


@pytest.mark.parametrize(
    ("people", "judged", "kind"),
    [
        (["t/1"], ["t/01", "t/1.0"], "ambiguous"),
        (["t/Ab"], ["t/ab", "t/AB"], "ambiguous"),
        (["t/1"], ["t/1/a", "t/2/b"], "ambiguous"),
        (["t/1/a", "t/2/b"], ["t/1", "t/2"], "ambiguous"),
        (["t/1/a"], ["t/1/b"], "labelled by people only"),
        (["t/10", "t/R1", "u/1"], ["t/1"], "labelled by people only"),
    ],
)
def test_nothing_is_guessed(people, judged, kind):
    pairing = paired(map(said, people), map(said, judged))
    assert (pairing.pairs, len(pairing.people_only)) == ((), len(people))
    assert counts(pairing) == {kind: len(people), "labelled by the judge only": len(judged)}


def test_a_requirement_may_be_named_by_its_wording():
    judged = [said("t/R1", text="It saves."), said("t/R2", text="It loads.")]
    assert [p.item for p in paired([said("t/it loads.")], judged).pairs] == [Item("t", "R2")]


def test_the_majority_decides_and_a_persons_unknown_is_no_label():
    votes = {"1": "pass pass fail", "2": "pass fail", "3": "fail unknown unknown", "4": "unknown"}
    people = [
        said(f"t/{name}", verdict, rater=str(rater), category="theirs")
        for name, verdicts in votes.items()
        for rater, verdict in enumerate(verdicts.split())
    ]
    pairing = paired(people, [said(f"t/{name}", "unknown") for name in votes])
    assert [p.truth for p in pairing.pairs] == [True, None, False]
    assert {p.category for p in pairing.pairs} == {"theirs"}
    assert counts(pairing) == {"undecided by a person": 3, "labelled by the judge only": 1}


def test_two_spellings_by_one_person_are_a_repeat_or_a_conflict():
    people = [said("t/R1"), said("t/r1"), said("t/R2"), said("t/r2", "fail")]
    pairing = paired(people, [said("t/R1"), said("t/R2")])
    assert [(p.item.requirement, len(p.people)) for p in pairing.pairs] == [("R1", 1)]
    assert counts(pairing) == {"repeated": 1, "conflicting": 2, "labelled by the judge only": 1}


def test_a_task_that_the_judges_table_spells_in_two_ways_is_one_task():
    for names, tasks in ((["To Do/1", "to do/2"], 1), (["To Do/1", "to do/1"], 2)):
        pairs = paired(map(said, names), map(said, names)).pairs
        assert len({p.item.task for p in pairs}) == tasks


def test_several_raters_are_not_one_judge():
    with pytest.raises(InputError, match='judge: "a" and "b" both rule on t 1'):
        paired([said("t/1")], [said("t/1", rater="a"), said("t/1", rater="b")])


ITEMS = st.builds(
    Item, *map(st.sampled_from, (["t", "T", "u"], ["1", "01", "1.0", "2"], ["", "a", "A", "b"]))
)
LABELS = st.lists(
    st.builds(Label, ITEMS, st.sampled_from(["pass", "fail", "unknown"])),
    unique_by=lambda label: label.item,
    max_size=8,
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(LABELS, LABELS)
def test_every_label_is_paired_or_counted_whatever_the_order(people, judge):
    pairing = paired(people, judge)
    counted = counts(pairing)
    assert len(pairing.pairs) + counted.pop("labelled by the judge only", 0) == len(judge)
    assert sum(len(p.people) for p in pairing.pairs) + sum(counted.values()) == len(people)
    backwards = paired(people[::-1], judge[::-1]).pairs
    assert {(p.judge, p.truth) for p in backwards} == {(p.judge, p.truth) for p in pairing.pairs}
