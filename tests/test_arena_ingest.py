import gzip
import json
import shutil
from datetime import UTC, datetime

import pytest

from judge.arena.ingest import Reading
from judge.arena.store import ArenaStore
from judge.errors import InputError, WaitingForBatch
from tests import logfiles
from tests.arena_logs import chat, raw, stored, take, write
from tests.loopback import Loopback, prompt_of


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store" / "arena.sqlite"


@pytest.fixture
def log(tmp_path):
    return tmp_path / "logs" / "chat.jsonl"


def test_what_a_table_marks_as_missing_is_missing(tmp_path):
    (tmp_path / "t.csv").write_text("conversation,model,user,propensity,time\n1,birch,NA,n/a,NaN\n")
    take(write(tmp_path / "a.jsonl", chat(id="1")), tmp_path / "a.db", table=tmp_path / "t.csv")
    (one,) = stored(tmp_path / "a.db").values()
    assert (one.model, one.user, one.propensity, one.time) == ("birch", None, None, None)


def test_a_document_that_was_cut_off_before_its_id_is_stored_once_it_is_whole(tmp_path):
    text = json.dumps(chat("Sort it.", "Sorted.", "Thanks", "Welcome", id="c1"))
    log = tmp_path / "a.json"
    log.write_text(text[: text.index("Welcome")])
    done = take(log, tmp_path / "a.db")
    assert not done.stored and "cut off" in done.unreadable[0]
    log.write_text(text)
    take(log, tmp_path / "a.db")
    assert list(stored(tmp_path / "a.db")) == ["c1"]


def test_every_format_is_taken_once(tmp_path, store):
    for name, sample in logfiles.every_sample().items():
        logfiles.write(tmp_path / "logs" / name, sample)
    first = take(tmp_path / "logs", store, served_by="alder")
    assert first.added > 15 and not first.unreadable
    before = stored(store)
    shutil.make_archive(tmp_path / "again", "gztar", tmp_path / "logs")
    for logs in (tmp_path / "logs", tmp_path / "again.tar.gz"):
        assert take(logs, store, served_by="alder").added == 0
    assert stored(store).keys() == before.keys()


def test_a_renamed_or_compressed_copy_adds_nothing(log, store):
    write(log, chat(id="a"), chat("Hello.", "Hi."))
    assert take(log, store).added == 2
    log.with_name("copy.gz").write_bytes(gzip.compress(log.read_bytes()))
    log.rename(log.with_name("renamed.jsonl"))
    again = take(log.parent, store)
    assert (again.added, again.updated, again.unchanged, again.stored) == (0, 0, 4, 2)
    assert take(log.parent, store).unchanged_files == 2


@pytest.mark.parametrize("keys", [{}, {"id": "a"}])
def test_a_grown_log_replaces_itself_and_an_old_copy_does_not(log, store, keys):
    take(write(log, chat("Sort it.", "Done.", **keys)), store)
    (id,) = stored(store)
    old = shutil.copy(log, log.with_name("old.jsonl"))
    assert take(write(log, chat("Sort it.", "Done.", "Now sum it.", "7", **keys)), store).updated
    assert take(old, store).unchanged == 1
    assert {id: c.turns for id, c in stored(store).items()} == {id: 2}


@pytest.mark.parametrize("format", ["claude_code", "codex", "openai_chat"])
def test_a_session_that_is_taken_in_while_it_is_written_stays_one(tmp_path, format):
    samples = logfiles.every_sample().items()
    lines = next(s for name, s in samples if name.startswith(format) and name.endswith(".jsonl"))
    for count in range(1, len(lines) + 1):
        take(write(tmp_path / "log", *lines[:count]), tmp_path / "often", served_by="alder")
    take(tmp_path / "log", tmp_path / "once", served_by="alder")
    (often,), (once,) = (stored(tmp_path / name).values() for name in ("often", "once"))
    assert often.model_dump(exclude={"id"}) == once.model_dump(exclude={"id"})


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (chat("Hi", "Hello."), chat("Hi", "Good day.")),
        (chat("Hi", "Hello.", "A"), chat("Hi", "Hello.", "B")),
        (chat("Hi", "Hello.", id="1"), chat("Hi", "Good day.", id="1")),
        (chat("Hi", "Hello.", id="1"), chat("Hi", "Hello.", "More", id="2")),
        (chat("Hi", "Hello.", user="ann"), chat("Hi", "Hello.", "More", user="ben")),
        (chat("Hi", "Hello."), chat("Hi", "Hello.", "More", model="birch")),
        (chat(time="2025-03-14"), chat(time="2025-03-15")),
    ],
)
def test_two_conversations_with_one_opening_stay_two(log, store, one, other):
    assert take(write(log, one, other), store).added == 2
    assert take(write(log, other, one), store).unchanged == 2


