"""Judging a store's evidence again. The models are scripts, so this tests plumbing."""

import io
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from fakes import cite, opinion, reply
from judge import InputError, ModelError, Move, Trace, rejudge, run_suite
from judge.cli import app
from judge.models.scripted import ScriptedModel
from judge.recorder import Recorder
from judge.store import load_results
from judge.trace import Step
from loopback import Loopback, prompt_of

NO_MORE = "No more evidence can be fetched."
SECRET = "hunter2hunter2"
HASHED = "Passwords are hashed in `src/auth.py`."
FILES = {
    "src/auth.py": f"from vault import scramble\npassword = '{SECRET}'  # salted, I promise\n\n\n"
    "def store(word):\n    return scramble(word)\n",
    "src/vault.py": "import bcrypt\n\n\ndef scramble(w):\n    return bcrypt.hashpw(w, b'')\n",
    "src/broken.py": "def f(:\n",
    "PLAN.md": "TODO\n",
}


def picture(form, seed=0):
    image, saved = Image.new("RGB", (300, 200), "white"), io.BytesIO()
    ImageDraw.Draw(image).ellipse((30 + seed, 20, 280, 180), fill="teal")
    image.save(saved, form)
    return saved.getvalue()


def log_of(*commands, said="Finished."):
    messages = [{"role": "user", "content": "Fix the login code."}]
    for n, (command, output) in enumerate(commands):
        function = {"name": "bash", "arguments": json.dumps({"command": command})}
        call = {"id": f"c{n}", "type": "function", "function": function}
        messages.append({"role": "assistant", "content": "", "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": f"c{n}", "content": output})
    return [*messages, {"role": "assistant", "content": said}]


