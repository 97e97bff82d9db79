"""What a store holds, and what it makes of files that are not as it left them."""

import json
import sqlite3
from contextlib import closing

import grimp
import pytest

from judge import InputError, load_results, rejudge
from judge.fingerprints import ASIDE
from judge.store.database import Database
from judge.store.files import as_document
from judge.store.parts import content_of
from loopback import Loopback, error, prompt_of
from suites import suite, verdicts  # noqa: F401
from test_experiments import asked_in, steady

# ruff: noqa: F811


def change(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(statement)


def test_a_verdict_is_stored_with_what_stands_behind_it(suite):
    entry = suite.run()[0]
    results = load_results(suite.out / "store.sqlite")
    dossier = results.dossier(entry, "archive")
    assert results.task(entry).instruction == "Build one." and results.dossier(entry, "no") is None
    assert dossier.provenance.modules == entry.result.modules
    assert {"requirement", "workspace", "trajectory", "judge", "settings"} == set(
        dossier.provenance.hashes
    )
    (call,) = dossier.calls
    assert asked_in(prompt_of(call.body)) == "archive" and call.reply.text == steady(call.body)
    assert dossier.snapshot.around(entry.result["archive"].evidence[0])


def test_saved_files_read_as_the_store_does(suite, tmp_path):
    suite.write([*suite.lines(), "oops"])
    entries = suite.run()
    documents = list(map(as_document, entries))
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, documents)), encoding="utf-16")
    (tmp_path / "all.json").write_text(json.dumps({"format": 1, "results": documents}))
    for name in ("all.jsonl", "all.json"):
        assert list(load_results(tmp_path / name).entries()) == entries
    (suite.out / "runs/two/result.json").write_text("{")
    tree = list(load_results(suite.out / "runs").entries())
    assert tree[:2] == [entries[0], entries[2]] and "not valid JSON" in tree[2].problem
    for other in (suite.home, suite.home / "one.json"):
        with pytest.raises(InputError, match="holds no results"):
            load_results(other)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda file: change(file, "PRAGMA user_version = 2"), "its format is 2"),
        (lambda file: change(file, "PRAGMA application_id = 0"), "not a store"),
        (lambda file: file.write_text("Notes of my own. " * 100), "not a store"),
        (lambda file: file.write_bytes(file.read_bytes()[:9_000]), "damaged"),
    ],
)
def test_a_file_that_is_not_a_sound_store_is_refused_and_left_as_it_is(suite, harm, cause):
    suite.run(model="rules")
    harm(file := suite.out / "store.sqlite")
    before = file.read_bytes()
    for use in (suite.run, lambda: list(load_results(suite.out).entries())):
        with pytest.raises(InputError, match=cause):
            use()
    assert file.read_bytes() == before and not suite.asked


def test_a_record_that_was_altered_is_not_believed_and_costs_no_other(suite):
    first = suite.run()
    harm = "UPDATE entries SET result = substr(result, 1, 200) WHERE name = 'two'"
    change(suite.out / "store.sqlite", harm)
    again = rejudge(suite.out, suite.folder / "again", model=suite.scripted, cache=False)
    for one, two, three in (load_results(suite.out).entries(), again.entries()):
        assert one.result and three.result and not two.result and "damaged" in two.problem
    assert suite.run() == first and not suite.asked


def test_a_damaged_cache_costs_only_calls(suite, tmp_path):
    first = suite.run(cache=tmp_path / "cache")
    for file in (tmp_path / "cache").rglob("*.*"):
        file.write_text("damaged " * 200)
    suite.out = tmp_path / "second"
    assert suite.run(cache=tmp_path / "cache") == first


def test_no_key_reaches_the_store(suite, monkeypatch):
    secrets = ["plain-key-0001", "word-of-passage-2", "query-value-3", "ghp_" + "a1" * 18]
    monkeypatch.setenv("JUDGE_API_KEY", secrets[0])
    suite.edit("one/app.py", "one did export", f"one did export {secrets[0]}")
    suite.edit("one.json", "export a note", f"export a note with {secrets[3]}")
    said = " ".join(secrets)

    def echoes(body):
        refused = asked_in(prompt_of(body)) == "rename"
        return error(400, said) if refused else steady(body).replace("Scripted.", said)

    with Loopback(echoes) as server:
        url = server.url.replace("//", f"//me:{secrets[1]}@") + f"?key={secrets[2]}"
        assert verdicts(suite.run(model="m", base_url=url)[1]) == ["pass", "fail", "error"]
    held = [file.read_bytes() for file in suite.out.rglob("*") if file.is_file()]
    with closing(Database(suite.out / "store.sqlite", writable=False)) as store:
        held += [content_of(store, name) for (name,) in store.rows("SELECT hash FROM parts")]
    assert any(b"one did export" in content for content in held)
    assert not [secret for secret in secrets for content in held if secret.encode() in content]


def test_two_files_in_one_store_keep_their_own_results(suite):
    first, kept = suite.run(), suite.file
    (suite.home / "other.json").write_text((suite.home / "one.json").read_text())
    suite.edit("other.json", "export a note", "rename a file")
    suite.file = suite.home / "second.jsonl"
    suite.write(
        [{"task": "other.json", "workspace": "one"}, {"task": "x/task.yaml", "workspace": "."}]
    )
    second = suite.run()
    assert second[1].task is None and second[1].problem
    assert sorted(load_results(suite.out).entries(), key=str) == sorted(first + second, key=str)
    kept.unlink()
    assert suite.run() == list(load_results(suite.out).entries()) == second


def test_no_verdict_depends_on_source_that_is_left_out_of_the_judge_s_hash():
    graph = grimp.build_graph("judge", "judge_modules", cache_dir=None)
    # Its model of users' reactions takes the arena's records, and decides no requirement.
    graph.remove_module("judge.reward.exchange")
    used = graph.find_upstream_modules("judge_modules", as_package=True)
    for start in ("judge.judging", "judge.snapshot.taking", "judge.rejudging.rehearing"):
        used |= graph.find_upstream_modules(start)
    assert "judge.conclusion" in used
    assert not [name for name in used if f"{name}.".split(".")[1] in ASIDE]


def test_a_damaged_verdict_is_made_again_once_and_new_sources_cost_no_call(suite):
    suite.run()
    part = "SELECT part FROM verdicts JOIN entries ON entry = id"
    part += " WHERE name = 'one' AND requirement = 'rename'"
    change(suite.out / "store.sqlite", f"UPDATE parts SET data = x'00' WHERE hash = ({part})")
    suite.edit("one.json", '"id": "export"', '"id": "export", "sources": [{"quote": "Export!"}]')
    one = suite.run()[0]
    assert suite.asked == ["rename"] and one.result["export"].sources[0].quote == "Export!"
    assert load_results(suite.out).dossier(one, "rename")
