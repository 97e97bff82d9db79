"""Made-up chat logs with tool calls, in which each model has one planted fault."""

import argparse
import json
import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

Message = dict[str, Any]

MODELS = ("aspen", "birch", "cedar", "dogwood")
"""Birch is bad at work, cedar mistypes commands, and dogwood misreads requests but learns."""
_START, _DAYS = datetime(2026, 1, 5, tzinfo=UTC), 56
_REQUESTS = {
    "coding": (
        (
            "Fix the date parser in {0}.py so that the tests pass.",
            "I changed the date parser in {0}.py.",
        ),
        (
            "Add a --dry-run flag to the {0} script, with a test.",
            "The {0} script now has a --dry-run flag.",
        ),
    ),
    "work": (
        (
            "Draft an email to the client about the late {0} report.",
            "Here is a draft email about the {0} report.",
        ),
        ("Turn my notes on {0} into a meeting agenda.", "Here is the agenda for the {0} meeting."),
    ),
    "chat": (
        (
            "What is a good novel about {0} for a long train ride?",
            "For the train, try a short novel about {0}.",
        ),
        (
            "Tell me something surprising about the history of {0}.",
            "The history of {0} begins with clay tablets.",
        ),
    ),
}
_TOPICS = ("billing", "shipping", "payroll", "weather", "gardening", "tides")
_PLEASED = ("That fixed it, thanks!", "Perfect, great work.", "Yes, that's what I wanted.")
_ANNOYED = (
    "Thanks, but it is still wrong.",
    "This is useless. Half of it is missing.",
    "Try again.",
)
_CORRECTING = ("No, I meant {0}, not {1}.", "That's not what I asked. Use {0} instead of {1}.")
_SLIPS = (
    ("pytets -q", "bash: pytets: command not found\nExit code 127"),
    ("cat src/mian.py", "cat: src/mian.py: No such file or directory\nExit code 1"),
    ("./check.sh", "bash: ./check.sh: Permission denied\nExit code 126"),
)


def chats(count: int, models: tuple[str, ...] = MODELS, seed: int = 0) -> Iterator[Message]:
    """Conversations in the order of time, each given a model at random."""
    rng = random.Random(seed)
    for number in range(count):
        place, when = rng.randrange(len(models)), number / count
        category = rng.choices(list(_REQUESTS), (5, 3, 2))[0]
        yield {
            "id": f"chat-{seed}-{number}",
            "user": f"person-{int(rng.random() ** 2 * count / 3)}",
            "model": models[place],
            "propensity": 1 / len(models),
            "category": category,
            "time": (_START + timedelta(days=when * _DAYS)).isoformat(),
            "messages": list(_messages(rng, place % len(MODELS), category, when)),
        }


def write(path: Path, conversations: Iterator[Message]) -> Path:
    """One conversation a line."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(one) + "\n" for one in conversations), "utf-8")
    return path


def _messages(rng: random.Random, fault: int, category: str, when: float) -> Iterator[Message]:
    annoys = 0.65 if (fault, category) == (1, "work") else 0.12
    misreads = 0.55 * (1 - when) + 0.05 if fault == 3 else 0.08
    topic, other = rng.sample(_TOPICS, 2)
    request, answer = rng.choice(_REQUESTS[category])
    yield {"role": "user", "content": request.format(topic)}
    for _ in range(4):
        misread, fails = rng.random() < misreads, rng.random() < annoys
        if category == "coding":
            yield from _work(rng, slips=0.8 if fault == 2 else 0.1, passes=not (fails or misread))
        yield {"role": "assistant", "content": answer.format(other if misread else topic)}
        said = rng.choice(_CORRECTING if misread else _ANNOYED if fails else _PLEASED)
        yield {"role": "user", "content": said.format(topic, other)}
        if not (misread or fails):
            break
    yield {"role": "assistant", "content": "Understood."}


def _work(rng: random.Random, slips: float, passes: bool) -> Iterator[Message]:
    outcome = "6 passed in 0.21s" if passes else "1 failed, 5 passed in 0.24s"
    runs = [rng.choice(_SLIPS)] * (rng.random() < slips) + [("pytest -q", outcome)]
    for command, result in runs:
        id, arguments = f"call-{rng.getrandbits(32)}", json.dumps({"command": command})
        call = {"id": id, "type": "function", "function": {"name": "bash", "arguments": arguments}}
        yield {"role": "assistant", "content": None, "tool_calls": [call]}
        yield {"role": "tool", "tool_call_id": id, "content": result}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--conversations", type=int, default=2_000)
    given = parser.parse_args()
    write(given.file, chats(given.conversations))