def test_facts_come_from_a_table_then_the_log_then_the_options(log, store, tmp_path):
    about = {"category": "billing", "propensity": 0.25, "user_id": "ann"}
    write(log, chat(id="a", metadata=about, created_at=1741944413000), chat(id="b", model=None))
    (table := tmp_path / "t.csv").write_text(
        "Conversation ID;Category;Probability\na;sales;\nb;;0,5"
    )
    take(log, store, served_by="birch", user="ben", category="other")
    a, b = stored(store).values()
    assert (a.model, a.category, a.propensity) == ("alder", "billing", 0.25)
    assert a.time == datetime(2025, 3, 14, 9, 26, 53, tzinfo=UTC)
    assert (b.model, b.category, b.propensity) == ("birch", "other", None) and a.user != b.user
    assert take(log, store, table=table).updated == 2
    assert take(log, store).unchanged == 2
    a, b = stored(store).values()
    assert (a.category, a.propensity, b.model, b.propensity) == ("sales", 0.25, "birch", 0.5)


def test_what_cannot_be_used_is_named_each_time(log, store):
    chances = {"zero": 0, "over": 1.5, "word": "often", "nan": float("nan"), "whole": 1}
    write(log, chat(model=None), *(chat(id=id, propensity=p) for id, p in chances.items()))
    log.with_name("broken.json").write_text("{nothing")
    for _ in range(2):
        done = take([log.parent, log.with_name("absent")], store)
        assert [s.conversation for s in done.skipped] == ["#1", "zero", "over", "word", "nan"]
        assert "no model" in done.skipped[0].cause and "1.5, is outside" in done.skipped[2].cause
        assert "broken.json" in done.unreadable[0] and "no such file" in done.unreadable[1]
    assert list(stored(store)) == ["whole"]


def test_a_model_answers_only_for_its_own_part(log, store):
    line = chat("Sort it.", "Done.", "Wrong.", "Redone.", "Good.", "Thanks.", id="a", model=None)
    for message, model in zip(line["messages"][1::2], ("alder", "birch", "birch"), strict=True):
        message["model"] = model
    assert "changed part-way" in take(write(log, line), store).warnings[0]
    with ArenaStore(store) as opened:
        assert opened.conversation("a").model == "alder"
        assert [turn.text for turn in opened.turns("a")] == ["Sort it.", "Done.", "Wrong."]


def test_a_changed_subagent_is_read_with_its_session(tmp_path, store):
    def record(role, said, **keys):
        message = {"role": role, "content": said, "model": "alder"}
        return {"type": role, "sessionId": "s", "uuid": said, "message": message} | keys

    write(tmp_path / "logs" / "s.jsonl", record("user", "Look."), record("assistant", "Looking."))
    take(tmp_path / "logs", store)
    own = {"isSidechain": True, "agentId": "x"}
    lines = record("user", "Search.", **own), record("assistant", "Found.", **own)
    write(tmp_path / "logs" / "s" / "subagents" / "agent-x.jsonl", *lines)
    assert take(tmp_path / "logs", store).stored == 1


