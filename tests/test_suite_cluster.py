import faulthandler
import json
import os
import signal
import sys
import time

import pytest
from typer.testing import CliRunner

from judge import Allowance, CapReached, InputError, ModelAccessError, RunStopped
from judge.cli import app
from judge.suite import run_suite
from loopback import Loopback, error
from paced import Poison, answer, verdicts, write_suite

distributed = pytest.importorskip("distributed")
KEY = "key-of-the-workers-1"
# Every address is given, since dask would otherwise look for its own by way of a public host.
LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    "threads_per_worker": 1,
    "memory_limit": 0,
    "silence_logs": 50,
}


@pytest.fixture(autouse=True)
def deadline():
    """A message that is lost between processes must fail a test, and not hold up the rest."""

    def give_up(number, frame):
        faulthandler.dump_traceback(sys.__stderr__)
        pytest.fail("the cluster gave no result in time")

    usual = signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, 300, 15)
    yield
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, usual)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    env = {"JUDGE_API_KEY": KEY, "JUDGE_CACHE": str(folder / "cache")}
    with distributed.LocalCluster(n_workers=2, env=env, local_directory=folder, **LOOPBACK) as made:
        yield made


@pytest.fixture(scope="module")
def threads():
    """Workers in this process, which start at once. They talk over TCP all the same."""
    with distributed.LocalCluster(n_workers=2, processes=False, protocol="tcp", **LOOPBACK) as made:
        yield made


def on(cluster, suite, server, **options):
    where = {"model": "m", "base_url": server.url, "cache": False, "concurrency": 2}
    address = cluster and cluster.scheduler_address
    out = suite.parent / ("cluster" if cluster else "local")
    return run_suite(suite, out, scheduler=address, **{**where, **options})


def test_with_a_worker_killed_the_results_are_those_of_a_local_run(cluster, tmp_path, caplog):
    suite, victims = write_suite(tmp_path, 8), []

    def answer_and_kill(body):
        if len(server.requests) >= 16 + 5 and victims:
            os.kill(victims.pop(), signal.SIGKILL)
        return answer(body)

    with Loopback(answer_and_kill, delay=0.05) as server:
        local = list(on(None, suite, server).entries())
        victims.append(cluster.workers[0].pid)
        assert list(on(cluster, suite, server).entries()) == local
        assert on(cluster, suite, server).made == 0
    assert "is gone; others take up its lines" in caplog.text
    assert len(server.requests) <= 2 * 16 + 2
    assert {r.headers["authorization"] for r in server.requests[16:]} == {f"Bearer {KEY}"}


def test_a_line_that_kills_every_worker_costs_only_itself(cluster, tmp_path):
    suite = write_suite(tmp_path, 3, 1)

    options = {"scheduler": cluster.scheduler_address, "modules": {"locate": Poison()}}
    entries = list(run_suite(suite, tmp_path / "out", model="rules", **options).entries())
    assert [entry.result is None for entry in entries] == [False, True, False]
    assert "line 2: 3 workers died" in entries[1].problem


def test_workers_share_one_limit_on_requests(threads, tmp_path):
    times = []
    with Loopback(lambda body: times.append(time.monotonic()) or answer(body)) as server:
        run = on(threads, write_suite(tmp_path, 6), server, allowance=Allowance(rpm=300))
    # With a limit each, two workers would need half of this.
    assert len(verdicts(run)) == 12 and max(times) - min(times) > 0.8 * 11 * 0.2


def test_workers_share_one_cap_and_pay_for_nothing_twice(threads, tmp_path):
    suite = write_suite(tmp_path, 6)
    with Loopback(answer, delay=0.05) as server:
        with pytest.raises(CapReached):
            on(threads, suite, server, allowance=Allowance(max_total_tokens=5_000))
        assert 3_500 < server.input_tokens + server.output_tokens <= 5_000
        assert verdicts(on(threads, suite, server)) == ["pass", "pass", "fail", "fail"] * 3
    assert len(server.requests) == 12


def test_the_command_takes_a_priced_cascade_to_the_cluster(threads, tmp_path):
    tasks = []

    def noted(body):
        tasks.append(len(threads.scheduler.tasks))
        return answer(body)

    with Loopback(noted) as cheap, Loopback(noted) as strong:
        command = f"""suite {write_suite(tmp_path, 2, 1)} --out {tmp_path / "out"} --json --no-cache
            --cascade m,url={cheap.url} --margin 0.5 --model m --base-url {strong.url}
            --price 1000000,0 --scheduler {threads.scheduler_address}"""
        done = json.loads(CliRunner().invoke(app, command.split(), catch_exceptions=False).stdout)
    assert len(tasks) == 4 and all(tasks)
    assert done["paid"]["cost"] == pytest.approx(cheap.input_tokens + strong.input_tokens)
    (claim,) = done["results"][0]["requirements"][0]["claims"]
    assert [vote["model"] for vote in claim["votes"]] == ["m (1)", "m (2)"]


def test_a_wrong_key_stops_every_worker(threads, tmp_path):
    with Loopback(lambda body: error(401, "Wrong key")) as server:
        with pytest.raises(ModelAccessError, match="Wrong key"):
            on(threads, write_suite(tmp_path, 20), server)
        assert len(server.requests) <= 2 * 2


def test_only_a_few_lines_are_out_at_once(threads, tmp_path):
    held = []
    with Loopback(lambda body: held.append(len(threads.scheduler.tasks)) or answer(body)) as server:
        on(threads, write_suite(tmp_path, 12, 1), server, concurrency=1)
    assert len(held) == 12 and max(held) <= 8


def test_a_worker_with_another_endpoint_judges_nothing(cluster, tmp_path, monkeypatch):
    with Loopback(answer) as server:
        # An address with a token stays on this machine, and the workers were given none.
        monkeypatch.setenv("JUDGE_BASE_URL", f"{server.url}?token=sesame")
        with pytest.raises(RunStopped, match="not the client's"):
            on(cluster, write_suite(tmp_path, 2), server, base_url=None)
    assert not server.requests


def test_a_worker_with_another_release_says_so():
    from judge.suite.cluster.outpost import judge_line

    with pytest.raises(InputError, match="another release"):
        judge_line("office", "a hash of other source", "", b"", b"")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"scheduler": ""}, "write the scheduler's address"),
        ({"scheduler": "inproc://here"}, "write the scheduler's address"),
        ({"base_url": "http://me:hunter2@127.0.0.1/v1"}, "would pass through the scheduler"),
    ],
)
def test_what_cannot_go_to_a_cluster_is_refused(options, advice, tmp_path):
    usual = {"scheduler": "127.0.0.1:0", "model": "m", "base_url": "http://127.0.0.1/v1"}
    with pytest.raises(InputError, match=advice):
        run_suite(write_suite(tmp_path, 1), tmp_path / "out", **{**usual, **options})


def test_a_scheduler_that_has_no_workers_or_is_gone_is_named(tmp_path):
    options = {"file": write_suite(tmp_path, 1), "out": tmp_path / "out", "patience": 0}
    with distributed.LocalCluster(n_workers=0, **LOOPBACK) as empty:
        options |= {"model": "rules", "scheduler": empty.scheduler_address}
        with pytest.raises(InputError, match="has no workers"):
            run_suite(**options)
    with pytest.raises(InputError, match="cannot reach a dask scheduler"):
        run_suite(**options)
