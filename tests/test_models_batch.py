import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import dspy
import pytest

from judge.clock import Stopwatch, running
from judge.errors import InputError, ModelError, WaitingForBatch
from judge.models.batch import Batch
from judge.models.chat import fingerprint
from judge.models.session import ChatSession
from judge.usage import Usage
from judge.waiting import ask_each
from loopback import completion

YES = '{"answer": "yes"}'


def body(question):
    return {"model": "m", "messages": [{"role": "user", "content": question}]}


def line(custom_id, response, status=200):
    entry = {"custom_id": custom_id, "response": {"status_code": status, "body": response}}
    return json.dumps({**entry, "error": None}, ensure_ascii=False) + "\n"


def reply_to(question, text):
    return line(fingerprint(body(question)), completion(text))


def listed(folder):
    return [json.loads(text) for text in (folder / "requests.jsonl").read_text().splitlines()]


def request(folder, *questions):
    batch = Batch("m", folder)
    for question in questions:
        with pytest.raises(WaitingForBatch, match=r"replies\.jsonl"):
            batch.complete(body(question))
    return batch


def ask(folder, cache=None):
    def accept(prediction):
        if prediction.answer != "yes":
            raise ModelError("that is not what was asked")

    session = ChatSession(Batch("m", folder), cache)
    session.run(dspy.Predict("question -> answer"), accept, question="Well?")
    return session.usage


def first_request(folder):
    with pytest.raises(WaitingForBatch):
        ask(folder)
    return listed(folder)[0]["custom_id"]


def test_a_request_is_listed_until_its_reply_comes(tmp_path):
    batch = request(tmp_path, "a", "b", "a")
    assert batch.pending() == 2
    (tmp_path / "replies.jsonl").write_text(reply_to("a", "A"))
    assert batch.complete(body("a")).text == "A"
    address = {"method": "POST", "url": "/v1/chat/completions"}
    assert listed(tmp_path) == [{"custom_id": fingerprint(body("b")), **address, "body": body("b")}]
    (tmp_path / "more.jsonl").write_text(reply_to("b", "B"))
    assert batch.pending() == 0 and listed(tmp_path) == []


def test_the_list_does_not_depend_on_who_asked_first(tmp_path):
    request(tmp_path / "one", "a", "{b", "c")
    request(tmp_path / "two", "c")
    request(tmp_path / "two", "{b", "a", "c")
    assert listed(tmp_path / "one") == listed(tmp_path / "two")


ANOTHER_RUN = """
import contextlib, sys
from judge.errors import WaitingForBatch
from judge.models.batch import Batch

batch = Batch("m", sys.argv[1])
for number in range(40):
    with contextlib.suppress(WaitingForBatch):
        batch.complete({"run": sys.argv[2], "number": number})
"""


@pytest.mark.parametrize("wait", [False, True])
def test_every_question_is_listed_before_any_is_waited_for(tmp_path, wait):
    questions = [f"q{number}" for number in range(20)]

    def answers():
        model = Batch("m", tmp_path, wait, poll=0.01)
        return list(ask_each(model, questions, lambda batch, q: batch.complete(body(q)).text))

    with ThreadPoolExecutor(1) as pool:
        first, deadline = pool.submit(answers), time.monotonic() + 60
        while (count := Batch("m", tmp_path).pending()) < 20 and time.monotonic() < deadline:
            time.sleep(0.02)
        assert wait or isinstance(first.exception(), WaitingForBatch)
        (tmp_path / "replies.jsonl").write_text("".join(reply_to(q, q) for q in questions))
    assert count == 20 and (first.result() if wait else answers()) == questions


def test_runs_at_once_lose_nothing(tmp_path):
    command = [sys.executable, "-c", ANOTHER_RUN, tmp_path]
    runs = [subprocess.Popen([*command, name]) for name in "abc"]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert len(listed(tmp_path)) == 120


def test_a_batch_reply_is_counted_and_then_cached(tmp_path):
    folder, cache = tmp_path / "batch", tmp_path / "cache"
    custom_id = first_request(folder)
    (folder / "replies.jsonl").write_text(line(custom_id, completion(YES)))
    assert ask(folder, cache) == Usage(calls=1, input_tokens=10, output_tokens=5)
    assert ask(folder, cache) == Usage(cached_calls=1)


