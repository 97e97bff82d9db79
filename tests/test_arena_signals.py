"""Signals from users' words."""

import json
import random

import pytest
from typer.testing import CliRunner

from benchmarks.signals.turns import HERE, Turn, f1, public, written
from judge.arena.privacy import mask_personal
from judge.arena.signal import SAID
from judge.arena.signals import SignalReader
from judge.cli import app
from judge.errors import InputError, WaitingForBatch
from judge.models.entailment import is_installed
from judge.models.scripted import ScriptedModel
from judge.trajectory import Step, ToolCall, Trajectory
from loopback import Loopback, completion, error, prompt_of

REQUEST = "Sort the invoices by due date"
DOUBTFUL = "Half of them have vanished from the list, write to ana@example.org about it"


def run_of(*steps):
    """Text is the user's and the agent's in turn. A dict is a step's fields."""
    fields = [
        step if isinstance(step, dict) else {"role": ("user", "agent")[at % 2], "text": step}
        for at, step in enumerate(steps)
    ]
    return Trajectory(format="test", steps=[Step(index=at, **f) for at, f in enumerate(fields)])


def kinds(run, model="rules"):
    return [signal.kind for signal in SignalReader(model).read(run) if signal.kind in SAID]


def reply(kind, quote):
    return json.dumps({"signals": [{"quote": quote, "kind": kind}]})


def write_log(file, turn):
    roles = zip(("user", "assistant", "user"), (REQUEST, "I sorted them.", turn), strict=True)
    file.write_text(json.dumps([{"role": role, "content": text} for role, text in roles]))
    return file


def command(*arguments):
    return CliRunner().invoke(app, ["arena", "signals", *map(str, arguments)])


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ("That fixed it.", ["confirmation"]),
        ("It doesn't crash any more", ["confirmation"]),
        ("It works. You're a star!", ["confirmation", "praise"]),
        ("Thank you so much", ["praise"]),
        ("That worked, thanks", ["confirmation", "praise"]),
        ("Thanks, but it still fails.", ["complaint"]),
        ("```\nTraceback (most recent call last):\nKeyError: 'due'\n```", ["complaint"]),
        ("No, I meant the paid ones.", ["correction"]),
        ("Ascending, not descending", ["correction"]),
        ("try again", ["retry"]),
        ("Please sort the invoices by their due date.", ["retry"]),
        ("Gracias, pero no funciona.", ["complaint"]),
        ("もう一度お願いします", ["retry"]),
        ("No problem.", []),
        ("Now export them. Thanks in advance!", []),
        ("Show a warning if the upload fails", []),
        ('Add a banner saying "Thanks, that worked!"', []),
        ("Answer this:\n> Your app is useless and still broken.", []),
        ("My mistake, I meant the issue date.", []),
        ("Try again with last year's file", []),
        ("<system-reminder>That is wrong. Try again.</system-reminder>", []),
        ("Stop hook feedback:\nThe tests are still failing.", []),
        ("<ide_selection>// broken</ide_selection>\nThat fixed it.", ["confirmation"]),
        ("<user_query>it still fails</user_query>", ["complaint"]),
        ("The <date-picker> is broken now", ["complaint"]),
    ],
)
def test_rules_read_plain_and_hard_turns(turn, expected):
    assert kinds(run_of(REQUEST, "I sorted them.", turn)) == expected


def test_the_agents_message_decides_what_a_yes_means():
    assert kinds(run_of(REQUEST, "Shall I use the due column?", "Yes, that's right.")) == []
    assert kinds(run_of(REQUEST, "I sorted them.", "Yes, that's right.")) == ["confirmation"]
    assert kinds(run_of(REQUEST, "Does it work now?", "Yes")) == ["confirmation"]
    assert kinds(run_of(REQUEST, "Does it work now?", "Nope")) == ["complaint"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Could you give me your user ID so I can look up the invoices?", "Sure, my ID is ab_12."),
        ("I have loaded them. Please provide your account number.", "My account number is 4471."),
        ("I need the name of the column.", "The due date"),
        ("Sorry, could you rephrase that?", "Yes, sort the invoices by due date."),
        ("Here is the plan. Shall I proceed?", "Yes, go ahead."),
    ],
)
def test_a_plain_answer_shows_nothing_and_needs_no_model(question, answer):
    model = ScriptedModel(lambda body: reply("retry", answer))
    assert kinds(run_of(REQUEST, question, answer), model) == []
    assert not model.requests


