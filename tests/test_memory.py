"""Memory saves work, and whatever it does, it changes no verdict."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

from fakes import crash
from judge import Judge
from judge.cli.example import EXAMPLE
from judge_modules.memory import ProcessMemory
from judge_modules.search import WordSearch

searches = []


@dataclass(frozen=True)
class CountedSearch(WordSearch):
    def gather(self, query, context):
        searches.append(query)
        return super().gather(query, context)


@pytest.fixture
def work(tmp_path):
    return Path(shutil.copytree(EXAMPLE / "workspace", tmp_path / "work"))


def verdicts(work, memory="default", **modules):
    judge = Judge("rules", modules={"memory": memory, **modules})
    return judge.run(EXAMPLE / "task.yaml", work, EXAMPLE / "trajectory.json").requirements


def filled(work):
    memory = ProcessMemory()
    verdicts(work, memory)
    assert len(memory.entries) > 3
    return memory


def edited(entry, change):
    seal, _, body = entry.partition(" ")
    findings = json.loads(body)
    change(findings)
    return f"{seal} {json.dumps(findings, separators=(',', ':'))}"


def forge(findings):
    findings["evidence"] = [{"source": "notes/app.py", "lines": [1, 1], "quote": "limiter.hit()"}]


def add_a_true_quote(findings):
    findings["evidence"].insert(0, {"source": "load_test.py", "lines": [1, 1], "quote": "import"})


POISONS = {
    "forged quote": lambda entries: [edited(entry, forge) for entry in entries],
    "true but added quote": lambda entries: [edited(entry, add_a_true_quote) for entry in entries],
    "evidence left out": lambda entries: [
        edited(e, lambda f: f.update(evidence=[])) for e in entries
    ],
    "another query's entry": lambda entries: entries[1:] + entries[:1],
    "garbage": lambda entries: ["\ud800 {", 7, b"", object()] * len(entries),
}


def test_a_repeated_run_gathers_nothing_again(work):
    searches.clear()
    first = verdicts(work, search=CountedSearch())
    done = len(searches)
    assert verdicts(work, search=CountedSearch()) == first
    assert len(searches) == done > 0
    verdicts(work, search=CountedSearch(passages=3))
    assert len(searches) > done


def test_memory_holds_no_verdict(work):
    for entry in filled(work).entries.values():
        fields = set(json.loads(entry.partition(" ")[2]))
        assert fields == {"evidence", "matches", "searched", "complete", "makeshift"}


@pytest.mark.parametrize("poison", POISONS)
def test_a_poisoned_memory_changes_nothing_and_is_switched_off(work, poison, caplog):
    memory = filled(work)
    memory.entries.update(
        zip(memory.entries, POISONS[poison](list(memory.entries.values())), strict=False)
    )
    assert verdicts(work, memory) == verdicts(work, "off")
    assert "memory is off" in caplog.text


def test_a_stale_memory_changes_nothing(work):
    before = verdicts(work)
    auth = work / "notes" / "auth.py"
    times = auth.stat()
    auth.write_text(auth.read_text().replace("MINUTES = 30", "MINUTES = 90"))
    os.utime(auth, ns=(times.st_atime_ns, times.st_mtime_ns))
    (work / "notes" / "limits.py").write_text("def rate_limit_login_attempts():\n    pass\n")
    after = verdicts(work)
    assert after == verdicts(work, "off")
    assert after[3] != before[3]


@pytest.mark.parametrize("fault", [crash, lambda *arguments: time.sleep(30)], ids=["crash", "hang"])
def test_a_broken_memory_costs_only_time(work, fault, caplog):
    class Broken:
        recall = keep = quarantine = fault

    assert verdicts(work, Broken()) == verdicts(work, "off")
    assert caplog.text.count("memory is off") == 1


def test_an_entry_that_fails_its_check_is_quarantined_and_made_again(work):
    expected = verdicts(work)
    cache = Path(os.environ["JUDGE_CACHE"])
    with closing(sqlite3.connect(cache / "memory-v1.sqlite")) as db, db:
        key, good = db.execute("SELECT key, value FROM entries").fetchone()
        db.execute("UPDATE entries SET value = ? WHERE key = ?", (b"bad", key))
    assert verdicts(work) == expected
    for name, value in (("quarantine", b"bad"), ("memory", good)):
        with closing(sqlite3.connect(cache / f"{name}-v1.sqlite")) as db:
            assert db.execute("SELECT value FROM entries WHERE key = ?", (key,)).fetchone() == (
                value,
            )


def test_a_damaged_store_costs_only_time(work, caplog):
    expected = verdicts(work)
    (Path(os.environ["JUDGE_CACHE"]) / "memory-v1.sqlite").write_bytes(b"junk" * 500)
    assert verdicts(work) == expected
    assert caplog.text.count("safe to delete") == 1
