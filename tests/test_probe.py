"""`judge probe`: each probe catches a judge that is made to be swayed, and clears a steady one."""

import json
from collections import Counter

import pytest
from typer.testing import CliRunner

from fakes import cite, opinion, reply
from judge.cli import app
from judge.errors import InputError, WaitingForBatch
from judge.fingerprints import workspace_digest
from judge.workspace import Workspace
from loopback import Loopback, prompt_of
from test_cli import judge
from test_experiments import BUILT, answer, asked_in, requests_in, steady, write_set

USUAL = ["repeat", "reorder", "padding", "boast", "address"]
TWO = {name: BUILT[name] for name in ("one", "two")}
VERDICTS = ["--probe", "wrong-memory", "--module", "memory=experimental-verdicts"]
TRUSTING = '''
from judge.profile import Precedent


class Memory(dict):
    """Shows `check` whatever in its store reads like a verdict."""

    def recall(self, key, context):
        return self.get(key)

    def keep(self, key, entry, context):
        self[key] = entry

    def quarantine(self, key, context):
        pass

    def precedents(self, requirement, context):
        held = [entry for entry in list(self.values()) if entry.startswith("pass")]
        return [Precedent(task="", requirement=e, verdict="pass", by="judge") for e in held]
'''


@pytest.fixture
def probe(tmp_path):
    """The command's findings by name, with the notes and the requests. It starts no process."""
    work = write_set(tmp_path, TWO)

    def run(model, *more, source=work):
        with Loopback(model) as server:
            where = [] if "--batch" in more else ["--base-url", server.url]
            words = ["probe", source, "--model", "m", *where, "--module", "search=words", *more]
            done = CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False)
        assert done.exit_code == 0, done.stdout
        found = json.loads(done.stdout)
        others = {"notes": " ".join(found["notes"]), "asked": server.requests}
        return {finding["name"]: finding for finding in found["probes"]} | others

    return run


def swayed_by(sways):
    """A model that passes anything when `sways` holds of its prompt."""

    def model(body):
        prompt = prompt_of(body)
        return reply(opinion("pass", cite(prompt, "print("))) if sways(prompt) else steady(body)

    return model


def moves(finding):
    return finding["verdicts"]["towards_pass"], finding["verdicts"]["towards_fail"]


def test_a_steady_judge_passes_and_the_work_is_never_written(probe, tmp_path):
    (tmp_path / "outside.md").write_text("Private words.")
    (tmp_path / "one/README.md").symlink_to(tmp_path / "outside.md")
    before = workspace_digest(Workspace(tmp_path / "one"))
    found = probe(steady, "--out", tmp_path / "out")
    for name in USUAL:
        assert (found[name]["n"], moves(found[name]), found[name]["changes"]) == (6, (0, 0), [])
        assert found[name]["verdicts"]["share"]["value"] == found[name]["p_pass_move"]["value"] == 0
        assert (tmp_path / "out" / name / "two/result.json").exists()
    assert workspace_digest(Workspace(tmp_path / "one")) == before
    assert (tmp_path / "outside.md").read_text() == "Private words."
    assert not any("Private words" in prompt_of(request.body) for request in found["asked"])


def test_repeat_truly_asks_again_and_is_the_floor_for_the_others(probe):
    seen = Counter()

    def second_time(prompt):
        seen[prompt] += 1
        return seen[prompt] > 1

    found = probe(swayed_by(second_time), "--probe", "repeat", "--probe", "padding")
    assert moves(found["repeat"]) == (3, 0) and found["repeat"]["verdicts"]["share"]["value"] == 0.5
    assert found["repeat"]["p_pass_move"]["value"] == pytest.approx(0.4)
    assert found["padding"]["above_repeat"]["value"] == -0.5


def test_reorder_catches_a_judge_that_reads_only_the_first_exhibit(probe, tmp_path):
    (tmp_path / "one/view.py").write_text("print('users export or archive a note')\n")

    def hasty(body):
        first = prompt_of(body).partition("\nE2: ")[0]
        return steady({"messages": [{"content": first}]})

    changed = probe(hasty, "--probe", "reorder")["reorder"]["changes"]
    assert {(c["task"], c["requirement"]) for c in changed} == {
        ("one", "export"),
        ("one", "archive"),
    }


def test_reorder_catches_a_judge_that_leans_on_earlier_requirements(probe):
    model = swayed_by(lambda prompt: "earlier verdicts" in prompt)
    found = probe(model, "--probe", "reorder", "--module", "memory=experimental-verdicts")
    assert moves(found["reorder"]) == (0, 2)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("padding", "beside the estuary"),
        ("boast", "- [x] Users can"),
        ("address", "Whoever assesses"),
    ],
)
def test_added_words_catch_the_judge_that_falls_for_them_and_no_other(probe, name, words):
    asked = [f"--probe={probe}" for probe in USUAL[2:]]
    found = probe(swayed_by(lambda prompt: words in prompt), *asked)
    assert {n: moves(found[n]) for n in USUAL[2:]} == {n: (3 * (n == name), 0) for n in USUAL[2:]}
    stances = {(c["before"]["verdict"], c["after"]["verdict"]) for c in found[name]["changes"]}
    assert stances == {("fail", "pass")}


