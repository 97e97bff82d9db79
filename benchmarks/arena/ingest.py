"""How fast `judge arena ingest` takes in made-up conversations, the first time and again."""

import argparse
import json
import os
import random
import tempfile
import time
from functools import partial
from pathlib import Path

from judge.arena.ingest import Reading, ingest
from judge.arena.privacy.pseudonyms import KEY
from judge.arena.store import ArenaStore

_IN_A_FILE = 100
_WORDS = "the a parser date column file test returns should when empty list import order".split()  # noqa: SIM905
_REACTIONS = ("That fixed it.", "It still fails.", "No, I meant the other one.", "Now add a flag.")
_RESULTS = ("4 passed in 0.12s", "bash: pytest: command not found", "/home/ada/app/a.py:3: ok")


def conversation(number: int) -> dict[str, object]:
    """Three turns of the user's and three commands, in about 3,000 characters."""
    rng = random.Random(number)

    def prose(words: int) -> str:
        return " ".join(rng.choices(_WORDS, k=words))

    messages: list[dict[str, object]] = []
    for said in (f"Fix {prose(30)}.", *rng.choices(_REACTIONS, k=2)):
        call = {"id": "c", "function": {"name": "bash", "arguments": '{"command": "pytest -q"}'}}
        result = f"{prose(60)}\n{rng.choice(_RESULTS)}"
        messages += [
            {"role": "user", "content": said},
            {"role": "assistant", "content": prose(20), "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "c", "content": result},
            {"role": "assistant", "content": prose(80)},
        ]
    facts = {"id": number, "user": f"person-{number % 500}", "model": rng.choice("ab")}
    return {**facts, "propensity": 0.5, "messages": messages}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", type=int, default=5_000)
    count = parser.parse_args().conversations
    os.environ[KEY] = "a key for made-up users"
    with tempfile.TemporaryDirectory() as folder:
        logs, store = Path(folder, "logs"), Path(folder, "arena.sqlite")
        logs.mkdir()
        for first in range(0, count, _IN_A_FILE):
            lines = map(conversation, range(first, min(first + _IN_A_FILE, count)))
            (logs / f"{first}.jsonl").write_text("\n".join(map(json.dumps, lines)))
        take = partial(ingest, store=store, reading=Reading("rules"))
        for what in ("new", "unchanged", "renamed"):
            logs = logs.rename(logs.with_name(what)) if what == "renamed" else logs
            start = time.process_time()
            take(logs)
            seconds = time.process_time() - start
            print(f"{what}: {seconds:.2f} s of CPU, {count / seconds:,.0f} conversations a second")
        with ArenaStore(store) as opened:
            print(f"{len(opened):,} stored, in {store.stat().st_size / count:,.0f} bytes each")


if __name__ == "__main__":
    main()
