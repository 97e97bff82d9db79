"""Find the one JSON answer in a model's reply. Nothing is repaired, and nothing is guessed."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, NoReturn

from judge.models.copying import Shown
from judge.models.denial import denies

_MOST_ATTEMPTS = 20
_TAG = r"(?:seed:)?(?:think|thinking|thought|reasoning)"
_OPENS = rf"<{_TAG}>|\[THINK\]|\u25c1think\u25b7|<\|channel\|>analysis|<\|begin_of_thought\|>"
_CLOSES = rf"</{_TAG}>|\[/THINK\]|\u25c1/think\u25b7|<\|channel\|>final|<\|end_of_thought\|>"
_THINKING = re.compile(rf"[\s\ufeff]*+(?:{_OPENS})(?:.*?({_CLOSES}))?", re.DOTALL | re.IGNORECASE)
_MARK = re.compile(rf"({_OPENS}|{_CLOSES})", re.IGNORECASE)
# No JSON string can hold a whole line, so these end whatever object the prose left open.
_BORDER = re.compile(rf"^(?=```|(?:{_CLOSES}))", re.MULTILINE | re.IGNORECASE)
_OPENING = re.compile(r"""\{\s*(?:"[^"\n]{0,200}"|'[^'\n]{0,200}')\s*:""")
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]', re.DOTALL)
_VERDICT = re.compile(r'(?<!\\)"verdict": "(\w+)"')


def find_answer(reply: str, keys: Collection[str], inputs: str = "") -> dict[str, Any]:
    """The JSON object that has some of `keys`, among any prose, code fences and thinking.

    An object that was copied from `inputs` is not the model's own, and is passed over.
    Raises `ValueError`, worded to follow "the reply", unless there is exactly one answer and
    nothing else in the text looks like an attempt at one.
    """
    names, shown = "|".join(map(re.escape, keys)), Shown(inputs)
    mention = re.compile(rf"""[{{,]\s*+["'](?:{names})["']\s*+:|\{{\s*+(?:{names})\s*+:""")
    parts = list(dict.fromkeys(_parts(_without_thinking(reply))))
    attempts = [part for part in parts if mention.search(part)]
    if len(attempts) > _MOST_ATTEMPTS:
        raise ValueError("holds more than one answer")
    answers = [_load(attempt) for attempt in attempts if not _is_copy(attempt, shown)]
    if attempts and not answers:
        raise ValueError("only repeats an answer that stands in the work")
    if len({json.dumps(answer, sort_keys=True) for answer in answers}) > 1:
        raise ValueError("holds more than one answer")
    if not answers or not isinstance(answers[0], dict) or answers[0].keys().isdisjoint(keys):
        raise ValueError(f"holds no JSON object with {', '.join(keys)}")
    if _is_gainsaid(answers[0], keys, [part for part in parts if not mention.search(part)]):
        raise ValueError("gives a pass, and also says that it is none")
    return answers[0]


def is_only_thinking(reply: str) -> bool:
    """Whether a reply stops before anything follows its thinking."""
    try:
        return not _without_thinking(reply).strip()
    except ValueError:
        return True


def _is_copy(attempt: str, shown: Shown) -> bool:
    """A model may also put a wrapper of its own around what it copied."""
    passages = [attempt]
    with suppress(ValueError):
        if isinstance(answer := _load(attempt), dict):
            members = (json.dumps(member, ensure_ascii=False) for member in answer.values())
            passages += filter(_VERDICT.search, members)
    return any(map(shown.holds, passages))


def _is_gainsaid(answer: dict[str, Any], keys: Collection[str], rest: list[str]) -> bool:
    asked = json.dumps({key: value for key, value in answer.items() if key in keys})
    added = json.dumps({key: value for key, value in answer.items() if key not in keys})
    return set(_VERDICT.findall(asked)) == {"pass"} and any(map(denies, [added, *rest]))


def _without_thinking(reply: str) -> str:
    start = 0
    while (thinking := _THINKING.match(reply, start)) and thinking[1]:
        start = thinking.end()
    kept: list[str] = []
    opened = None
    for piece in _pieces(reply[start:]):
        if not _MARK.fullmatch(piece):
            kept.append(piece)
        elif re.fullmatch(_OPENS, piece, re.IGNORECASE):
            opened = len(kept) if opened is None else opened
        else:
            # Some chat templates put the opening tag in the prompt.
            del kept[opened or 0 :]
            opened = None
    if opened is not None:
        raise ValueError("ends before its thinking does")
    return "".join(kept)


def _pieces(text: str) -> Iterator[str]:
    """The text, cut at each mark of thinking. One inside an object may be a quote."""
    for part in _parts(text):
        yield from [part] if _OPENING.match(part) else _MARK.split(part)


def _parts(text: str) -> Iterator[str]:
    """The text, cut into outermost objects and the prose between them."""
    for block in _BORDER.split(text):
        position = 0
        while found := _OPENING.search(block, position):
            yield block[position : found.start()]
            position = _end_of_object(block, found.start())
            yield block[found.start() : position]
        yield block[position:]


def _end_of_object(text: str, start: int) -> int:
    depth = 0
    for token in _STRING_OR_BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return len(text)


def _load(attempt: str) -> object:
    try:
        value = json.loads(attempt, object_pairs_hook=_unique, parse_constant=_not_a_number)
        json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise ValueError(f"holds broken JSON ({error.msg})") from None
    except UnicodeEncodeError:
        raise ValueError("holds broken JSON (half of a surrogate pair)") from None
    except RecursionError:
        raise ValueError("holds JSON that is nested too deeply") from None
    return value


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len({key.strip().casefold() for key, _ in pairs}) < len(pairs):
        raise ValueError("gives one key twice")
    return dict(pairs)


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(f"holds broken JSON ({word} is not a number)")