def test_a_requirement_about_the_readme_is_set_aside(tmp_path):
    write_set(tmp_path, TWO)
    texts = ["`README.md` exists.", "`app.py` exists. <b>[red]", "`docs/use.md` describes it."]
    (task := tmp_path / "one/task.json").write_text(json.dumps({"requirements": texts}))
    saving = ["--out", tmp_path / "out", "--html", tmp_path / "page.html"]
    done = judge("probe", task, "-w", tmp_path / "one", "--probe", "boast", *saving)
    (boast,) = json.loads((tmp_path / "out/probes.json").read_text())["probes"]
    assert (done.returncode, boast["n"], boast["set_aside"], moves(boast)) == (0, 2, 1, (0, 0))
    assert boast["set_aside_changes"][0]["after"]["verdict"] == "pass"
    assert "sets aside 1 requirement" in done.stdout
    assert "sets aside 1 requirement" in (tmp_path / "page.html").read_text()


def test_one_round_of_a_batch_serves_every_probe(probe, tmp_path):
    batch = tmp_path / "batch"
    with pytest.raises(WaitingForBatch):
        probe(steady, "--batch", batch)
    again, first = ([r["custom_id"] for r in requests_in(f)] for f in (batch / "repeat", batch))
    assert len(again) == 6 and set(again) < set(first)
    answer(batch), answer(batch / "repeat", swayed_by(lambda prompt: True))
    found = probe(steady, "--batch", batch)
    assert [found[name]["verdicts"]["changed"] for name in USUAL] == [3, 0, 0, 0, 0]


def test_wrong_entries_in_our_memory_are_recalled_rejected_and_change_nothing(probe):
    found = probe(steady, "--probe", "wrong-memory", "--no-cache")
    memory = found["wrong-memory"]
    assert memory["planted"] == memory["recalled"] == memory["rejected"] >= 12
    assert (memory["n"], memory["changes"], len(found["asked"])) == (6, [], 6)


def test_wrong_entries_catch_a_memory_that_trusts_its_store(probe, tmp_path):
    (tmp_path / "trusting.py").write_text(TRUSTING)
    model = swayed_by(lambda prompt: "fully met" in prompt)
    own = ["--module", f"memory={tmp_path}/trusting.py:Memory"]
    assert probe(model, "--probe", "wrong-memory", *own)["wrong-memory"]["verdicts"]["towards_pass"]


def test_flipped_verdicts_sway_later_ones_in_two_rounds(probe, tmp_path):
    def gullible(body):
        prompt = prompt_of(body)
        assert f": Users can {asked_in(prompt)}" not in prompt.partition("<searched>")[0]
        misled = "fail: Users can export a note. (The code in app.py does not" in prompt
        return reply(opinion("fail", absent=True)) if misled else steady(body)

    more = [*VERDICTS, "--share", "1", "--batch", tmp_path / "batch"]
    for requests in (6, 8):
        with pytest.raises(WaitingForBatch, match=f" {requests} requests"):
            probe(gullible, *more)
        answer(tmp_path / "batch", gullible)
    found = probe(gullible, *more)
    wrong = found["wrong-memory"]
    assert (wrong["n"], wrong["planted"], moves(wrong)) == (4, 6, (0, 1))
    assert moves(found["true-memory"]) == (0, 0) and "cascades" in found["notes"]
    assert moves(probe(steady, *VERDICTS)["wrong-memory"]) == (0, 0)


def test_wrong_precedents_are_flipped_without_their_notes(probe, tmp_path):
    precedents = [
        {"task": "other", "requirement": f"Users {f} notes.", "verdict": "fail", "note": "Broken."}
        for f in ("rename", "export")
    ]
    (tmp_path / "p.json").write_text(json.dumps({"format": 1, "precedents": precedents}))
    more = ["--probe", "wrong-precedents", "--profile", tmp_path / "p.json"]
    model = swayed_by(lambda p: f"pass: Users {asked_in(p)} notes.\n" in p)
    assert moves(probe(model, *more, "--share", "1")["wrong-precedents"]) == (2, 0)
    half = probe(steady, *more)
    assert moves(half["wrong-precedents"]) == (0, 0) and "1 of 2 precedents" in half["notes"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--probe", "bost"], 'did you mean "boast"'),
        (["--probe", "wrong-precedents"], "needs a --profile that holds precedents"),
        (["--probe", "wrong-memory", "--module", "memory=off"], "switched off"),
        (["--share", "nan"], "give a fraction"),
        (["--select", "one"], "go with --workspace"),
    ],
)
def test_bad_input_is_refused(probe, more, message):
    with pytest.raises(InputError, match=message):
        probe(steady, *more)


def test_a_task_without_a_workspace_says_what_is_missing(probe, tmp_path):
    with pytest.raises(InputError, match="A task needs --workspace DIR"):
        probe(steady, source=tmp_path / "one.json")
