"""`judge label`: its order, its file and its server. The page is in `test_labelling_page`."""

import csv
import http.client
import json
import signal
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.errors import InputError
from judge.evidence import Evidence
from judge_calibration.labelling import excerpts
from judge_calibration.labelling.answers import Answer, Answers
from judge_calibration.labelling.desk import Desk
from judge_calibration.labelling.label_file import LabelFile
from judge_calibration.labelling.order import arrange
from judge_calibration.labelling.server import Server
from judge_calibration.labels.label import Item, Label
from judge_calibration.labels.load import load_labels

QUEUE = [
    Label(Item("t", f"R{n}"), "fail", n / 20, text=f"Thing {n}.", reason=f"Opinion {n}.")
    for n in range(20)
]


def answers(path, queue=QUEUE, rater="a", order="random"):
    return Answers(LabelFile(path), queue, rater, order, 0)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def call(url, route, body=None, **headers):
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=20)
    headers = {"Origin": f"http://{address.netloc}"} | headers
    headers = {name: value for name, value in headers.items() if value}
    connection.request(
        "POST" if body else "GET", address.path + route, body and json.dumps(body), headers
    )
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def command(*arguments):
    return [sys.executable, "-m", "judge", "label", "--no-browser", *map(str, arguments)]


@contextmanager
def labelling(*arguments):
    """The real command, and the address that it prints."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell's background job ignores Ctrl-C, and its children would too.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command(*arguments), **pipes) as process:
        signal.signal(signal.SIGINT, before)
        try:
            url = process.stdout.readline().strip()
            assert url, process.stderr.read()
            yield process, url
        finally:
            process.kill()


@pytest.fixture
def served(tmp_path):
    with Server(Desk(answers(tmp_path / "labels.csv"))) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.url
        server.shutdown()


def test_the_random_order_is_uniform_and_stable():
    firsts = Counter(arrange(QUEUE[:4], "random", seed)[0].item for seed in range(2_000))
    assert all(440 < firsts[label.item] < 560 for label in QUEUE[:4])
    whole = arrange(QUEUE, "random", 1)
    assert arrange(QUEUE[9::-1], "random", 1) == [label for label in whole if label in QUEUE[:10]]


def test_the_doubtful_order():
    said = [("unknown", 0.5), ("unknown", 0.2), ("pass", 0.6), ("fail", 0.1), ("error", None)]
    labels = [Label(Item("t", str(n)), *verdict) for n, verdict in enumerate(said)]
    assert arrange(labels[::-1], "doubtful", 0) == labels


NAMES = st.text("'=+-@,;\t\n\"| é01.R", min_size=1, max_size=6).map(str.strip).filter(bool)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.builds(Item, NAMES, NAMES, NAMES), NAMES, NAMES)
def test_any_text_is_read_back_exactly_and_is_no_formula(tmp_path_factory, item, rater, note):
    path = tmp_path_factory.mktemp("out") / "labels.csv"
    answers(path, [Label(item, "pass", text=note)], rater).save(0, "fail", note)
    labels = load_labels(path)
    assert labels.labels == (
        Label(item, "fail", None, rater, None, (), note, note, (), "random", "labels.csv: row 2"),
    )
    assert not labels.oddities
    assert not any(cell.startswith(tuple("=+-@")) for cell in rows(path)[0].values())


def test_a_file_that_a_spreadsheet_saved_is_resumed_with_all_that_was_added(tmp_path):
    path, queue = tmp_path / "labels.csv", [Label(Item("Zoë", n), "pass") for n in ("1.10", "01")]
    answers(path, queue).save(0, "pass", "=1+1")
    saved = [["My labels"], ["mine", *rows(path)[0]], ["keep", *rows(path)[0].values()]]
    with path.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(saved)
    assert answers(path, queue).save(1, "fail", None) == {
        0: Answer("pass", "pass", "=1+1"),
        1: Answer("fail", "fail", ""),
    }
    assert path.read_text("utf-8-sig").splitlines()[:3] == [";".join(row) for row in saved]
    assert [label.item for label in load_labels(path).labels] == [label.item for label in queue]
    book = openpyxl.Workbook()
    for row in saved:
        book.active.append(row)
    book.save(tmp_path / "labels.xlsx")
    (label,) = load_labels(tmp_path / "labels.xlsx").labels
    assert (label.item, label.reason) == (queue[0].item, "=1+1")


def test_a_change_after_the_reveal_is_recorded(tmp_path):
    mine = answers(path := tmp_path / "labels.csv")
    mine.save(0, "pass", "why")
    assert mine.save(0, "fail", None) == {0: Answer("fail", "pass", "why")}
    assert [row["changed_after_reveal"] for row in rows(path)] == ["yes"]
    labels = load_labels(path)
    assert labels.labels[0].verdict == "fail"
    assert [(o.kind, o.count) for o in labels.oddities] == [("changed after the reveal", 1)]


def test_a_doubtful_item_joins_the_random_sample_when_the_shuffle_reaches_it(tmp_path):
    doubtful = answers(path := tmp_path / "labels.csv", [QUEUE[1], QUEUE[5]], order="doubtful")
    doubtful.save(0, "pass", None)
    doubtful.save(1, "pass", None)
    answers(path).save(0, "fail", None)
    samples = {label.item.requirement: label.sample for label in load_labels(path).labels}
    assert samples == {"R0": "random", "R1": "random", "R5": "doubtful"}


def test_raters_who_save_at_once_lose_nothing(tmp_path):
    def label_all(rater):
        for at in range(8):
            answers(tmp_path / "labels.csv", rater=rater).save(at, "pass", None)

    with ThreadPoolExecutor() as pool:
        list(pool.map(label_all, "abc"))
    labels = load_labels(tmp_path / "labels.csv").labels
    assert Counter(label.rater for label in labels) == {"a": 8, "b": 8, "c": 8}


@pytest.mark.parametrize(
    "content",
    [
        b"task,requirement,verdict\nt,R1,pass\n",
        b"task,requirement,agent,rater,verdict,changed_after_reveal,format\nt,R1,,a,pass,no,2\n",
        b"Shopping list\n",
        bytes(range(256)),
    ],
)
def test_another_file_is_never_touched(tmp_path, content):
    (path := tmp_path / "labels.csv").write_bytes(content)
    with pytest.raises(InputError, match=r"labels\.csv"):
        answers(path).begin()
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (content, [path])


def test_quotes_come_in_the_order_of_their_places_and_a_changed_file_is_said_to_be(make_workspace):
    workspace = make_workspace({"a.py": "".join(f"x = {n}\n" for n in range(1, 4_502))})
    evidence = [Evidence(source="a.py", lines=(n, n), quote="x = 20") for n in (30, 20)]
    found, stale = excerpts.quotes(evidence, workspace)
    assert (found["first"], found["marked"], len(found["lines"])) == (14, [20, 20], 13)
    assert (stale["lines"], stale["stale"]) == (["x = 20"], True)
    pages = [excerpts.file_page(workspace, "a.py", line) for line in (2_000, 2_001, 9_999)]
    assert [(page["lines"][0], page["more"]) for page in pages] == [
        ("x = 1", True), ("x = 2001", True), ("x = 4001", False),
    ]  # fmt: skip


def test_the_judges_opinion_is_sent_only_after_the_answer(served):
    before = "".join(call(served, route)[1] for route in ("", "item", "item?at=0", "item?at=5"))
    assert "Thing 0." in before
    assert "Opinion" not in before
    assert '"p_pass"' not in before
    assert call(served, "answer", {"at": 5, "verdict": "pass"})[0] == 409
    after = json.loads(call(served, "answer", {"at": 0, "verdict": "pass"})[1])
    assert after.pop("saved")["judge"] == {"verdict": "fail", "p_pass": 0, "reason": "Opinion 0."}
    assert after["item"]["text"] == "Thing 1."
    assert "Opinion" not in json.dumps(after)


def test_only_the_page_itself_is_answered(served, tmp_path):
    reply = {"at": 0, "verdict": "pass"}
    assert call(served.rsplit("/", 2)[0] + "/guess/", "item")[0] == 403
    assert call(served, "item", Host="elsewhere.invalid", Origin=None)[0] == 403
    for origin in ("http://elsewhere.invalid", "null", None):
        assert call(served, "answer", reply, Origin=origin)[0] == 403
    for wrong in ({"verdict": "so"}, {"at": -1}, {"note": "x" * 2_001}):
        assert call(served, "answer", reply | wrong)[0] == 400
    assert [call(served, route)[0] for route in ("item?at=x", "files?at=0", "x")] == [400, 409, 404]
    assert not (tmp_path / "labels.csv").exists()


def test_a_killed_command_loses_nothing_and_resumes(tmp_path):
    judged, out = tmp_path / "judge.csv", tmp_path / "new" / "labels.csv"
    judged.write_text("task,requirement,verdict\n" + "".join(f"t,{n},pass\n" for n in range(9)))
    arguments = judged, "--out", out, "--count", 3, "--seed", 4
    with labelling(*arguments) as (_, url):
        waiting = json.loads(call(url, "answer", {"at": 0, "verdict": "fail"})[1])
    with labelling(*arguments) as (process, url):
        resumed = json.loads(call(url, "item")[1])
        taken = subprocess.run(
            command(*arguments, "--port", urlsplit(url).port), capture_output=True, text=True
        )
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 0
        assert f"1 of 3 items labelled in {out}" in process.stderr.read()
    assert (resumed["at"], resumed["total"], resumed["item"]) == (1, 3, waiting["item"])
    assert [label.verdict for label in load_labels(out).labels] == ["fail"]
    assert (taken.returncode, "choose another" in taken.stderr) == (2, True)
