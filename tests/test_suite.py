"""What a suite judges, and what it judges again."""

import json
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from fakes import task_of
from judge import Budget, InputError, Judge, ModelAccessError, ModelError, WaitingForBatch
from judge.jobs import Line
from judge.models.endpoint import Endpoint
from judge.models.scripted import ScriptedModel
from judge.saved import load_result
from judge.store import load_results
from judge.store.writing import Enrolled
from judge.suite.clerk import Clerk
from judge.suite.local import _round
from judge.suite.progress import Progress
from judge.suite.run import open_suite
from judge.suite.settings import Item, Outcome, Settings
from judge.suite.turnstile import FAILURES_IN_A_ROW, ServerDown
from judge_calibration import calibrate
from loopback import Loopback, closed_url, error, prompt_of
from suites import suite, verdicts  # noqa: F401
from test_experiments import QUICK, answer, asked_in, requests_in, steady

# ruff: noqa: F811
LOG = [
    {"role": "user", "content": "Add export."},
    {"role": "assistant", "content": "I did export."},
]


def test_each_line_gets_the_result_of_a_run_and_a_second_go_asks_nothing(suite):
    entries = suite.run()
    alone = Judge(ScriptedModel(steady), modules=QUICK, cache=False)
    assert entries[1].result == alone.run(suite.home / "two.json", suite.home / "two")
    assert [entry.name for entry in entries] == ["one", "two", "three"]
    assert (suite.last.made, suite.last.paid.calls) == (9, 9)
    assert suite.run() == entries and not suite.asked and suite.last.paid.calls == 0
    assert load_result(suite.out / "runs/two") == entries[1].result
    assert calibrate(suite.home / "labels.csv", suite.out).n == 9


@pytest.mark.parametrize(
    ("file", "old", "new", "asked"),
    [
        ("one.json", "rename a note", "rename any note", ["rename"]),
        ("one.json", "Build one", "Make one", ["archive", "export", "rename"]),
        ("one/app.py", "(1)", "(2)", ["archive", "export", "rename"]),
        ("one/app.py", "(1)", "(1)", []),
        ("one.json", '"name": "one"', '"name": "first"', []),
    ],
)
def test_only_what_changed_is_judged_again(suite, file, old, new, asked):
    suite.run()
    suite.edit(file, old, new)
    suite.run()
    assert sorted(suite.asked) == asked


def test_weights_and_prerequisites_only_rescore(suite):
    suite.run()
    suite.edit("one.json", '"id": "export"', '"id": "export", "weight": 2, "needs": ["rename"]')
    result = suite.run()[0].result
    assert not suite.asked
    assert (result.score.low, result.score_with_prerequisites.low) == (0.75, 0.25)


def test_another_judge_judges_again_and_the_first_one_s_verdicts_stay(suite):
    suite.write(suite.lines()[:1])
    first = suite.run()
    for other in ({"budget": Budget(steps=9)}, {"modules": QUICK | {"read": "head"}}):
        suite.run(**other)
        assert len(suite.asked) == 3
    with Loopback(suite.model) as server, Loopback(suite.model) as moved:
        for name, url in (("a", server.url), ("b", server.url), ("b", moved.url)):
            suite.run(model=name, base_url=url)
            assert len(suite.asked) == 3
    assert suite.run(concurrency=1, cache=True, samples=1) == first and not suite.asked


def test_a_trajectory_needs_no_workspace_and_counts_by_its_content(suite):
    (suite.home / "log.json").write_text(json.dumps(LOG))
    suite.write([{"task": "one.json", "trajectory": "log.json"}])
    assert suite.run(model="rules")[0].result and suite.last.made == 3
    (suite.home / "log.json").rename(suite.home / "moved.json")
    suite.write([{"task": "one.json", "trajectory": "moved.json"}])
    assert suite.run(model="rules")[0].result and suite.last.made == 0
    suite.edit("moved.json", "I did", "I did not")
    assert suite.run(model="rules")[0].result and suite.last.made == 3


def test_moved_work_keeps_its_verdicts_and_what_is_removed_leaves_the_results(suite):
    before = suite.run()
    (suite.home / "two").rename(suite.home / "elsewhere")
    suite.write([{"task": "two.json", "workspace": "elsewhere", "agent": "b"}, suite.lines()[0]])
    suite.edit("one.json", ', {"id": "rename", "text": "Users can rename a note."}', "")
    suite.home.rename(suite.folder / "moved")
    suite.file = suite.folder / "moved" / suite.file.name
    after = suite.run()
    assert not suite.asked and after[0].result.requirements == before[1].result.requirements
    assert verdicts(after[1]) == ["pass", "pass"]
    assert list(load_results(suite.out).entries()) == after
    assert sorted(os.listdir(suite.out / "runs")) == ["one", "two@b"]


