"""`judge suite` as other programs see it: its output, its exit codes and its deaths."""

import json
import resource
import signal
import threading

import pytest
from typer.testing import CliRunner

from judge.cli import app
from judge.errors import CapReached, ModelAccessError
from loopback import Loopback, error
from suites import suite  # noqa: F401
from test_experiments import steady

# ruff: noqa: F811
PLAIN = ("--module", "search=words", "--no-cache")


def command(suite, server, *options):
    model = ("--model", "m", "--base-url", server.url, *PLAIN)
    arguments = ["suite", suite.file, "--out", suite.out, *model, *options]
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_the_document_and_the_gate(suite):
    with Loopback(suite.model) as server:
        first = json.loads(command(suite, server, "--json").stdout)
        assert [result["task"] for result in first["results"]] == ["one", "two", "three"]
        assert first["score"]["low"] == pytest.approx(5 / 9) and first["paid"]["calls"] == 9
        codes = [command(suite, server, "--fail-under", x).exit_code for x in (0.5, 0.6)]
        assert codes == [0, 1]
        suite.write(["{", *suite.lines()])
        done = command(suite, server, "--json", "--fail-under", 0)
    second = json.loads(done.stdout)
    assert done.exit_code == 2 and second["results"][1:] == first["results"]
    assert second["results"][0]["score"] is None and "line 1" in second["results"][0]["error"]
    assert (second["paid"]["calls"], second["usage"]["calls"], second["unjudged"]) == (0, 9, 1)


def test_errors_outrank_the_gate(suite):
    with Loopback(lambda body: "No.") as server:
        done = command(suite, server, "--fail-under", 1)
    assert done.exit_code == 3 and "9 verdicts ended in error" in done.stdout


def test_a_wrong_key_stops_the_suite_with_one_message(suite):
    suite.write(suite.lines() * 50)
    with Loopback(lambda body: error(401, "Who is this?")) as server:
        done = command(suite, server, "--concurrency", 2)
    assert isinstance(done.exception, ModelAccessError) and not done.output
    assert len(server.requests) <= 2


def test_at_the_cap_there_is_one_document_and_the_next_go_counts_from_zero(suite):
    with Loopback(suite.model) as server:
        goes = [command(suite, server, "--json", "--max-total-tokens", 3_000) for _ in "ab"]
    first, second = (json.loads(done.stdout) for done in goes)
    assert all(isinstance(done.exception, CapReached) for done in goes)
    assert first["capped"] and len(first["results"]) == 3 and second["new_verdicts"] > 0
    assert first["new_verdicts"] + second["new_verdicts"] == len(server.requests)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_suite_that_is_ended_pays_again_only_for_what_was_in_flight(suite, ending):
    stuck, over, lock, answered = threading.Event(), threading.Event(), threading.Lock(), []

    def four_then_hangs(body):
        with lock:
            if len(answered) < 4 or over.is_set():
                answered.append(body)
                return steady(body)
        stuck.set()
        over.wait(180)
        return error(500, "Too late.")

    with Loopback(four_then_hangs) as server:
        # With one request in flight, the fifth shows that the fourth's reply has been kept.
        child = suite.start("--model", "m", "--base-url", server.url, *PLAIN, "--concurrency", 1)
        assert stuck.wait(120)
        child.send_signal(ending)
        said = child.communicate(timeout=60)[1]
        over.set()
        resumed = suite.run(model="m", base_url=server.url)
        assert len(answered) == 9 and suite.last.paid.calls == 5
        suite.out = suite.folder / "undisturbed"
        assert suite.run(model="m", base_url=server.url) == resumed
    assert ending == signal.SIGKILL or (child.returncode == 143 and "same command" in said)


def test_a_full_disk_stops_a_wide_suite_clearly_and_it_goes_on_later(suite):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    suite.write(suite.lines() * 11)
    child = suite.start("--model", "rules", *PLAIN, "--concurrency", 32, preexec_fn=little_room)
    said = child.communicate(timeout=120)[1]
    assert child.returncode == 2 and said.count("free space") == 1 and "Traceback" not in said
    assert all(entry.result for entry in suite.run(model="rules")) and 0 < suite.last.made < 99


def test_a_wide_suite_gives_what_a_narrow_one_does_and_each_warning_once(suite):
    suite.edit("one.json", '"id": "export"', '"id": "export", "run": "true"')
    suite.write(suite.lines() * 11)
    child = suite.start("--model", "rules", *PLAIN, "--concurrency", 32, "--json")
    printed, said = child.communicate(timeout=120)
    assert child.returncode == 0 and said.count("need --execute") == 1
    suite.out = suite.folder / "narrow"
    suite.write(suite.lines()[:3])
    narrow = [entry.result.model_dump(mode="json") for entry in suite.run(model="rules")]
    assert json.loads(printed)["results"] == narrow * 11
