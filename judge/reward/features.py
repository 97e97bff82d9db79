"""A trace as numbers. They come from its steps and its requirement's wording, and nothing else."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from judge.move import ON_A_CONTROL
from judge.reward.signs import Sight, control_terms, sights, signs
from judge.terms import terms
from judge.trace import Trace

VERSION = 1
"""Rises whenever a feature changes its meaning, since stored weights then mean nothing."""
BUCKETS = 1_024
HASHED = "#"

_ASKS_FOR_REFUSAL = re.compile(
    r"\b(cannot|can't|can not|(must|should|may|does) not|not (be )?(allow|permit|exceed)\w*|never"
    r"|only|prevent\w*|reject\w*|refus\w*|block\w*|prohibit\w*|forbid\w*|invalid|validat\w*"
    r"|required|mandatory|duplicates?|unique|must be|at (least|most))\b",
    re.IGNORECASE,
)
_ASKS_TO_KEEP = re.compile(
    r"\b(persist\w*|sav(e|es|ed|ing)|stor(e|es|ed)|reload\w*|refresh\w*|remember\w*|retain\w*)\b",
    re.IGNORECASE,
)
# The same sign is good news under one kind of requirement, and bad news under another.
_DEPENDS_ON = {
    "a refusal": (_ASKS_FOR_REFUSAL, re.compile("refusal|success|input|shown|blocked|no effect")),
    "keeping data": (_ASKS_TO_KEEP, re.compile("on reload")),
}


class Feature(NamedTuple):
    """A value, and the steps that gave rise to it. One about the requirement alone has none."""

    value: float
    steps: Sequence[int] = ()


def features(trace: Trace) -> dict[str, Feature]:
    """Every feature that is not zero, by name. Hashed words have names that start with `#`."""
    seen = sights(trace)
    where: dict[str, list[int]] = defaultdict(list)
    for index, sign in signs(seen):
        where[sign].append(index)
    for fault in trace.faults:
        if 0 <= fault.step < len(seen):
            where[f"fault {fault.kind.replace('_', ' ')}"].append(fault.step)
    found = {sign: Feature(how_often(len(steps)), steps) for sign, steps in where.items()}
    found |= dict(_in_view_of(trace.requirement, found))
    found |= dict(_overlap(trace.requirement, seen))
    found["steps taken"] = Feature(math.log1p(len(seen)) / 3)
    found |= hashed("asked", dict.fromkeys(terms(trace.requirement), ()))
    found |= hashed("seen", _words_that_came(seen))
    return {name: feature for name, feature in found.items() if feature.value}


def how_often(count: int) -> float:
    """The first time says the most, and a long trace must not drown a short one."""
    return min(1 + math.log(count) / 3, 2)


def _in_view_of(requirement: str, found: Mapping[str, Feature]) -> Iterator[tuple[str, Feature]]:
    for wish, (wording, bearing) in _DEPENDS_ON.items():
        if wording.search(requirement):
            yield f"asks for {wish}", Feature(1)
            for sign in filter(bearing.search, found):
                yield f"{sign}, where it asks for {wish}", found[sign]


def _overlap(requirement: str, seen: Sequence[Sight]) -> Iterator[tuple[str, Feature]]:
    if not (asked := set(terms(requirement))):
        return
    used = [s.step.move.do in ON_A_CONTROL and s.step.outcome == "done" for s in seen]
    places: dict[str, list[Iterable[str]]] = {
        "controls used": [
            control_terms(s.step) if u else () for s, u in zip(seen, used, strict=True)
        ],
        "screens": [terms(sight.new) for sight in seen],
    }
    for place, words in places.items():
        shared = [asked.intersection(step_words) for step_words in words]
        steps = [index for index, common in enumerate(shared) if common]
        share = len(set().union(*shared)) / len(asked)
        yield f"requirement's words in the {place}", Feature(share, steps)


def _words_that_came(seen: Sequence[Sight]) -> dict[str, list[int]]:
    """A page that was opened says what the app is about, not how it behaved."""
    words: dict[str, list[int]] = defaultdict(list)
    for index, sight in enumerate(seen):
        stayed = sight.before is not None and sight.before.url == sight.step.url
        said = [sight.new] if stayed or sight.step.move.do == "run" else []
        said += [event.text for event in sight.step.events]
        for word in dict.fromkeys(terms("\n".join(said))):
            if not word.isdigit():
                words[word].append(index)
    return words


def hashed(group: str, words: Mapping[str, Sequence[int]]) -> dict[str, Feature]:
    """A group has length 1, so that all its words together weigh like one sign."""
    buckets: dict[int, set[int]] = defaultdict(set)
    for word, steps in words.items():
        buckets[crc32(word.encode(errors="replace")) % BUCKETS].update(steps)
    return {
        f"{HASHED}{group} {bucket}": Feature(len(buckets) ** -0.5, sorted(steps))
        for bucket, steps in buckets.items()
    }
