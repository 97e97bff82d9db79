import asyncio
import json
import multiprocessing
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge import Allowance, CapReached, InputError, Judge, ModelAccessError
from judge.models.endpoint import Endpoint
from judge.models.pacing.allowance import read_prices
from judge.models.pacing.books import Books
from judge.models.pacing.pacer import Pacer
from judge.models.scripted import ScriptedModel
from judge.suite import run_suite
from judge.suite.pipes import serve, to_parent
from judge.suite.wire import Remote
from loopback import Loopback, Raw, completion, error
from paced import Limited, answer, verdicts, write_suite

HELLO = {"model": "m", "messages": [{"role": "user", "content": "Hello"}]}


def judged(folder, judge):
    return judge.run(folder / "task.json", folder / "w0")


def test_retries_count_against_the_limit_on_requests():
    responses = [error(503, "Busy")] * 3 + ["Hi"]
    with Loopback(lambda body: responses.pop(0)) as server:
        model = Endpoint("m", server.url, backoff=0.001)
        model.connect()
        started = time.monotonic()
        Pacer.of(Allowance(rpm=600)).complete(model, HELLO)
    assert time.monotonic() - started >= 3 * 0.1


@pytest.mark.parametrize("allowance", [Allowance(rpm=1_200), Allowance(tpm=1_200_000)])
def test_a_users_own_model_is_paced_too(allowance):
    model, pacer = ScriptedModel(lambda body: "Hi"), Pacer.of(allowance)
    body = {"messages": [{"role": "user", "content": "word" * 1_000}]}
    started = time.monotonic()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: pacer.complete(model, body), range(6)))
    assert time.monotonic() - started >= 5 * 0.05


def test_retry_after_holds_back_calls_that_were_never_refused():
    times = []

    def refuse_once(body):
        times.append(time.monotonic())
        return error(429, "Slow down", retry_after="0.5") if len(times) == 1 else "Hi"

    with Loopback(refuse_once) as server, ThreadPoolExecutor() as pool:
        model, pacer = Endpoint("m", server.url), Pacer.of(Allowance(rpm=200))
        list(pool.map(lambda _: pacer.complete(model, HELLO), range(2)))
    assert len(times) == 3 and times[1] - times[0] >= 0.5


def test_a_suite_learns_a_servers_limit(tmp_path):
    with Loopback(limit := Limited(15, burst=3)) as server:
        suite = write_suite(tmp_path, 10, 4)
        run = run_suite(suite, tmp_path / "out", model="m", base_url=server.url)
    assert verdicts(run) == (["pass"] * 4 + ["fail"] * 4) * 5
    assert limit.refused < len(limit.accepted) == 40


def test_no_call_is_lost_to_failures_at_random():
    chance = random.Random(0)

    def flaky(body):
        return error(chance.choice([429, 500, 503]), "Oops") if chance.random() < 0.3 else "Hi"

    with Loopback(flaky) as server, ThreadPoolExecutor(8) as pool:
        model = Endpoint("m", server.url, backoff=0.002)
        assert {reply.text for reply in pool.map(model.complete, [HELLO] * 150)} == {"Hi"}


def test_a_request_above_the_token_limit_is_sent(tmp_path, caplog):
    write_suite(tmp_path, 1, 1)
    result = judged(tmp_path, Judge(ScriptedModel(answer), allowance=Allowance(tpm=10)))
    assert result.score.low == 1 and "above --tpm" in caplog.text


def test_a_wait_is_off_the_modules_clock_and_ends_with_the_run(tmp_path):
    write_suite(tmp_path, 1, 3)
    model = ScriptedModel(answer)
    judged(tmp_path, Judge(model, cache=False))
    slow = Judge(model, cache=False, time_limit=1, allowance=Allowance(rpm=80))
    assert judged(tmp_path, slow).score.low == 1

    async def cancel_while_waiting():
        judge = Judge(model, cache=False, allowance=Allowance(rpm=0.01))
        run = asyncio.create_task(judge.arun(tmp_path / "task.json", tmp_path / "w0"))
        while len(model.requests) < 7:
            await asyncio.sleep(0.01)
        run.cancel()

    before = set(threading.enumerate())
    asyncio.run(cancel_while_waiting())
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()
    assert len(model.requests) == 7


def test_after_a_wrong_key_nothing_more_is_sent():
    with Loopback(lambda body: error(401, "Wrong key")) as server:
        model, pacer = Endpoint("m", server.url), Pacer.of(Allowance())
        for _ in range(3):
            with pytest.raises(ModelAccessError, match="Wrong key"):
                pacer.complete(model, HELLO)
    assert len(server.requests) == 1


