"""What ablations and probes are built from, and a small set with a model to judge it."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fakes import cite, opinion, reply, task_of
from judge import Judge, Task
from judge.errors import InputError, WaitingForBatch
from judge.fingerprints import as_folder_name
from judge.jobs import Job, load_jobs
from judge.models.scripted import ScriptedModel
from judge.models.session import ChatSession
from judge_calibration.experiments import changes
from judge_calibration.experiments.configuration import Configuration, add_one, leave_one_out
from judge_calibration.experiments.plain import judge_plainly
from judge_calibration.experiments.plain.source import CUT, concatenate
from judge_calibration.experiments.running import folder_names, run_jobs
from loopback import completion, prompt_of

FEATURES = ("export", "archive", "rename")
BUILT = {"one": ("export", "archive"), "two": ("export",), "three": ("rename", "archive")}
QUICK = {"search": "words"}


def write_set(folder, built=BUILT):
    """Tasks that ask for each of `FEATURES`, work that has some, and synthetic labels."""
    lines, labels = [], ["task,requirement,verdict"]
    for name, features in built.items():
        (folder / name).mkdir(parents=True)
        code = [
            f"def {f}(note):\n    print('{name} did {f}', note)\n\n\n{f}(1)\n" for f in features
        ]
        (folder / name / "app.py").write_text("\n".join(code))
        asked = [{"id": f, "text": f"Users can {f} a note."} for f in FEATURES]
        task = {"name": name, "instruction": f"Build {name}.", "requirements": asked}
        (folder / f"{name}.json").write_text(json.dumps(task))
        lines.append(json.dumps({"task": f"{name}.json", "workspace": name}))
        labels += [f"{name},{f},{'pass' if f in features else 'fail'}" for f in FEATURES]
    (folder / "labels.csv").write_text("\n".join(labels))
    (folder / "set.jsonl").write_text("\n".join(lines))
    return folder / "set.jsonl"


def grades(*verdicts):
    rows = (
        {"requirement": n, "reason": "Scripted.", "verdict": v, "p_pass": 0.2 + 0.6 * (v == "pass")}
        for n, v in enumerate(verdicts, 1)
    )
    return json.dumps({"grades": list(rows)})


def steady(body):
    """Passes a feature whose code it is shown. As the plain baseline, it passes everything."""
    prompt = prompt_of(body)
    if "<source>" in prompt:
        return grades(*["pass"] * len(FEATURES))
    found = cite(prompt, f"did {asked_in(prompt)}")
    return reply(opinion("pass", found) if found else opinion("fail", absent=True))


def asked_in(prompt):
    return re.search(r"<requirement>\nUsers can (\w+)", prompt)[1]


def requests_in(folder):
    return [json.loads(line) for line in (folder / "requests.jsonl").read_text().splitlines()]


def answer(folder, model=steady):
    with open(folder / "replies.jsonl", "a") as replies:
        for request in requests_in(folder):
            response = {"status_code": 200, "body": completion(model(request["body"]))}
            line = {"custom_id": request["custom_id"], "response": response}
            replies.write(json.dumps(line) + "\n")


def test_one_batch_holds_the_requests_of_every_job(tmp_path):
    jobs = load_jobs(write_set(tmp_path))
    judge = Judge("m", batch=tmp_path / "batch", modules=QUICK)
    with pytest.raises(WaitingForBatch, match="3 of 3 runs"):
        run_jobs(judge, jobs, tmp_path / "out")
    assert len(requests_in(tmp_path / "batch")) == 9
    answer(tmp_path / "batch")
    results = run_jobs(judge, jobs, tmp_path / "out")
    passed = {r.task: {v.id for v in r.requirements if v.verdict == "pass"} for r in results}
    assert passed == {name: set(features) for name, features in BUILT.items()}
    assert json.loads((tmp_path / "out/two/result.json").read_text())["task"] == "two"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.text("aA1./\\ é\0@+", max_size=80) | st.sampled_from(["a", "A", "..", "a+2"]), max_size=6
    )
)
def test_every_job_gets_a_safe_folder_of_its_own(names):
    tasks = (Task(name=n, requirements=task_of("Anything.").requirements) for n in names)
    folders = list(folder_names([Job(task, None, None) for task in tasks]))
    assert len({folder.lower() for folder in folders}) == len(names)
    assert all(re.fullmatch(r"[\w@][\w@.+-]{0,75}", folder, re.ASCII) for folder in folders)
    assert as_folder_name("todo-api") == "todo-api"


def test_the_usual_lists_skip_what_cannot_matter():
    base = Configuration(modules={"memory": "off", "read": "head"})
    names = [c.name for c in leave_one_out(base, trajectories=False)]
    assert names == ["no-graph", "no-locate", "no-read", "no-search", "no-plan"]
    steps = {c.name: c.modules for c in add_one(base, trajectories=True)}
    assert set(steps["only-check"].values()) == {"off"} and len(steps["only-check"]) == 7
    left = dict.fromkeys(("memory", "search", "retrieve", "plan"), "off")
    assert steps["plus-read"] == {"read": "head", **left}


def test_a_configuration_changes_only_what_it_names(tmp_path):
    base = Configuration(model="m", base_url="u", modules={"read": "head"}, profile=tmp_path)
    small = changes.from_option("small: model=rules, profile=none, max-steps=3,Plan=off", base)
    assert (small.name, small.model, small.base_url, small.profile) == (
        "small",
        "rules",
        None,
        None,
    )
    assert small.modules == {"read": "head", "plan": "off"}
    assert (small.budget.steps, small.budget.tokens) == (3, base.budget.tokens)
    (tmp_path / "c.yaml").write_text("format: 1\nagain:\nown: {check: c.py:C, search: off}")
    again, own = changes.from_file(tmp_path / "c.yaml", base)
    assert (again.modules, again.profile) == (base.modules, tmp_path)
    assert own.modules == {"read": "head", "search": "off", "check": f"{tmp_path}/c.py:C"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: {serch: off}", 'line 1: "a": unknown key "serch"; did you mean "search"'),
        ("a: {}\n../b: {}", "line 2: .*start with a name"),
        ("a: {max_tokens: 3}", "max_tokens: input should be greater"),
        ("a: {read: [head]}", "read needs one value"),
        ("a: off", "write its changes as"),
        ("- a", "write each configuration as"),
        ("format: 2", "this release reads format 1"),
    ],
)
def test_a_bad_configuration_is_named(tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        list(changes.from_file(tmp_path / "c.yaml", Configuration()))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([*"a:=, .", "read", "max_steps", "profile", "1", "\0"])))
def test_any_option_is_a_configuration_or_an_input_error(pieces):
    try:
        found = changes.from_option(written := "".join(pieces), Configuration())
    except InputError as error:
        assert str(error).startswith("--config")
    else:
        assert found.name == written.partition(":")[0].strip()


def test_the_plain_source_is_the_agents_own_and_masked(make_workspace):
    files = {
        "src/app.js": "const password = 'hunter2hunter2'\n",
        "package-lock.json": "{}",
        "src/packed.js": "var a=1;" * 2_000,
        "dist/app.js": "built()",
        "build/report.py": "named()",
        "rows.csv": "a,b\n" + "1,2\n" * 5_000,
        "weights.bin": bytes(range(256)),
    }
    source = concatenate(make_workspace(files), task_of("`build/report.py` runs."), 60_000)
    assert re.findall("=== (.*) ===", source.text) == ["build/report.py", "src/app.js", "rows.csv"]
    assert "hunter2" not in source.text and len(source.text) < 4_500
    assert set(source.left_out) == set(files) - {"src/app.js", "build/report.py"}


def test_the_limit_cuts_what_matters_least_and_says_so(make_workspace):
    files = {f"{name}.py": f"print('{name}')\n" * 100 for name in ("aside", "invoice", "other")}
    workspace = make_workspace(files | {"README.md": "Invoices are printed.\n" * 100})
    model = ScriptedModel(lambda body: grades("pass"))
    job = Job(task_of("An invoice is printed.", negate=True), None, workspace.root)
    result = judge_plainly(job, ChatSession(model), 500, [])
    prompt = prompt_of(model.requests[0])
    assert files["invoice.py"].strip() in prompt and f"other.py {CUT}" in prompt
    assert result.skipped == dict.fromkeys(("README.md", "aside.py", "other.py"), CUT)
    assert (result["R1"].verdict, result["R1"].p_pass, result.usage.calls) == ("fail", 0.2, 1)


def test_a_plain_reply_that_skips_a_requirement_is_an_error(make_workspace):
    job = Job(task_of("One.", "Two."), None, make_workspace({}).root)
    result = judge_plainly(job, ChatSession(ScriptedModel(lambda body: grades("pass"))), 500, [])
    assert [(r.verdict, r.p_pass) for r in result.requirements] == [("error", None)] * 2
