import json
import os
import subprocess
import sys

import pytest

from fakes import opinion, reply
from judge import Context, Query
from judge.verification import verified
from judge_modules.graph import SyntaxGraph
from judge_modules.search import AutoSearch, BothSearch, VectorSearch, WordSearch
from loopback import Loopback

FILES = {
    "shop.js": (
        "// Works out the tax.\nfunction computeSalesTax(sum) {\n  return sum * 0.2;\n}\n\n"
        "function sendEmail(to) {\n  smtp.deliver(to, inbox);\n}\n"
        "computeSalesTax(1); sendEmail(2);\n"
    ),
    "users.py": "def hash_password(word):\n    return bcrypt.hashpw(word)\n",
    "package-lock.json": '{"sales": "tax", "password": "hash"}',
}


@pytest.fixture
def search(make_workspace):
    def run(module, text, files=FILES, tokens=2_000, **settings):
        workspace = make_workspace(files)
        context = Context(workspace, SyntaxGraph().build(workspace), **settings)
        found = module.gather(Query(text=text, tokens=tokens), context)
        assert len(verified(found.evidence, context)) == len(found.evidence)
        return found

    return run


def places(found):
    return [item.where for item in found.evidence]


def test_identifiers_are_split_and_passages_follow_definitions(search):
    assert places(search(WordSearch(), "sales taxes are computed"))[0] == "shop.js:1-4"
    assert places(search(WordSearch(), "passwords are hashed")) == ["users.py:1-2"]


def test_finding_nothing_is_a_complete_search(search):
    for files in (FILES, {}, {"a.txt": "!!!"}):
        found = search(WordSearch(), "zebra", files)
        assert (found.evidence, found.complete) == ((), True)
        assert "zebra" in found.searched


def test_the_deciding_line_of_a_long_file_or_a_long_line_is_found(search):
    filler = [f"value_{n} = step({n})" for n in range(10_000)]
    long_file = "\n".join([*filler, "RETRY_LIMIT = 7", *filler])
    for text in (long_file, long_file.replace("\n", "; ")):
        assert (
            "RETRY_LIMIT = 7"
            in search(WordSearch(), "retry limit", {"a.py": text}).evidence[0].quote
        )


def test_results_fit_the_token_budget(search):
    files = {f"f{n}.py": "def pay():\n" + "    pay(1)\n" * 30 for n in range(20)}
    assert 0 < sum(item.tokens for item in search(WordSearch(), "pay", files, 300).evidence) <= 300


def test_code_that_is_too_large_makes_the_search_incomplete(search):
    found = search(WordSearch(), "tax", {**FILES, "big.py": "x = 1\n" * 3_000_000})
    assert not found.complete
    assert "not big.py" in found.searched


@pytest.mark.models
@pytest.mark.parametrize("module", [VectorSearch(), BothSearch(), AutoSearch()])
def test_vectors_find_what_words_miss(search, module):
    query = "mail a message"
    assert places(search(WordSearch(), query)) == []
    assert places(search(module, query, may_download=True))[0] == "shop.js:6-8"


def test_vectors_are_not_used_where_words_do_or_downloads_are_ruled_out(search):
    assert "meaning" not in search(AutoSearch(), "sales tax", may_download=True).searched
    assert "meaning" not in search(AutoSearch(), "mail a message").searched


def test_with_no_embedding_model_the_verdicts_are_those_of_words_and_none_is_remembered(
    make_workspace, tmp_path
):
    root, cache = make_workspace(FILES).root, tmp_path / "cache"
    task = tmp_path / "task.json"
    task.write_text(json.dumps({"requirements": ["Mail a message.", "Draw a chart."]}))
    # A process of its own, since this one may have loaded the model.
    with Loopback(lambda body: reply(opinion("fail", absent=True))) as server:
        command = ["run", task, "--workspace", root, "--model", "m", "--base-url", server.url]
        done = subprocess.run(
            [sys.executable, "-m", "judge", *command, "--json"],
            env=os.environ | {"JUDGE_MODELS": str(tmp_path), "JUDGE_CACHE": str(cache)},
            capture_output=True,
            text=True,
            timeout=120,
        )
    assert [r["verdict"] for r in json.loads(done.stdout)["requirements"]] == ["fail", "fail"]
    assert done.stderr.count("searching by words alone") == 1
    assert b"for the words" not in (cache / "memory-v1.sqlite").read_bytes()