@pytest.mark.parametrize(
    "bad",
    [
        lambda key: line(key, completion("garbage")),
        lambda key: line(key, completion('{"answer": "something else"}')),
        lambda key: line(key, completion(YES, "length")),
        lambda key: line(key, {"choices": [{"message": {"refusal": "No."}}]}),
        lambda key: line(key, {"choices": []}),
        lambda key: line(key, {"error": {"message": "Oops"}}, status=500),
        lambda key: (
            json.dumps({"custom_id": key, "response": None, "error": {"code": "expired"}}) + "\n"
        ),
    ],
)
@pytest.mark.parametrize("next_file", ["replies.jsonl", "copied-with-an-old-date.jsonl"])
def test_an_unusable_reply_is_an_error_until_another_replaces_it(bad, next_file, tmp_path):
    custom_id = first_request(tmp_path)
    (tmp_path / "replies.jsonl").write_text(bad(custom_id))
    for _ in range(2):
        with pytest.raises(ModelError):
            ask(tmp_path)
        assert Batch("m", tmp_path).pending() == 1
    with (tmp_path / next_file).open("a") as file:
        file.write(line(custom_id, completion(YES)))
    os.utime(tmp_path / next_file, (0, 0))
    ask(tmp_path)
    assert listed(tmp_path) == []


def test_a_rejected_reply_that_a_later_run_accepts_is_no_longer_listed(tmp_path):
    batch = Batch("m", tmp_path)
    (tmp_path / "replies.jsonl").write_text(reply_to("a", "A"))
    for usable in (False, True):
        batch.review(body("a"), batch.complete(body("a")), usable=usable)
        assert len(listed(tmp_path)) == (not usable)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_replies_are_read_however_they_were_saved_and_wherever_they_stop(
    encoding, tmp_path, caplog
):
    whole = ("\r\n" + reply_to("a", "é\u2028").replace("\n", "\r\n\r\n")).encode(encoding)
    data = (whole.decode(encoding) + reply_to("b", "€")).encode(encoding)
    for end in range(len(whole), len(data) - 2, 1 if encoding == "utf-8" else 17):
        (tmp_path / "replies.jsonl").write_bytes(data[:end])
        assert request(tmp_path, "b").complete(body("a")).text == "é\u2028"
    assert not caplog.records


def test_a_malformed_line_is_one_warning_with_its_place(tmp_path, caplog):
    batch = request(tmp_path, "a")
    (tmp_path / "submitted.jsonl").write_bytes((tmp_path / "requests.jsonl").read_bytes())
    lines = ["oops\n", "[]\n", '{"custom_id": "x"}\n', reply_to("a", "A").strip()]
    for extra in ("", "\n"):
        (tmp_path / "replies.jsonl").write_text("".join(lines) + extra)
        assert batch.complete(body("a")).text == "A"
    places = [message.partition(": ")[0] for message in caplog.messages]
    assert places == [f"{tmp_path / 'replies.jsonl'}:{number}" for number in (1, 2, 3)]


@pytest.mark.parametrize("number", [float, str])
def test_numbers_that_a_table_library_rewrote_are_read(number, tmp_path):
    response = {**completion("A"), "usage": {"prompt_tokens": number(12)}}
    (tmp_path / "replies.jsonl").write_text(line(fingerprint(body("a")), response, number(200)))
    assert Batch("m", tmp_path).complete(body("a")).input_tokens == 12


def test_an_unchanged_file_is_not_read_again(tmp_path):
    replies, batch = tmp_path / "replies.jsonl", Batch("m", tmp_path)
    for text in "AB":
        replies.write_text(reply_to("a", text))
        os.utime(replies, (1, 1))
        (tmp_path / f"{text}.jsonl").touch()
        assert batch.complete(body("a")).text == "A"


def test_a_waiting_call_returns_when_its_reply_comes_or_it_is_abandoned(tmp_path):
    batch, stopwatch = Batch("m", tmp_path, wait=True, poll=0.01), Stopwatch()
    with ThreadPoolExecutor(initializer=running.set, initargs=(stopwatch,)) as pool:
        try:
            first, second = (pool.submit(batch.complete, body(question)) for question in "ab")
            deadline = time.monotonic() + 10
            while batch.pending() < 2 and time.monotonic() < deadline:
                time.sleep(0.01)
            (tmp_path / "replies.jsonl").write_text(reply_to("a", "A"))
            assert first.result(10).text == "A" and not second.done()
        finally:
            stopwatch.abandoned.set()
    assert isinstance(second.exception(), WaitingForBatch)


def test_a_damaged_list_is_mended(tmp_path, caplog):
    request(tmp_path, "a", "b")
    before, path = listed(tmp_path), tmp_path / "requests.jsonl"
    path.write_bytes(path.read_text()[:-2].encode("utf-16"))
    request(tmp_path, "a", "b")
    assert listed(tmp_path) == before
    assert "requests.jsonl:2" in caplog.text


def test_a_file_is_not_a_batch_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="name a writable folder"):
        Batch("m", tmp_path / "file")