@pytest.mark.parametrize(
    ("message", "turn", "expected"),
    [
        ("Let me know which date you mean.", "I meant the due date of the invoices.", []),
        ("I sorted them. Want me to email them?", "No, don't send anything.", []),
        ("I sorted them. Want me to email them?", "They are still unsorted.", ["complaint"]),
        ("I sorted them. Anything else?", "No, I meant the paid ones.", ["correction"]),
        ("Would you like a chart of them?", REQUEST, ["retry"]),
    ],
)
def test_a_question_makes_answers_of_some_turns_but_not_of_all(message, turn, expected):
    assert kinds(run_of(REQUEST, message, turn)) == expected


def test_only_a_persons_reaction_to_work_counts():
    broken = {"role": "user", "text": "It still fails."}
    assert kinds(run_of(broken)) == []
    assert kinds(run_of(REQUEST, broken)) == []
    assert kinds(run_of({"role": "agent", "text": "Hello! How can I help?"}, broken)) == []
    assert kinds(run_of(REQUEST, "Done.", {**broken, "depth": 1})) == []
    assert kinds(run_of(REQUEST, "Done.", {**broken, "event": "command"})) == []
    assert kinds(run_of(REQUEST, "Done.", broken)) == ["complaint"]


def test_a_direction_after_stopping_the_agent_is_a_correction():
    refusal = {"role": "agent", "calls": [ToolCall(name="edit", refused=True)]}
    direction = {"role": "user", "text": "use the archive table"}
    assert kinds(run_of(REQUEST, "Done.", direction)) == []
    assert kinds(run_of(REQUEST, refusal, direction)) == ["correction"]
    interrupt = {"role": "user", "event": "interrupt"}
    assert kinds(run_of(REQUEST, "Editing.", interrupt, direction)) == ["correction"]


def test_a_like_request_about_something_else_is_no_retry():
    first = "Total the sales of all our shops for March"
    assert kinds(run_of(first, "Done.", first.replace("March", "April"))) == []
    assert kinds(run_of("run tests", "Done.", "add a flag", "Done.", "run tests")) == []


def test_every_quote_stands_in_its_masked_step():
    chance = random.Random(7)
    pieces = [turn.run.steps[-1].text for turn in written(HERE / "fitting")]
    pieces += ["bo@example.org", "```", '"', "<a_b>", "</a_b>", "İ", "\t", "x" * 3_000] * 40
    found = 0
    for _ in range(300):
        text = chance.choice(" \n").join(chance.sample(pieces, chance.randint(1, 5)))
        for signal in SignalReader("rules").read(run_of(REQUEST, "Done.", text)):
            assert signal.quote.strip()
            assert signal.quote in mask_personal(text)
            found += 1
    assert found > 100


def test_a_remote_model_sees_only_doubtful_turns_masked_and_once():
    model = ScriptedModel(lambda body: reply("complaint", "Half of them have vanished"))
    run = run_of(REQUEST, "Done.", DOUBTFUL, "Restored.", "that worked")
    for _ in range(2):
        found = [(signal.kind, signal.step, signal.by) for signal in SignalReader(model).read(run)]
        assert found == [("complaint", 2, "model"), ("confirmation", 4, "rule")]
    (request,) = model.requests
    assert REQUEST in prompt_of(request)
    assert "ana@example.org" not in prompt_of(request)


@pytest.mark.parametrize("answer", [reply("praise", "You are wonderful"), error(400, "no")])
def test_a_model_that_fails_or_invents_a_quote_is_reported(tmp_path, answer):
    log = write_log(tmp_path / "log.json", "I opened the page this morning and it is broken")
    with Loopback(lambda body: answer) as server:
        result = command(log, "--model", "small", "--base-url", server.url, "--json")
    (run,) = json.loads(result.stdout)["runs"]
    assert result.exit_code == 3
    assert [turn["step"] for turn in run["undecided"]] == [2]
    assert [(signal["kind"], signal["by"]) for signal in run["signals"]] == [("complaint", "rule")]


