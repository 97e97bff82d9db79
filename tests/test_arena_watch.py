"""`judge arena watch`."""

import json
import signal
import subprocess
import sys
from functools import partial

import pytest

from judge.arena.ranking import rank_file
from judge.arena.store import ArenaStore
from judge.arena.watch import Watch
from judge.cli.console import save
from judge.errors import InputError
from tests.arena_logs import chat, stored, take, write


class Watched:
    """A folder of logs that also holds the store and the page."""

    def __init__(self, folder):
        self.logs, self.store, self.page = folder, folder / "arena.db", folder / "board.html"
        self.ingests = self.saves = 0
        rank = partial(rank_file, self.store)
        self.watch = Watch([folder], self._take, self.store, rank, self.page, self._save)

    def look(self):
        self.watch.look(10)
        return self.page.read_text()

    def _take(self):
        self.ingests += 1
        return take(self.logs, self.store)

    def _save(self, *what):
        self.saves += 1
        save(*what)


@pytest.fixture
def watched(tmp_path):
    return Watched(tmp_path)


def test_the_page_follows_the_logs_and_nothing_is_done_while_they_rest(watched):
    assert "no board yet" in watched.look()
    write(watched.logs / "a.jsonl", chat(id="1"), chat(id="2"))
    assert "From 2 conversations" in watched.look()
    done = watched.ingests, watched.saves
    for _ in range(3):
        watched.look()
    assert (watched.ingests, watched.saves) == done
    watched.page.unlink()
    assert "Update as logs arrive" in watched.look()
    watched.watch.finish()
    assert "<script" not in watched.page.read_text()


def test_a_log_that_is_caught_at_any_length_ends_as_if_it_had_been_whole(watched, tmp_path_factory):
    said = ("Sort the list.", "Sorted.", "No, I meant by date.", "Done.")
    texts = {
        "a.jsonl": "".join(json.dumps(chat(*said, id=id)) + "\n" for id in "123"),
        "b.json": json.dumps(chat(*said, id="4"), indent=1),
        "c.json": json.dumps([chat(*said, id=id) for id in "56"]),
    }
    whole = tmp_path_factory.mktemp("whole")
    for name, text in texts.items():
        (whole / name).write_text(text)
        for end in (*range(0, len(text), 37), len(text)):
            (watched.logs / name).write_text(text[:end])
            watched.look()
    take([whole / name for name in texts], whole / "arena.db")
    assert stored(watched.store) == stored(whole / "arena.db")
    assert "From 6 conversations" in watched.look()


def test_a_forgotten_user_leaves_the_page(watched):
    write(watched.logs / "a.jsonl", chat(id="1", user="ann-17"))
    assert "alder" in watched.look()
    with ArenaStore(watched.store, writable=True) as store:
        store.forget("ann-17")
    assert "alder" not in watched.look()


def test_a_fault_ends_the_first_look_and_is_outlasted_later(watched):
    watched.store.write_text("not a store")
    with pytest.raises(InputError):
        watched.look()
    watched.store.unlink()
    watched.look()
    watched.store.write_text("not a store")
    write(watched.logs / "a.jsonl", chat(id="1"))
    assert "no board yet" in watched.look()
    watched.store.unlink()
    assert "From 1 conversation" in watched.look()


def test_with_no_logs_a_missing_store_is_a_fault(watched):
    rank = partial(rank_file, watched.store)
    with pytest.raises(InputError, match="no such file"):
        Watch([], None, watched.store, rank, watched.page, save).look(10)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_ends_it_and_leaves_a_page_at_rest(tmp_path):
    write(tmp_path / "logs" / "a.jsonl", chat(id="1"))
    command = "-m judge arena watch logs --store a.db --html a.html --every 0.1 --model rules"
    with subprocess.Popen(
        [sys.executable, *command.split()], cwd=tmp_path, stderr=subprocess.PIPE, text=True,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as run:  # fmt: skip
        try:
            assert any("Ctrl-C" in line for line in run.stderr)
            write(tmp_path / "logs" / "b.jsonl", chat(id="2"))
            assert any("2 conversations" in line for line in run.stderr)
        finally:
            run.send_signal(signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == ("", 0)
    page = (tmp_path / "a.html").read_text()
    assert "From 2 conversations" in page
    assert "<script" not in page
