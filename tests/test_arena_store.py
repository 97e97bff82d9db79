import json
import resource
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import numpy as np
import pytest
from typer.testing import CliRunner

from judge.arena.privacy.pseudonyms import KEY, KEY_FILE
from judge.arena.store import ArenaStore
from judge.cli import app
from judge.errors import InputError
from tests.arena_logs import chat, raw, stored, take, write


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store" / "arena.sqlite"


@pytest.fixture
def log(tmp_path):
    return write(
        tmp_path / "chat.jsonl",
        chat("Plan the zanzibar trip. " * 400, "Planned.", id="a", user="ann", propensity=0.5),
        chat("Sort it.", "Sorted.", id="b", user="ben", model="birch", time="2025-03-14"),
        chat("Sum it.", "Summed.", id="c"),
        chat("Add it.", "Added.", id="d"),
    )


def many(tmp_path, count):
    lines = (chat(f"Task {n}. {'Sort it. ' * 20}", "Done.", id=str(n)) for n in range(count))
    return write(tmp_path / "many.jsonl", *lines)


def command(log, store):
    words = "-Bm", "judge", "arena", "ingest", log, "--store", store, "--model", "rules"
    return [sys.executable, *map(str, words)]


def test_observations_are_the_conversations_in_columns(log, store, tmp_path):
    take(log, store)
    with ArenaStore(store) as opened, ArenaStore(tmp_path / "copy", writable=True) as copy:
        assert len(copy.observations().model) == 0
        copy.add(opened.conversations() * 2)
        seen = copy.observations()
        assert opened.conversation("absent") is None and opened.source("a").endswith("chat.jsonl")
    assert [seen.models[m] for m in seen.model] == ["alder", "birch", "alder", "alder"]
    assert len(set(seen.user)) == 4 and seen.turns.tolist() == [1] * 4
    np.testing.assert_equal(seen.propensity, [0.5, np.nan, np.nan, np.nan])
    assert seen.time[1] == 1741910400


def test_a_forgotten_user_leaves_no_byte_and_does_not_come_back(log, store, tmp_path):
    with ArenaStore(store, writable=True):
        take(log, store)
        pseudonym = stored(store)["a"].user.encode()
        assert b"zanzibar" in raw(store) and pseudonym in raw(store)
        said = CliRunner().invoke(app, ["arena", "forget", "ann", "--store", str(store), "--json"])
        assert json.loads(said.stdout)["erased"] == 1
        assert b"zanzibar" not in raw(store) and pseudonym not in raw(store)
    later = write(tmp_path / "later.jsonl", chat("Back from zanzibar.", "Good.", user="ann"))
    assert (
        take([write(log, *map(json.loads, log.read_text().splitlines())), later], store).forgotten
        == 2
    )
    assert list(stored(store)) == ["b", "c", "d"] and b"zanzibar" not in raw(store)


def test_a_user_whom_only_a_table_named_stays_forgotten_without_it(log, store, tmp_path):
    (table := tmp_path / "users.csv").write_text("conversation,user\nc,cleo\n")
    take(log, store, table=table)
    with ArenaStore(store, writable=True) as opened:
        assert opened.forget("cleo") == 1
    assert take(log, store).forgotten == 1 and "c" not in stored(store)


def test_what_turns_out_to_be_a_forgotten_users_is_erased(log, store, tmp_path):
    (table := tmp_path / "users.csv").write_text("conversation,user\nc,cleo\n")
    take(log, store)
    with ArenaStore(store, writable=True) as opened:
        assert opened.forget("cleo") == 0
    assert take(log, store, table=table).forgotten == 1 and b"summed" not in raw(store)


def test_a_changed_or_lost_key_is_noticed(log, store, tmp_path, monkeypatch):
    take(log, store)
    monkeypatch.setenv(KEY, "quite another key than before")
    with pytest.raises(InputError, match="another key"):
        take(log, store)
    monkeypatch.delenv(KEY)
    monkeypatch.setenv(KEY_FILE, str(tmp_path / "lost.key"))
    with pytest.raises(InputError, match="key is missing"):
        take(log, store)
    assert len(stored(store)) == 4 and not (tmp_path / "lost.key").exists()


def test_a_foreign_or_newer_file_is_refused_and_left_alone(log, store, tmp_path):
    take(log, store)
    for file, change in (
        (store, "PRAGMA user_version = 2"),
        (tmp_path / "x", "CREATE TABLE t (a)"),
    ):
        with closing(sqlite3.connect(file)) as db:
            db.execute(change)
    for file, cause in ((store, "upgrade"), (tmp_path / "x", "not a store"), (log, "not a store")):
        before = file.read_bytes()
        with pytest.raises(InputError, match=cause):
            take(log, file)
        assert file.read_bytes() == before
    with pytest.raises(InputError, match="no such file"):
        ArenaStore(tmp_path / "absent")


def test_two_ingests_at_once_store_each_conversation_once(store, tmp_path):
    log = many(tmp_path, 150)
    with ThreadPoolExecutor() as pool:
        both = list(pool.map(lambda _: take(log, store), range(2)))
    assert sum(done.added for done in both) == len(stored(store)) == 150


def test_an_ingest_can_be_read_meanwhile_and_killed(store, tmp_path):
    log, count = many(tmp_path, 600), 0
    with subprocess.Popen(command(log, store)) as process:
        while not count and process.poll() is None:
            time.sleep(0.02)
            with suppress(InputError), ArenaStore(store) as opened:
                count = len(opened.observations().model)
        process.kill()
    kept = len(stored(store))
    assert kept >= count > 0
    assert take(log, store).added == 600 - kept


def test_a_full_disk_is_named_and_costs_nothing_that_was_stored(log, store, tmp_path):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    take(log, store)
    more = many(tmp_path, 300)
    done = subprocess.run(command(more, store), preexec_fn=little_room, capture_output=True)
    assert done.returncode == 2 and b"free space" in done.stderr
    assert take(more, store).stored == 304
