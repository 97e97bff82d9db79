"""Quote events within a budget. Every quote is one unbroken stretch of its source."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from judge.evidence import CHARS_PER_TOKEN, TRAJECTORY, Evidence, Query
from judge.mentions import LAST_WORDS
from judge.verification import only_says
from judge_modules.retrieve.events import Event

Bearing = Callable[[str], float]
"""How much a line deserves to be quoted."""

_MIN_EVENT_TOKENS, _MAX_EVENT_TOKENS = 40, 500
_MIN_CHARS = 100
_MAX_ASIDES = 2
_OUTCOME = re.compile(r"(?:Error|Exception)\b|^(?i:error|fatal)\b|^FAIL|\d (?:pass|fail)(?:ed|ing)")
# What a harness adds to every output.
_PROMPT = re.compile(
    r"\s*|\[(?:Python Interpreter|Jupyter [\w ]+): .*\]|\w+@[\w.-]+:\S* ?[$#] ?"
    r"|\[Code executed successfully with no output\]"
)


def quote_events(
    events: Iterable[tuple[Event, str | None]], tokens: int, bearing: Bearing
) -> tuple[Evidence, ...]:
    """Evidence from each event in turn, with its remark, until the tokens are spent."""
    evidence: list[Evidence] = []
    left, asides = tokens, 0
    for event, note in events:
        if evidence and left < _MIN_EVENT_TOKENS:
            break
        # Talk and echoes are a last resort, so they do not get to fill the budget.
        is_aside = event.kind in ("talk", "echo", "install")
        if is_aside and (asides := asides + 1) > _MAX_ASIDES:
            continue
        share = min(max(tokens // (4 if is_aside else 2), 2 * _MIN_EVENT_TOKENS), _MAX_EVENT_TOKENS)
        quoted = list(_quotes(event, note, min(left, share), bearing))
        if (cost := sum(item.tokens for item in quoted)) <= left:
            evidence += quoted
            left -= cost
    return tuple(evidence)


def last_words(events: Sequence[Event], query: Query, bearing: Bearing) -> tuple[Evidence, ...]:
    """What the agent said at the end, if the query is about that."""
    if not LAST_WORDS.search(query.text):
        return ()
    said = (e for e in reversed(events) if (only_says(e.call) if e.call else e.kind == "talk"))
    if (last := next(said, None)) is None:
        return ()
    return tuple(_quotes(last, "the agent's final message", query.tokens * 3 // 4, bearing))


def _quotes(event: Event, note: str | None, tokens: int, bearing: Bearing) -> Iterator[Evidence]:
    """A command and then its output, or a message."""
    text, output = event.masked[0].strip(), _without_prompts(event.masked[1])
    # Quoted here, a comment or a README's claim would pass for something that happened.
    if event.kind == "echo":
        text, output = _up_to(event.target, text), output if event.failed else ""
    remark = "; ".join(filter(None, (note, _outcome(event)))) or None
    overhead = len(TRAJECTORY) + len(remark or "") + CHARS_PER_TOKEN
    chars = tokens * CHARS_PER_TOKEN - overhead * (2 if output else 1)
    if chars < min(_MIN_CHARS, len(text) + len(output)):
        return
    command = _clip(
        text, max(chars // 3, _MIN_CHARS // 2, chars - len(output)), bearing, from_end=False
    )
    printed = _clip(output, chars - len(command), lambda s: bearing(s) + _tells(s), from_end=True)
    for quote in filter(None, (command, printed)):
        yield Evidence(source=TRAJECTORY, step=event.step, quote=quote, note=remark)


def _up_to(path: str, invocation: str) -> str:
    """The call as far as the line that names a file, or that line alone if it comes late."""
    end = f"{invocation}\n".index("\n", invocation.find(path) + 1) if path else len(invocation)
    return invocation[:end] if end < 200 else invocation[:end].rpartition("\n")[2]


def _tells(line: str) -> float:
    return 4 if _OUTCOME.search(line) else 0


def _outcome(event: Event) -> str | None:
    if event.kind == "echo" and not event.failed:
        return "it only writes or shows text"
    if event.call is None or event.kind != "run":
        return None
    if event.call.exit_code is not None:
        return f"exit code {event.call.exit_code}"
    if event.call.failed:
        return "the log marks it as failed"
    if event.call.result is None:
        return "the log holds no result"
    return None if _without_prompts(event.result) else "it printed nothing"


def _without_prompts(output: str) -> str:
    lines = output.split("\n")
    kept = [number for number, line in enumerate(lines) if not _PROMPT.fullmatch(line)]
    return "\n".join(lines[kept[0] : kept[-1] + 1]) if kept else ""


def _clip(text: str, chars: int, bearing: Bearing, *, from_end: bool) -> str:
    """The stretch of at most `chars` that bears most. A tie goes to the start, or to the end."""
    if len(text) <= chars:
        return text
    pieces = _pieces(text, min(chars, 300))
    scores = [bearing(piece) for piece in pieces]
    best, span = -1.0, (0, 0)
    first, size, score = 0, 0, 0.0
    for last, piece in enumerate(pieces):
        size, score = size + len(piece), score + scores[last]
        while size > chars:
            size, score, first = size - len(pieces[first]), score - scores[first], first + 1
        if score > best or (score == best and (from_end or first == span[0])):
            best, span = score, (first, last)
    return "".join(pieces[_tightened(span, scores)]).strip("\n")


def _tightened(span: tuple[int, int], scores: list[float]) -> slice:
    """The lines that bear, with up to three on each side."""
    first, last = span
    telling = [number for number in range(first, last + 1) if scores[number]] or [first, last]
    return slice(max(first, telling[0] - 3), min(last, telling[-1] + 3) + 1)


def _pieces(text: str, longest: int) -> list[str]:
    """Lines with their ends. A long one is broken after a space or a comma, if it has any."""
    most = max(longest - 1, 1)
    return re.findall(
        rf"[^\n]{{0,{most}}}(?:\n|[^\n]\Z)|[^\n]{{1,{most}}}[ ,]|[^\n]{{1,{most}}}", text
    )