def test_a_batch_gets_all_requests_at_once(tmp_path):
    runs = [run_of(f"{REQUEST} in book {n}", "Done.", DOUBTFUL) for n in range(12)]
    with pytest.raises(WaitingForBatch):
        SignalReader("small", batch=tmp_path).read_all(runs)
    requests = (tmp_path / "requests.jsonl").read_text().splitlines()
    assert len(requests) == 12
    response = {"status_code": 200, "body": completion(reply("complaint", "have vanished"))}
    replies = [{"custom_id": json.loads(r)["custom_id"], "response": response} for r in requests]
    (tmp_path / "replies.jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in replies))
    read = SignalReader("small", batch=tmp_path).read_all(runs)
    assert [[signal.kind for signal in run.signals] for run in read] == [["complaint"]] * 12


def test_without_its_model_local_says_so_and_uses_rules(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("JUDGE_MODELS", str(tmp_path))
    reader = SignalReader("local")
    (signal,) = reader.read(run_of(REQUEST, "Done.", "I opened the page today and it is broken"))
    assert (signal.kind, signal.by, reader.model) == ("complaint", "rule", "rules")
    assert "rules alone" in caplog.text


@pytest.mark.models
@pytest.mark.skipif(not is_installed(), reason="needs the local extra")
def test_the_embedded_model_reads_what_has_no_cue():
    turns = {
        "Half of the invoices have vanished from the list.": ["complaint"],
        "That is the issue date. Due date is the next column.": ["correction"],
        "Checked the list, and they are in date order now.": ["confirmation"],
        "We should email the overdue customers next week.": [],
    }
    runs = [run_of(REQUEST, "I sorted them.", turn) for turn in turns]
    read = SignalReader("local").read_all(runs)
    assert [[signal.kind for signal in run.signals] for run in read] == list(turns.values())


@pytest.mark.parametrize("model", ["rules", pytest.param("local", marks=pytest.mark.models)])
def test_plain_turns_after_a_bare_message(model):
    turns = {
        "No problem": [],
        "thanks, but it still fails": ["complaint"],
        'Traceback (most recent call last):\n  File "a.py", line 3\nKeyError: 1': ["complaint"],
        "Add a column for the customer's name": [],
        "<system-reminder>The tests failed. Try again.</system-reminder>": [],
        "###STOP###": [],
    }
    assert {turn: kinds(run_of(REQUEST, "Done.", turn), model) for turn in turns} == turns


def test_the_command_reads_a_folder_in_name_order_and_lists_what_it_cannot(tmp_path):
    write_log(tmp_path / "b.json", "[red]Useless.\u202e")
    write_log(tmp_path / "a.json", "That fixed it.")
    (tmp_path / "c.json").write_text('{"not": "a log"}')
    found = json.loads(command(tmp_path, "--model", "rules", "--json").stdout)
    first, second = (run["signals"][0] for run in found["runs"])
    assert (first["kind"], first["step"], first["quote"]) == ("confirmation", 2, "That fixed it.")
    assert second["kind"] == "complaint"
    assert [file["source"] for file in found["skipped"]] == [str(tmp_path / "c.json")]
    shown = command(tmp_path, "--model", "rules").stdout
    assert "[red]Useless.\\u202e" in shown
    assert "2 runs: confirmation 1, complaint 1" in shown
    assert isinstance(command(tmp_path / "c.json", "--model", "rules").exception, InputError)


def test_macro_f1_is_the_mean_over_the_labelled_kinds():
    labels = [{"praise"}] * 4 + [{"retry"}] * 2
    turns = [Turn(run_of(), frozenset(kinds), str(n)) for n, kinds in enumerate(labels)]
    found = [{"praise"}] * 5 + [{"retry"}]
    assert f1(turns, found).value == pytest.approx((8 / 9 + 2 / 3) / 2)


def test_the_public_labels_point_at_users_turns(public_data):
    assert {turn.run.steps[-1].role for turn in public(public_data / "trajectories")} == {"user"}
