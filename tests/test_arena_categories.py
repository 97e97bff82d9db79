"""What a conversation is about."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from judge.arena.categories import Categorizer, load_categories
from judge.arena.ingest import Reading, ingest
from judge.arena.privacy.pseudonyms import KEY
from judge.arena.store import ArenaStore
from judge.cli import app
from judge.errors import InputError
from judge.trajectory import Tool
from tests.working import edit, run, sh, user

OWN = """\
billing: [invoice, credit card]
travel: Booking or changing flights and hotels
legal: {keywords: [NDA], description: contracts and their terms}
"""


def categorize(run, own=None):
    return Categorizer(own, by_meaning=False).categorize(run)


@pytest.mark.parametrize(
    ("asked", "category"),
    [
        ("Fix the crash in app.py", "coding"),
        ("Draft an email to the client", "work"),
        ("Tell me a joke", "chat"),
        ("这个函数一直报错", "coding"),
        ("Wo bleibt meine Bestellung?", "work"),
    ],
)
def test_the_first_request_decides_whatever_follows(asked, category):
    assert categorize(run(user(asked), "No.")) == category
    assert categorize(run(user(asked), edit("a.py"), sh("pytest"), user("Use Python"))) == category
    assert categorize(run(user("Hi there!"), "Hello.", user(asked))) == category


def test_the_tools_on_offer_settle_a_vague_request_and_not_a_clear_one():
    shell = (Tool(name="bash"),)
    assert categorize(run(user("Make it faster"), tools=shell)) == "coding"
    assert categorize(run(user("Take care of it"), tools=(Tool(name="cancel_order"),))) == "work"
    assert categorize(run(user("Take care of it"), tools=shell)) == "coding"
    assert categorize(run(user("Draft an email to the client"), tools=shell)) == "work"


def test_a_log_without_a_request_goes_by_the_tools_that_were_called():
    assert categorize(run(sh("pytest"))) == "coding"
    assert categorize(run("Hello.")) == "chat"


def test_without_the_encoder_it_says_so_once_and_goes_by_wording(tmp_path):
    talks = [[{"role": "user", "content": text}] for text in ("Fix app.py", "Tell me a joke")]
    reply = {"role": "assistant", "content": "Ok"}
    lines = (json.dumps({"model": "m", "messages": [*talk, reply]}) for talk in talks)
    (tmp_path / "log.jsonl").write_text("\n".join(lines))
    # A process of its own, since an encoder that was once loaded stays.
    command = [sys.executable, "-m", "judge", "arena", "ingest", "log.jsonl", "--store", "a.db"]
    env = os.environ | {"JUDGE_MODELS": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.stderr.count("wording alone") == 1
    with ArenaStore(tmp_path / "a.db") as store:
        assert sorted(one.category for one in store.conversations()) == ["chat", "coding"]
    # Once the encoder is there, the store knows that it did not sort these.
    again = ingest(tmp_path / "log.jsonl", tmp_path / "a.db", reading=Reading("local"))
    assert "--redo" in again.warnings[0]


def test_another_method_or_other_examples_make_another_reading(tmp_path):
    assert Categorizer(by_meaning=True).method != Categorizer(by_meaning=False).method
    digests = [Reading("rules").digest]
    for example in ("Pay me back", "Pay me back", "Pay me back!"):
        (tmp_path / "own.yaml").write_text(f"billing: {{examples: [{example}]}}")
        digests.append(Reading("rules", categories=tmp_path / "own.yaml").digest)
    assert digests[1] == digests[2] and len(set(digests)) == 3


@pytest.mark.models
def test_the_encoder_knows_what_no_word_gives_away(tmp_path):
    (tmp_path / "own.yaml").write_text(f"{OWN}pets: {{examples: [My dog keeps barking]}}")
    own = Categorizer(load_categories(tmp_path / "own.yaml"))
    asked = ("I need a plane to Oslo", "The puppy howls", "Solve x + 2 = 5", "An NDA for my dog")
    assert [own.categorize(run(user(t))) for t in asked] == ["travel", "pets", "other", "legal"]
    assert Categorizer().categorize(run(user("Who wrote the Odyssey? \ud83d"))) == "chat"


def test_the_logs_own_category_goes_first():
    assert categorize(run(user("Fix app.py"), labels={"category": "support"})) == "support"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_own_categories_go_by_keywords_and_descriptions(tmp_path, encoding):
    (tmp_path / "own.yaml").write_text(OWN, encoding, newline="\r\n")
    own = load_categories(tmp_path / "own.yaml")
    asked = ("Two INVOICES came", "Change my flight", "Read this contract", "A birthday card")
    found = [categorize(run(user(text)), own) for text in asked]
    assert found == ["billing", "travel", "legal", "other"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- billing", "expected names with keywords"),
        ("billing:", "has no keywords"),
        ("billing: {keyword: [a]}", "did you mean"),
        ("format: 2\nbilling: [a]", "reads format 1"),
        ("format: 1", "names no category"),
    ],
)
def test_a_bad_file_of_categories_is_explained(tmp_path, text, cause):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_categories(tmp_path / "own.yaml")


def test_a_keyword_matches_however_its_accents_are_saved(tmp_path):
    (tmp_path / "own.yaml").write_text("food: [cafe\u0301]", "utf-8")
    assert categorize(run(user("Find a café")), load_categories(tmp_path / "own.yaml")) == "food"


def test_an_ingest_takes_own_categories(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    talk = [
        {"role": "user", "content": "Resend the invoice"},
        {"role": "assistant", "content": "Ok"},
    ]
    (tmp_path / "log.json").write_text(json.dumps({"model": "m", "messages": talk}))
    (tmp_path / "own.yaml").write_text(OWN)
    command = ["arena", "ingest", "log.json", "--store", "a.db", "--categories", "own.yaml"]
    command += ["--model", "rules"]
    assert CliRunner().invoke(app, command, env={KEY: "k" * 32}).exit_code == 0
    with ArenaStore("a.db") as store:
        assert [one.category for one in store.conversations()] == ["billing"]