def test_a_verdict_on_work_that_changed_meanwhile_is_not_trusted_later(suite):
    suite.write(suite.lines()[:1])
    code = (file := suite.home / "one/app.py").read_text()
    suite.answer = lambda body: file.write_text("") or steady(body)
    suite.run()
    file.write_text(code)
    suite.answer = steady
    assert verdicts(suite.run()[0]) == ["pass", "pass", "fail"] and suite.last.made == 3


def test_a_named_file_among_the_dependencies_counts_too(suite):
    (file := suite.home / "one/.cache/table.csv").parent.mkdir()
    file.write_text("a,b\n1,2\n")
    suite.edit("one.json", "Users can rename a note.", "A table is saved as `.cache/table.csv`.")
    assert verdicts(suite.run(model="rules")[0])[2] == "pass"
    file.write_text("")
    assert verdicts(suite.run(model="rules")[0])[2] == "fail" and suite.last.made == 1


def test_a_bad_line_keeps_its_place_and_costs_only_itself(suite, caplog):
    one = suite.lines()[0]
    bad = {
        '{"task": "one.json", "workspace":': "line 1, column 34: not valid JSON",
        '["one.json"]': "line 2: write it as",
        '{"task": "one.json", "workspace": "gone"}': "gone is not a folder",
        '{"task": "labels.csv", "workspace": "one"}': "line 4: ",
        '{"task": "one.json", "workspace": "one", "trajectroy": "x"}': 'mean "trajectory"',
        '{"task": "one.json", "workspace": "one", "trajectory": "one/app.py"}': "line 6: ",
        '{"task": "one.json", "workspace": "a\\u0000\\ud800", "agent": "\\ud800"}': "not a folder",
    }
    suite.write([*bad, "", one | {"seed": 1}, one | {"seed": [2]}])
    *lost, first, second = suite.run()
    for entry, cause in zip(lost, bad.values(), strict=True):
        assert entry.result is None and cause in entry.problem
    assert first.name != second.name and first.result == second.result is not None
    assert caplog.text.count('"seed" is passed over') == 1


def test_errors_alone_are_judged_again(suite):
    suite.answer = lambda body: "No." if asked_in(prompt_of(body)) == "archive" else steady(body)
    assert verdicts(suite.run()[0]) == ["pass", "error", "fail"]
    suite.answer = steady
    assert verdicts(suite.run()[0]) == ["pass", "pass", "fail"] and suite.asked == ["archive"] * 3


def test_an_error_that_the_server_caused_gets_another_round(suite):
    def falters(body):
        first = asked_in(prompt_of(body)) == "rename" and suite.asked.count("rename") == 1
        return error(429, "Later.", retry_after="9999") if first else steady(body)

    suite.answer = falters
    with Loopback(suite.model) as server:
        entries = suite.run(model="m", base_url=server.url)
    assert "error" not in [verdict for entry in entries for verdict in verdicts(entry)]
    assert (len(suite.asked), suite.last.paid.calls) == (10, 9)


@pytest.mark.parametrize("cache", [False, True])
def test_a_reply_that_came_before_a_stop_is_not_paid_for_again(suite, cache):
    def second_is_refused(body):
        if len(suite.asked) == 2:
            raise ModelAccessError("the quota is spent")
        return steady(body)

    suite.write([{"task": "one.json", "workspace": "one"}])
    asked = [{"id": "R", "text": "Users can export a note."}]
    (suite.home / "one.json").write_text(json.dumps({"requirements": asked}))
    options = {"samples": 2, "concurrency": 1}
    suite.answer = second_is_refused
    with pytest.raises(ModelAccessError):
        suite.run(cache=cache, **options)
    suite.answer = steady
    resumed = suite.run(cache=cache, **options)
    assert len(suite.asked) == suite.last.paid.calls == 1
    shutil.rmtree(suite.out)
    assert suite.run(**options) == resumed and resumed[0].result.usage.calls == 2