def test_each_model_of_a_panel_has_its_own_price(tmp_path):
    write_suite(tmp_path, 1, 2)
    counted = lambda body: Raw(200, completion(answer(body), input_tokens=1_000))  # noqa: E731
    allowance = Allowance(prices=read_prices(["a=2,0", "$0.5, 0"]))
    with Loopback(counted) as server:
        judge = Judge(panel=["a", "b"], base_url=server.url, allowance=allowance)
        costs = [judged(tmp_path, judge).usage.cost for _ in ("paid", "cached")]
        assert judged(tmp_path, Judge("a", base_url=server.url)).usage.cost is None
    assert costs == [pytest.approx(2 * (0.002 + 0.0005)), 0]


@pytest.mark.parametrize("written", ["1", "1,2,3", "a=1", "-1,2", "nan,1", "1,5;2,5", ""])
def test_a_malformed_price_is_bad_input(written):
    with pytest.raises(InputError, match="write IN,OUT"):
        read_prices([written])


@pytest.mark.parametrize(
    ("allowance", "options", "advice"),
    [
        (Allowance(max_cost=1), {}, "add --price m=IN,OUT"),
        (Allowance(prices={"n": (1, 1)}), {}, "the models in use are m"),
        (Allowance(max_total_tokens=5), {"batch": "b"}, "cannot hold with --batch"),
    ],
)
def test_an_allowance_that_cannot_be_kept_is_refused(allowance, options, advice):
    with pytest.raises(InputError, match=advice):
        Judge(ScriptedModel(answer, "m"), allowance=allowance, **options)


def test_the_cap_holds_with_many_calls_at_once_and_the_suite_resumes(tmp_path):
    suite, out = write_suite(tmp_path, 6, 4), tmp_path / "out"
    with Loopback(answer, delay=0.05) as server:
        options = {"model": "m", "base_url": server.url, "concurrency": 32, "cache": False}
        capped = Allowance(prices={"m": (1_000, 4_000)}, max_cost=10)
        with pytest.raises(CapReached, match="run the same command again"):
            run_suite(suite, out, allowance=capped, **options)
        assert 8 < (server.input_tokens + 4 * server.output_tokens) / 1_000 <= 10
        paid = len(server.requests)
        run = run_suite(suite, out, **options)
    assert verdicts(run) == (["pass"] * 4 + ["fail"] * 4) * 3
    assert len(server.requests) == 24 == paid + run.made


def test_a_model_that_reports_no_usage_is_capped_by_estimate(tmp_path):
    write_suite(tmp_path, 1, 8)
    model, heard = ScriptedModel(answer), []
    judge = Judge(model, allowance=Allowance(max_total_tokens=3_500))
    with pytest.raises(CapReached, match="--max-total-tokens 3500"):
        judge.run(tmp_path / "task.json", tmp_path / "w0", on_result=heard.append)
    assert 0 < len(model.requests) < 8
    assert [result.verdict for result in heard] == ["pass"] * len(model.requests)


def test_the_cap_has_an_exit_code_of_its_own(tmp_path):
    write_suite(tmp_path, 1)
    with Loopback(answer) as server:
        where = [str(tmp_path / "task.json"), "-w", str(tmp_path / "w0"), "--base-url", server.url]
        options = ["--model", "m", "--price", "1,2", "--max-cost", "0", "--json"]
        command = [sys.executable, "-m", "judge", "run", *where, *options]
        done = subprocess.run(command, capture_output=True, text=True)
    assert json.loads(done.stdout) == {"format": 1, "capped": True} and not server.requests
    assert done.returncode == 6 and "too low for the first call" in done.stderr


def test_a_wrong_key_in_one_of_a_suites_processes_stops_the_requests_of_all():
    books, (ours, theirs) = Books(Allowance()), multiprocessing.Pipe()
    branch = serve(books, ours)
    forks_own = Pacer(Allowance(), Remote(to_parent(theirs), "books"))
    with Loopback(lambda body: error(401, "Wrong key")) as server:
        for pacer in (forks_own, Pacer(Allowance(), books)):
            with pytest.raises(ModelAccessError, match="Wrong key"):
                pacer.complete(Endpoint("m", server.url), HELLO)
    branch.dismiss()
    assert len(server.requests) == 1


def test_a_call_that_is_lost_with_its_worker_counts_as_paid_once_it_was_sent():
    books = Books(Allowance())
    sent, unsent = books.open("m", 4_000), books.open("m", 4_000)
    sent.enter()
    for voucher in (sent, unsent, sent):
        voucher.lose()
    assert 1_000 < books.cap.spent.tokens < 2_000
