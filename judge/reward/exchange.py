"""An agent's turn in a conversation, as numbers. No user's reaction is among them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from judge.arena.conversation import Turn
from judge.record import Record
from judge.reward.features import Feature, hashed, how_often
from judge.terms import terms

_IN_THE_REPLY = {
    "the reply claims success": r"\b(?:done|fixed|works|pass(?:es|ed|ing)?|success\w*|complete)\b",
    "the reply hedges": r"\b(?:should (?:now )?work|might|maybe|probably|not sure|untested)\b",
    "the reply apologises": r"\b(?:sorry|apolog\w+|my mistake)\b",
    "the reply gives up": r"\b(?:i can(?:no|')t|unable to|could(?: no|n')t)\b",
    "the reply asks a question": r"\?\s{0,9}$",
    "the reply has code": "```",
}


class Exchange(Record):
    """What an agent did and said between two turns of its user's."""

    task: str
    """Stands for the user, whose exchanges are held out together."""
    request: str
    """The user's latest turn that was no reaction."""
    turns: tuple[Turn, ...]
    """The agent's and its tools'."""
    errors: tuple[tuple[int, str], ...] = ()
    """The step and the kind of each execution error."""


def features(exchange: Exchange) -> dict[str, Feature]:
    """Every feature that is not zero, by name."""
    where: dict[str, list[int]] = defaultdict(list)
    for step, sign in _signs(exchange):
        where[sign].append(step)
    found = {sign: Feature(how_often(len(steps)), steps) for sign, steps in where.items()}
    said, done = (_words(exchange, role) for role in ("agent", "tool"))
    asked = set(terms(exchange.request))
    length = sum(len(turn.text) for turn in exchange.turns if turn.role == "agent")
    found["length of the reply"] = Feature(math.log1p(length) / 6)
    for place, words in (("reply", said), ("calls", done)):
        share = len(asked.intersection(words)) / max(len(asked), 1)
        found[f"request's words in the {place}"] = Feature(share)
    found |= hashed("request", dict.fromkeys(asked, ())) | hashed("reply", said)
    found |= hashed("calls", done)
    return {name: feature for name, feature in found.items() if feature.value}


def _signs(exchange: Exchange) -> Iterator[tuple[int, str]]:
    calls = [turn.step for turn in exchange.turns if turn.role == "tool"]
    yield from ((step, "tool calls") for step in calls)
    yield from ((step, f"error: {kind.replace('_', ' ')}") for step, kind in exchange.errors)
    if calls and calls[-1] in dict(exchange.errors):
        yield calls[-1], "the last call failed"
    for reply in [turn for turn in exchange.turns if turn.role == "agent"][-1:]:
        for sign, wording in _IN_THE_REPLY.items():
            if re.search(wording, reply.text, re.IGNORECASE):
                yield reply.step, sign


def _words(exchange: Exchange, role: str) -> dict[str, list[int]]:
    words: dict[str, list[int]] = defaultdict(list)
    for turn in (turn for turn in exchange.turns if turn.role == role):
        for word in dict.fromkeys(terms(turn.text)):
            if not word.isdigit():
                words[word].append(turn.step)
    return words
