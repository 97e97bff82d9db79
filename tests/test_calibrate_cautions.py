"""What `calibrate` and `label` say when the sources would mislead."""

import json
import subprocess
import sys

import pytest

from judge import InputError
from judge_calibration import Item, Label, Labels, calibrate, load_labels
from judge_calibration.labelling.answers import Answers
from judge_calibration.labelling.cautions import cautions
from judge_calibration.labelling.label_file import LabelFile


def labels(*verdicts, tasks=10, **rest):
    rows = [(Item(f"t{t}", f"R{n}"), v) for t in range(tasks) for n, v in enumerate(verdicts)]
    return Labels("labels", tuple(Label(item, verdict, **rest) for item, verdict in rows))


def save_run(folder, task="t0", **fields):
    result = {"format": 1, "task": task, "model": "small", **fields}
    result["requirements"] = [{"id": "R0", "verdict": "pass", "text": "It saves."}]
    folder.mkdir(parents=True)
    (folder / "result.json").write_text(json.dumps(result))


@pytest.mark.parametrize(
    ("second", "warning"),
    [
        ({}, None),
        ({"model": "large"}, "mix models (small in 1 run, large in 1 run)"),
        ({"profile": "abc"}, "mix profiles (none in 1 run, abc in 1 run)"),
        ({"modules": {"search": "off"}}, "mix settings of search (default in 1 run, off in 1 run)"),
        ({"task": "t0"}, "pools several runs on 1 workspace, such as a/result.json and b/result"),
        ({"tuned_on_task": True}, "tuned on 1 task that people labelled"),
        ({"tuned_on_task": True, "task": "unlabelled"}, None),
    ],
)
def test_runs_that_are_not_one_untuned_judge(tmp_path, second, warning):
    save_run(tmp_path / "a", agent="x", modules={"search": "default"})
    save_run(tmp_path / "b", **{"task": "t1", "agent": "x"} | second)
    people = labels("pass")
    for found in (calibrate(people, tmp_path), calibrate(people, people, against=tmp_path)):
        assert [warning in said for said in found.warnings] == ([True] if warning else [])


def test_labels_orphaned_by_a_second_agent_are_explained(tmp_path):
    runs, file = tmp_path / "runs", LabelFile(tmp_path / "labels.csv")
    save_run(runs / "one")
    Answers(file, load_labels(runs).labels, "a", "random", 0).save(0, "pass", None)
    assert not list(cautions(load_labels(runs).labels, file))
    save_run(runs / "two")
    (said,) = cautions(load_labels(runs).labels, file)
    with pytest.raises(InputError, match="1 label could each be several") as error:
        calibrate(file.path, runs)
    assert "has 1 row on no item" in said
    for message in (said, str(error.value)):
        assert all(part in message for part in ("one, two", '"agent" column', "judge run --agent"))
    with file.changing() as contents:
        contents.rows[0].set(agent="one")
    assert not list(cautions(load_labels(runs).labels, file))
    assert calibrate(file.path, runs).n == 1


def test_items_with_nothing_to_show_are_warned_of(tmp_path):
    (said,) = cautions(labels("pass").labels, LabelFile(tmp_path / "labels.csv"))
    assert "no wording and no evidence for 10 items" in said


@pytest.mark.parametrize(("need", "n", "unknown"), [("r0", 20, 0), ("R2", 0, 0), ("R9", 0, 20)])
def test_prerequisites_are_matched_like_ids(need, n, unknown):
    found = calibrate(labels("fail", "pass"), labels("pass", "pass", "pass", needs=(need,)))
    assert found.with_prerequisites.n == found.with_prerequisites.confusion.false_pass == n
    assert sum(o.count for o in found.oddities if o.kind == "unknown prerequisite") == unknown
    assert any('needs "R9"' in said for said in found.warnings) == bool(unknown)


def test_the_true_reason_is_given_for_what_is_missing():
    with pytest.raises(InputError, match="10 answers, and each is unknown or error"):
        calibrate(labels("unknown"), labels("pass"))
    found = calibrate(labels("pass", "fail"), labels("unknown", "error"))
    reasons = {e.undefined for e in (found.kappa, found.passing.recall, found.failing.precision)}
    assert reasons == {"no item has a verdict from both sides"}
    found = calibrate(labels("pass", sample="doubtful"), labels("pass", "fail"))
    assert "chosen as doubtful" in found.corrected.overall.corrected.undefined


def test_only_a_narrow_interval_bounds_the_bias():
    few, many = (labels("pass", "fail", tasks=tasks) for tasks in (5, 500))
    assert "cannot tell" in calibrate(few, few).reading[1]
    assert "within 5 points" in calibrate(many, many).reading[1]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 0, "Judged by small."),
        (["--judge", "runs"], 2, "--judge is given 2 times"),
        (["--against", "runs", "--against", "runs"], 2, "--against is given 2 times"),
        (["--html", "runs/result.json"], 2, "would overwrite"),
    ],
)
def test_the_command_names_the_model_and_guards_its_options(tmp_path, arguments, code, message):
    save_run(tmp_path / "runs")
    (tmp_path / "h.csv").write_text("task,requirement,verdict\nt0,R0,pass")
    command = [sys.executable, "-m", "judge", "calibrate", "--human", "h.csv", "--judge", "runs"]
    done = subprocess.run([*command, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, message in done.stdout + done.stderr) == (code, True)
    assert load_labels(tmp_path / "runs").models == ("small",)
