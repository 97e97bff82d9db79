"""Reading labels from tables, runs and the public sets."""

import json
import shutil
import time
from collections import Counter

import openpyxl
import pytest

from judge import Judge
from judge.cli.example import EXAMPLE
from judge.errors import InputError
from judge_calibration.labels.label import Item, Label
from judge_calibration.labels.load import load_labels
from judge_calibration.labels.pairing import pair

HEADER = "task,requirement,verdict"


@pytest.fixture
def table(tmp_path):
    def load(*lines):
        (tmp_path / "labels.csv").write_text("\n".join(lines))
        return load_labels(tmp_path / "labels.csv")

    return load


def counts(labels):
    return {oddity.kind: oddity.count for oddity in labels.oddities}


def verdicts(labels):
    return [(label.item.requirement, label.rater, label.verdict) for label in labels.labels]


def save_run(path, task="todo", **fields):
    requirement = {"id": "R1", "verdict": "pass", "p_pass": 0.9}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"format": 1, "task": task, "requirements": [requirement]} | fields))


def test_every_column_is_read_under_another_name(table):
    (label,) = table(
        "Task ID;Req. ID;Requirement;Model;Annotator;Pass/Fail;P(pass);Class;Needs;Comment;Sample",
        "todo;R3;It saves.;coder;Ann;Yes;0,25;storage;R1, R2;looks right;Random",
    ).labels
    assert label == Label(
        Item("todo", "R3", "coder"), "pass", 0.25, "Ann", "storage", ("R1", "R2"), "It saves.",
        "looks right", (), "random", "labels.csv: row 2",
    )  # fmt: skip


@pytest.mark.parametrize(
    ("verdict", "cells"),
    [
        ("pass", "Pass|PASSED|yes|Y|1|1.0|1,0|TRUE|WAHR|met|Satisfied.|✓|✔️|✅ pass"),
        ("fail", "Fail|no|n|0|0.0|False|not met|NOT_SATISFIED|unmet|✗|❌"),
        ("unknown", "unknown|?|Can\u2019t tell|unsure"),
        ("error", "ERROR"),
    ],
)
def test_verdicts_as_people_spell_them(table, verdict, cells):
    rows = [f't,{n},"{cell}"' for n, cell in enumerate(cells.split("|"))]
    assert [label.verdict for label in table(HEADER, *rows).labels] == [verdict] * len(rows)


def test_no_row_is_dropped_silently(table):
    labels = table(
        HEADER, "t,1,pass", "t,1,yes", "t,2,pass", "t,2,fail", "t,2,pass", "t,3,", "t,4,n/a",
        "t,5,x", "t,6,0.5", ",7,pass", "t,8,0,93", "t,9,fail,,",
    )  # fmt: skip
    assert verdicts(labels) == [("1", "", "pass"), ("9", "", "fail")]
    assert counts(labels) == {"repeated": 1, "conflicting": 3, "blank": 2, "unreadable": 4}
    examples = {oddity.kind: oddity.examples for oddity in labels.oddities}
    assert examples["conflicting"] == (
        "labels.csv: row 5: t 2 is fail here and pass at labels.csv: row 4",
    )


def test_raters_may_differ_and_a_name_in_another_case_is_the_same_rater(table):
    labels = table(f"{HEADER},rater", "t,1,pass,Ann", "t,1,fail,Bo", "t,1,pass,ANN")
    assert verdicts(labels) == [("1", "Ann", "pass"), ("1", "Bo", "fail")]


def test_a_column_for_each_person(table):
    labels = table("task,requirement,weight,Ann,Bo,when", "t,1,1,y,n,May", "t,2,1,,n,June")
    assert verdicts(labels) == [("1", "Ann", "pass"), ("1", "Bo", "fail"), ("2", "Bo", "fail")]
    assert counts(labels) == {"blank": 1}
    assert 'read from "Ann" and "Bo". ' in labels.warnings[0]