@pytest.mark.parametrize(("lines", "requirements"), [(8, 1), (1, 8)])
def test_concurrency_counts_requests_whatever_the_size_of_the_tasks(suite, lines, requirements):
    together, flying, most = threading.Barrier(4, timeout=60), set(), []

    def in_fours(body):
        flying.add(threading.get_ident())
        most.append(len(flying))
        together.wait()
        flying.discard(threading.get_ident())
        return steady(body)

    asked = [f"Users can export a note in {n} ways." for n in range(requirements)]
    (suite.home / "one.json").write_text(json.dumps({"requirements": asked}))
    suite.write(suite.lines()[:1] * lines)
    suite.answer = in_fours
    assert {v for entry in suite.run(concurrency=4) for v in verdicts(entry)} == {"pass"}
    assert max(most) == 4


def test_two_runs_of_one_suite_at_once_pay_once(suite):
    calls = []
    model = ScriptedModel(lambda body: calls.append(body) or steady(body))
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: suite.run(model=model, cache=False), range(2))
    assert first == second and all(entry.result for entry in first) and len(calls) == 9


def test_two_suites_share_a_store(suite):
    lines = suite.lines()
    suite.write(lines[:2])
    suite.run()
    suite.file = suite.home / "second.jsonl"
    suite.write(lines[1:])
    assert [entry.name for entry in suite.run()] == ["two", "three"] and len(suite.asked) == 3
    assert {entry.name for entry in load_results(suite.out).entries()} == {"one", "two", "three"}


def test_a_server_that_is_down_stops_the_suite_early(suite):
    suite.write(suite.lines() * 100)
    with pytest.raises(ServerDown, match="cannot reach") as stopped:
        suite.run(model=Endpoint("m", closed_url(), backoff=0.001))
    assert isinstance(stopped.value, ModelError)
    judged = [entry for entry in load_results(suite.out).entries() if entry.result]
    assert len(judged) < FAILURES_IN_A_ROW


def test_a_stop_that_no_open_line_meets_is_still_told(suite):
    run = open_suite(Settings(suite.file, suite.out, {"model": "rules"}))
    with closing(Clerk(run.settings)) as clerk, ThreadPoolExecutor(1) as pool:
        clerk.stop()
        assert [outcome.state for outcome in _round(clerk, pool, 1, run.items)] == ["stopped"]


def test_one_batch_holds_every_line_s_requests(suite):
    batch = {"model": "m", "batch": suite.folder / "batch"}
    with pytest.raises(WaitingForBatch, match="3 of 3 lines"):
        suite.run(concurrency=1, **batch)
    assert len(requests_in(batch["batch"])) == 9
    with ThreadPoolExecutor() as pool:
        waited = pool.submit(suite.run, wait=True, **batch)
        answer(batch["batch"])
    assert verdicts(waited.result()[2]) == ["fail", "pass", "pass"]


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not on PATH")
def test_a_resumed_line_keeps_the_traces_of_its_earlier_verdicts(suite):
    asked = [{"text": f"Step {n} works.", "run": f"echo {n} $RANDOM$RANDOM"} for n in "ab"]
    (suite.home / "one.json").write_text(json.dumps({"requirements": asked}))
    suite.write(suite.lines()[:1])
    before = suite.run(model="rules", execute=True)[0].result
    suite.edit("one.json", "echo b", "echo c")
    after = suite.run(model="rules", execute=True)[0].result
    assert suite.last.made == 1 and after.requirements[0] == before.requirements[0]
    again = Judge("rules", traces=after.traces).run(suite.home / "one.json", suite.home / "one")
    assert [r.evidence for r in again.requirements] == [r.evidence for r in after.requirements]


def test_nothing_is_written_in_a_workspace(suite):
    suite.out = suite.home / "three/out"
    with pytest.raises(InputError, match="--out must be outside"):
        suite.run()
    assert not suite.out.exists()
    shutil.copytree(suite.home / "one", suite.home / "runs/one")
    suite.write([{"task": "one.json", "workspace": "runs/one"}])
    suite.out = suite.home
    with pytest.raises(InputError, match="results go here"):
        suite.run()


def test_the_time_left_goes_by_new_verdicts_alone():
    task, now = task_of("A.", "B.", "C."), [0.0]
    items = [Item(Line(f"line {n}", task), Enrolled(str(n), str(n))) for n in range(12)]
    progress = Progress(items, lambda: now[0])
    now[0] = 60
    for outcome in (Outcome(items[0], "kept"), Outcome(items[1], "judged", made=3)):
        progress.note(outcome)
    assert str(progress) == "2 of 12 lines, about 10 min left"
