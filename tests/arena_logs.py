"""Chat logs for the arena, and what a store made of them."""

import json

from judge.arena.ingest import Reading, ingest
from judge.arena.store import ArenaStore


def chat(*said, **keys):
    """A conversation's line, in which the user and the agent take turns."""
    said = said or ("Sort the list.", "Sorted.")
    messages = [{"role": ("user", "assistant")[n % 2], "content": s} for n, s in enumerate(said)]
    return {"model": "alder", "messages": messages} | keys


def write(file, *lines):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return file


def take(logs, store, **options):
    return ingest(logs, store, **{"reading": Reading("rules")} | options)


def stored(store):
    with ArenaStore(store) as opened:
        return {conversation.id: conversation for conversation in opened.conversations()}


def raw(store):
    """Every byte of the store and of its journals."""
    return b"".join(file.read_bytes() for file in store.parent.glob(f"*{store.name}*")).lower()