def test_verdict_columns_that_name_their_people(table):
    labels = table("task,requirement,Verdict (Ann),Verdict (Bo)", "t,1,y,n")
    assert verdicts(labels) == [("1", "Verdict (Ann)", "pass"), ("1", "Verdict (Bo)", "fail")]
    with pytest.raises(InputError, match="the same heading"):
        table(f"{HEADER},verdict", "t,1,y,n")


def test_a_second_column_of_verdicts_is_pointed_out(table):
    labels = table(f"{HEADER},second opinion", "t,1,pass,fail")
    assert (verdicts(labels), counts(labels)) == ([("1", "", "pass")], {})
    assert 'from "verdict", and not from "second opinion"' in labels.warnings[0]


def test_probabilities(table):
    cells = ["93%", "0,5", "1", "", "1.5", "high"]
    labels = table(f"{HEADER},p_pass", *(f't,{n},pass,"{p}"' for n, p in enumerate(cells)))
    assert [label.p_pass for label in labels.labels] == [0.93, 0.5, 1, None, None, None]
    assert counts(labels) == {"unreadable p_pass": 2}
    labels = table(f"{HEADER},p_pass", "t,1,pass,93", "t,2,fail,1", "t,3,fail,40")
    assert [label.p_pass for label in labels.labels] == [0.93, 0.01, 0.4]
    assert counts(labels) == {"p_pass read as percent": 1}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([HEADER], "a header and no rows"),
        ([HEADER, "t,1,B+"], r'1 unreadable \(labels.csv: row 2: "B\+" is not a verdict'),
        (
            ["task,requirement,when", "t,1,May"],
            'headed "verdict".*found "task", "requirement", "wh',
        ),
        (["t,1,pass"], 'headed "task" or "requirement"; found "t", "1", "pass"'),
        ([f"{HEADER},changed_after_reveal,format", "t,1,pass,no,2"], "row 2: its format is 2"),
    ],
)
def test_a_table_with_nothing_usable_says_what_was_found(table, lines, message):
    with pytest.raises(InputError, match=message):
        table(*lines)


def test_sheets_are_joined_unless_they_label_the_same_item(tmp_path):
    book = openpyxl.Workbook()
    for name in ("a", "b"):
        sheet = book.create_sheet(name)
        sheet.append(HEADER.split(","))
        sheet.append([name, 1, name == "a"])
    book.save(tmp_path / "labels.xlsx")
    assert verdicts(load_labels(tmp_path / "labels.xlsx")) == [("1", "", "pass"), ("1", "", "fail")]
    book["b"]["A2"] = "a"
    book.save(tmp_path / "labels.xlsx")
    with pytest.raises(InputError, match="sheets a and b both label a 1"):
        load_labels(tmp_path / "labels.xlsx")


def test_a_hundred_thousand_rows_are_read_and_paired_quickly(table):
    rows = [f"t{n // 10},R{n % 10},{n % 2},0.{n}" for n in range(100_000)]
    start = time.process_time()
    labels = table(f"{HEADER},p_pass", *rows)
    assert sum(paired.truth for paired in pair(labels, labels).pairs) == 50_000
    assert time.process_time() - start < 10


def test_a_real_result_keeps_all_that_it_says(tmp_path):
    result = Judge("rules").run(EXAMPLE / "task.yaml", EXAMPLE / "workspace", agent="coder")
    (tmp_path / "result.json").write_text(result.model_dump_json())
    (tmp_path / "suite").write_text(json.dumps({"results": [result.model_dump(mode="json")]}))
    for source in (tmp_path, tmp_path / "result.json", tmp_path / "suite"):
        labels = load_labels(source)
        assert (labels.models, labels.oddities) == ((result.model,), ())
        for label, r in zip(labels.labels, result.requirements, strict=True):
            said = r.verdict, r.p_pass, "", r.category, r.needs, r.text, r.reason, r.evidence
            assert label == Label(Item(result.task, r.id, "coder"), *said, place=label.place)