def test_nothing_private_reaches_the_bytes_of_the_store(tmp_path, store):
    private = {
        "mira@northwind.example": "northwind",
        "+1 415 555 0132": "+1 415",
        "10.4.0.17": "10.4.0",
        "/home/okafor/app": "okafor",
        "sk-" + "a1B2" * 8: "a1b2a1b2",
        "acct-77120": "77120",
    }
    text = " ".join(private)
    call = {"id": "1", "function": {"name": "bash", "arguments": {"command": f"cat {text}"}}}
    lines = []
    for shift in range(130, 200, 3):
        said = f"{'x' * shift} {text}"
        line = chat(text, said, f"No, that's wrong, it still fails: {said}", user="acct-77120")
        line["messages"][1]["tool_calls"] = [call]
        failure = f"cat: {said}: No such file or directory"
        line["messages"].insert(2, {"role": "tool", "tool_call_id": "1", "content": failure})
        lines.append(line | {"id": said, "model": said, "category": said})
    log = write(tmp_path / "-Users-okafor-app" / "acct-77120.jsonl", *lines)
    # While it is open, its journal stays.
    with ArenaStore(store, writable=True):
        done = take(log, store)
        assert done.added == len(lines) and b"still fails" in raw(store)
        assert [part for part in private.values() if part.encode() in raw(store)] == []


def test_names_that_are_masked_alike_stay_apart(log, store):
    take(write(log, chat(model="llama@gpu1"), chat(model="llama@gpu2")), store)
    assert len({conversation.model for conversation in stored(store).values()}) == 2


def test_what_is_stored_is_read_again_only_on_request(log, store, tmp_path):
    (own := tmp_path / "own.yaml").write_text("ordering: [sort]")
    take(write(log, chat(id="a")), store)
    assert "--redo" in take(log, store, reading=Reading("rules", categories=own)).warnings[0]
    assert stored(store)["a"].category != "ordering"
    assert take(log, store, reading=Reading("rules", categories=own, redo=True)).updated == 1
    assert stored(store)["a"].category == "ordering"


DOUBTFUL = "Sort it.", "Done.", "Hmm, annika77 ei ole varma tästä tuloksesta", "I see."


def test_a_model_gets_no_user_id_and_is_asked_again_only_where_it_failed(log, store):
    replies = ["no JSON"]
    write(log, chat(*DOUBTFUL, id="a", user="annika77"))
    with Loopback(lambda body: replies[0]) as server:
        reading = Reading("reader", server.url, cache=False)
        assert "model failed" in take(log, store, reading=reading).warnings[0]
        replies[0] = '{"signals": [{"quote": "ei ole varma", "kind": "complaint"}]}'
        assert take(log, store, reading=reading).updated == 1
        asked = len(server.requests)
        assert take(log.rename(log.with_name("moved")), store, reading=reading).unchanged == 1
    assert len(server.requests) == asked
    assert not any("annika" in prompt_of(request.body) for request in server.requests)
    assert [(s.kind, s.by) for s in stored(store)["a"].signals] == [("complaint", "model")]


def test_a_log_that_waits_for_a_batch_is_not_taken_for_done(log, store, tmp_path):
    write(log, chat(*DOUBTFUL))
    for _ in range(2):
        with pytest.raises(WaitingForBatch):
            take(log, store, reading=Reading("reader", batch=tmp_path / "batch"))


def test_shares_that_do_not_fit_their_probabilities_are_warned_of(log, store, tmp_path):
    def lines(every):
        models = ("birch" if n % every == 0 else "alder" for n in range(120))
        return (chat(id=str(n), model=m, propensity=0.5) for n, m in enumerate(models))

    assert not take(write(log, *lines(2)), store).warnings
    assert "does not fit" in take(write(log, *lines(8)), tmp_path / "other").warnings[0]


def test_a_bad_option_or_table_makes_no_store(log, store, tmp_path):
    (table := tmp_path / "t.csv").write_text("conversation,time\na,45730.39583\n")
    for options, cause in (({"propensity": 0}, "lies in"), ({"table": table}, "row 2")):
        with pytest.raises(InputError, match=cause):
            take(write(log, chat()), store, **options)
    assert not store.exists()