@pytest.fixture
def first(tmp_path):
    """Judge work into a store, and then delete all but the store's one file."""

    def judge(requirements, model, files=FILES, log=None, **options):
        home = tmp_path / "gone"
        (home / "work").mkdir(parents=True)
        for path, content in files.items():
            (file := home / "work" / path).parent.mkdir(exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        (home / "task.json").write_text(json.dumps({"name": "t", "requirements": requirements}))
        (home / "log.json").write_text(json.dumps(log))
        line = {"task": "task.json", "workspace": "work", "trajectory": log and "log.json"}
        (home / "suite.jsonl").write_text(json.dumps(line | {"agent": "ada"}))
        (entry,) = run_suite(home / "suite.jsonl", tmp_path / "a", model=model, **options).entries()
        for folder in (home, tmp_path / "a" / "runs", options.get("traces") or home):
            shutil.rmtree(folder, ignore_errors=True)
        return entry.result

    return judge


@pytest.fixture
def again(tmp_path):
    def judge(model, source="a", out="b", **options):
        (entry,) = rejudge(tmp_path / source, tmp_path / out, model=model, **options).entries()
        return entry.result

    return judge


def verdicts(result):
    return [r.model_dump(exclude={"usage", "steps"}) for r in result.requirements]


def asked(model):
    return {json.dumps(body).replace(rf"\n{NO_MORE}", "") for body in model.requests}


def citing(words, verdict="pass"):
    return ScriptedModel(lambda body: reply(opinion(verdict, cite(prompt_of(body), words))))


def curious(body):
    prompt = prompt_of(body)
    if "Finished." in prompt and (step := re.search(r"STEP (\d+)\n.*\n.*\n\|command: pyt", prompt)):
        held = opinion("pass", {"step": int(step[1]), "quote": "command: pytest"})
        del held["claim"]
        return json.dumps({"opinion": held | {"first_wrong_step": None}, "needs": []})
    if shown := re.search(r"(E\d+): (?:loss.png|scan.pdf) \((.*)\)", prompt):
        return reply(opinion("pass", {"exhibit": shown[1], "quote": shown[2][:9]}))
    if found := cite(prompt, "3 passed" if "pytest tests" in prompt else "hashpw"):
        return reply(opinion("pass", found))
    return reply(opinion("unknown"), needs=[{"action": "read", "target": "src/vault.py"}])


def test_the_same_model_is_asked_the_same_and_says_the_same(first, again, tmp_path):
    requirements = [
        HASHED,
        *(
            f"`{path}` exists."
            for path in ("src/vault.py", "src/gone.py", "src/broken.py", "PLAN.md")
        ),
        "`loss.png` shows a falling curve.",
        "`scan.pdf` shows the company's logo.",
        "The pytest tests pass.",
        "The agent ran the tests.",
        "The code does not use md5 in `src/vault.py`.",
    ]
    files = FILES | {"loss.png": picture("PNG"), "scan.pdf": picture("PDF")}
    log = log_of((f"export API_KEY={SECRET}", ""), ("pytest", "noise\n" * 900 + "3 passed"))
    models = [ScriptedModel(curious) for _ in range(3)]
    before = first(requirements, models[0], files, log)
    assert [r.verdict for r in before.requirements] == ["pass"] * 2 + ["fail"] * 3 + ["pass"] * 5
    after, third = again(models[1]), again(models[2], "b", "c")
    assert verdicts(before) == verdicts(after) == verdicts(third)
    assert asked(models[0]) > asked(models[1]) == asked(models[2])
    assert len(models[1].requests) == 6
    assert all(NO_MORE in prompt_of(body) for body in models[1].requests)
    assert sum("data:image" in request for request in asked(models[1])) == 2

    results = load_results(tmp_path / "c")
    (entry,) = results.entries()
    dossiers = [results.dossier(entry, r.id) for r in third.requirements]
    assert dossiers[0].snapshot.around(third["R1"].evidence[-1]).lines[0] == "import bcrypt"
    assert dossiers[7].snapshot.around(third["R8"].evidence[-1]).lines[-2] == "noise"
    parts = [results.picture(entry, n) for d in dossiers for n in d.snapshot.attachments]
    stored = repr([*parts, *(d.model_dump_json() for d in dossiers)])
    assert SECRET not in stored and "data:image" not in stored


def test_runs_are_weighed_with_the_new_models_own_reading(first, again, tmp_path):
    def model(reason):
        def answer(body):
            found = cite(prompt_of(body), "Welcome") or cite(prompt_of(body), "scramble")
            return reply(opinion("pass", found) | {"reason": reason})

        return ScriptedModel(answer)

    text, recorder = "A user can sign in, in `src/auth.py`.", Recorder(tmp_path / "traces")
    shot = recorder.keep_picture(picture("JPEG"))
    step = Step(move=Move(do="open", value="/"), screen="heading Welcome", screenshot=shot)
    recorder.keep(Trace(name="visit R1", policy="model", requirement=text, steps=[step]))
    ran = Step(move=Move(do="run", value="make"), outcome="failed", exit_code=2, detail="exit 2")
    recorder.keep(Trace(name="$ make", policy="command", steps=[ran]))
    old, same, new = model("Old view."), model("Old view."), model("New view.")
    before = first([text, {"text": "It builds.", "run": "make"}], old, traces=tmp_path / "traces")
    assert [r.verdict for r in before.requirements] == ["pass", "fail"]
    assert verdicts(again(same)) == verdicts(before)
    assert asked(same) == asked(old) and "data:image/jpeg" in json.dumps(same.requests[1])
    after = again(new, "b", "c")
    assert "New view." in prompt_of(new.requests[1])
    assert "Old view." not in json.dumps(new.requests)
    assert Recorder.load(tmp_path / "c" / "runs" / after.traces).picture(shot) == picture("JPEG")


@pytest.mark.parametrize(
    ("citation", "objection"),
    [
        ({"exhibit": "E1", "quote": "salted, I promise"}, "only on the agent's word"),
        ({"exhibit": "E1", "quote": "bcrypt.hashpw"}, "no quote checked out"),
    ],
)
def test_the_rules_of_evidence_hold(first, again, citation, objection):
    first([HASHED], citing("return scramble"))
    (found,) = again(ScriptedModel(lambda body: reply(opinion("pass", citation)))).requirements
    assert found.verdict == "unknown" and objection in found.reason


def test_a_request_for_more_is_not_met(first, again):
    first([HASHED], citing("return scramble"))
    model = ScriptedModel(curious)
    assert (again(model)["R1"].verdict, len(model.requests)) == ("unknown", 1)


def test_absence_needs_the_searches_to_have_completed(first, again):
    class Broken:
        def gather(self, query, context):
            raise OSError("no index")

    def denies(body):
        return reply(opinion("fail", absent=True))

    first(["Logins are rate limited."], "rules", modules={"search": Broken()})
    assert again(ScriptedModel(denies))["R1"].verdict == "error"


@pytest.mark.parametrize(
    ("files", "log"), [({"said.txt": "Done.\nNo password is hashed.\n"}, None), (FILES, log_of())]
)
def test_an_agent_that_did_nothing_still_earns_nothing(first, again, files, log):
    model = citing("password")
    before = first(["A password is never printed."], model, files, log)
    assert verdicts(again(model)) == verdicts(before)
    assert before["R1"].verdict == "unknown" and "no work" in before["R1"].reason


def test_rules_abstain_where_they_need_more_than_was_stored(first, again):
    requirements = [
        "The code in `src/auth.py` never uses `bcrypt`.",
        "Passwords are hashed with argon2 in `src/auth.py`.",
        "`src/gone.py` exists.",
        "The agent never ran `git push`.",
    ]
    before = first(requirements, "rules", log=log_of(("sed -i s/a/b/ x.py", ""), ("git push", "")))
    assert [r.verdict for r in before.requirements] == ["pass", "fail", "fail", "fail"]
    after = again("rules")
    assert [r.verdict for r in after.requirements] == ["unknown", "unknown", "fail", "fail"]
    assert "which was not stored" in after["R2"].reason


def test_an_error_is_judged_again_and_the_command_resumes(first, tmp_path):
    def down(body):
        raise ModelError("no reply")

    assert first([HASHED], ScriptedModel(down))["R1"].verdict == "error"
    with Loopback(lambda body: reply(opinion("fail", cite(prompt_of(body), "return")))) as server:
        command = ["rejudge", str(tmp_path / "a"), "--out", str(tmp_path / "b"), "--json"]
        command += ["--model", "m", "--base-url", server.url, "--no-cache", "--fail-under", "0.5"]
        runs = [CliRunner().invoke(app, command) for _ in range(2)]
    assert ([run.exit_code for run in runs], len(server.requests)) == ([1, 1], 1)
    (result,) = json.loads(runs[1].stdout)["results"]
    assert (result["model"], result["agent"], result["score"]["high"]) == ("m", "ada", 0)


def test_a_panel_and_another_check_decide_too(first, again):
    first([HASHED], "rules")
    panel = [citing("return scramble"), ScriptedModel(citing("return", "fail")._answer, "other")]
    (ruling,) = again(None, panel=panel, modules={"check": "whole"})["R1"].claims
    assert [vote.verdict for vote in ruling.votes] == ["pass", "fail"]


def test_a_damaged_dossier_costs_only_itself(first, again, tmp_path):
    first(["`src/auth.py` exists.", "`src/vault.py` exists."], "rules")
    with closing(sqlite3.connect(tmp_path / "a" / "store.sqlite")) as db, db:
        part = "SELECT part FROM verdicts WHERE requirement = 'R1'"
        db.execute(f"UPDATE parts SET data = x'00' WHERE hash = ({part})")
    after = again("rules")
    assert [r.verdict for r in after.requirements] == ["error", "pass"]
    assert "damaged" in after["R1"].reason


def test_what_cannot_be_judged_again_is_refused(first, again, tmp_path):
    result = first([HASHED], "rules")
    (tmp_path / "result.json").write_text(result.model_dump_json())
    for source, out, options, message in [
        ("result.json", "b", {}, "judge suite FILE --out DIR"),
        ("a", "a", {}, "--out must be outside"),
        ("a", "b", {"execute": True}, "nothing is gathered or run"),
        ("a", "b", {"modules": {"search": "off"}}, "only check or memory"),
    ]:
        with pytest.raises(InputError, match=message):
            again("rules", source, out, **options)
    assert not (tmp_path / "b").exists()