def test_a_tree_passes_over_other_json_and_counts_damaged_results(tmp_path):
    save_run(tmp_path / "a" / "result.json", profile="abc")
    save_run(tmp_path / "b" / "result.json", "blog", requirements=[{"id": "R1", "verdict": "so"}])
    (tmp_path / "result.json").write_text('{"format": 1, "ta')
    (tmp_path / "task.json").write_text('{"format": 1, "name": "t", "requirements": []}')
    (tmp_path / "tsconfig.json").write_text("// no JSON\n{}")
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    labels = load_labels(tmp_path)
    assert [label.item for label in labels.labels] == [Item("todo", "R1")]
    assert (counts(labels), labels.profiles) == ({"unreadable file": 2}, ("abc",))


@pytest.mark.parametrize(
    "layout",
    ["{agent}/{task}/result.json", "x/{task}/{agent}/result.json", "{agent}-{task}/result.json",
     "{task}/{agent}.json"],
)  # fmt: skip
def test_agents_are_named_after_folders_where_a_task_repeats(tmp_path, layout):
    runs = [("blog", "one"), ("todo", "one"), ("todo", "two")]
    for task, agent in runs:
        save_run(tmp_path / layout.format(agent=agent, task=task), task)
    labels = load_labels(tmp_path)
    assert sorted((label.item.task, label.item.agent) for label in labels.labels) == runs
    assert counts(labels) == {"agent named after its folder": 2}


def test_a_newer_result_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="no JSON file in this folder"):
        load_labels(tmp_path)
    save_run(tmp_path / "a" / "result.json")
    save_run(tmp_path / "b" / "result.json", format=2)
    with pytest.raises(InputError, match=r"b/result.json: its format is 2.*upgrade"):
        load_labels(tmp_path)


def test_webtestbench_lines(tmp_path):
    checklist = [
        {"id": 1, "content": "It saves.", "class": "functionality", "pass": False, "bug": "Lost"},
        {"id": 2, "content": "It loads.", "pass": None},
    ]
    (tmp_path / "apps.jsonl").write_text(json.dumps({"index": "app", "checklist": checklist}))
    labels = load_labels(tmp_path / "apps.jsonl")
    details = {"category": "functionality", "text": "It saves.", "reason": "Lost"}
    assert labels.labels == (Label(Item("app", "1"), "fail", **details, place="apps.jsonl"),)
    assert counts(labels) == {"blank": 1}


def test_the_devai_table_is_reproduced(public_data):
    people, judge = (load_labels(public_data / "devai" / n) for n in ("human", "reference_judge"))
    assert counts(people) == {
        "own prerequisite": 6, "not in the task file": 3, "no category": 3, "misspelt task": 2,
    }  # fmt: skip
    pairs = pair(people, judge).pairs
    met = {p.item for p in pairs if p.truth}
    found = Counter((p.item.agent, p.judge.verdict == "pass", p.truth) for p in pairs)
    found.update(
        p.item.agent
        for p in pairs
        if p.truth and all(p.item._replace(requirement=need) in met for need in p.needs)
    )
    cells = [(True, True), (True, False), (False, True), (False, False)]
    assert {
        agent: [*(found[agent, *cell] for cell in cells), found[agent]]
        for agent in {p.item.agent for p in pairs}
    } == {
        "MetaGPT": [69, 17, 12, 268, 24],
        "GPT-Pilot": [142, 28, 21, 175, 106],
        "OpenHands": [140, 19, 17, 190, 105],
    }


def test_one_devai_agents_folder_pairs_under_its_own_name_or_a_copys(public_data, tmp_path):
    devai = public_data / "devai"
    people = load_labels(devai / "human" / "MetaGPT")
    shutil.copytree(devai / "reference_judge" / "MetaGPT", tmp_path / "judge")
    for judge in (devai / "reference_judge", tmp_path / "judge"):
        pairs = pair(people, load_labels(judge)).pairs
        assert Counter(p.item.agent for p in pairs) == {"MetaGPT": 366}
    with pytest.raises(InputError, match="name the folder of one judge"):
        load_labels(devai)
    with pytest.raises(InputError, match="no verdict can be used"):
        load_labels(devai / "tasks")
