"""The few turns of a conversation that lead up to a signal, with its quote marked."""

from collections.abc import Sequence

from judge.arena.conversation import Turn
from judge.arena.diagnosis.records import Line
from judge.arena.signal import SAID, Signal

_BEFORE, _AFTER = 3, 1
_LETTERS = 320


def excerpt(turns: Sequence[Turn], signal: Signal | None) -> tuple[tuple[Line, ...], int]:
    """The first request and the turns around the signal, or the end; and how many follow."""
    turns, centre = _placed(turns, signal) if signal else (turns, len(turns) - 1)
    around = range(max(centre - _BEFORE, 0), min(centre + _AFTER + 1, len(turns)))
    request = [at for at, turn in enumerate(turns) if turn.role == "user"][:1]
    lines, last = [], -1
    for at in sorted({*request, *around}):
        quote = _quote(signal) if signal and at == centre else ""
        lines.append(_line(turns[at], quote, skipped=at - last - 1))
        last = at
    return tuple(lines), len(turns) - last - 1


def _quote(signal: Signal) -> str:
    return signal.quote.strip()


def _placed(turns: Sequence[Turn], signal: Signal) -> tuple[Sequence[Turn], int]:
    """The store cuts long turns. A quote that it lost so is put back, after what is left."""
    role = "user" if signal.kind in SAID else "tool"
    own = [at for at, turn in enumerate(turns) if (turn.step, turn.role) == (signal.step, role)]
    if whole := [at for at in own if _quote(signal) in turns[at].text]:
        return turns, whole[0]
    if len(own) == 1:
        at, text = own[0], f"{turns[own[0]].text}\n… {_quote(signal)}"
        return [*turns[:at], turns[at].model_copy(update={"text": text}), *turns[at + 1 :]], at
    at = sum(turn.step <= signal.step for turn in turns)
    alone = Turn.model_validate({"step": signal.step, "role": role, "text": _quote(signal)})
    return [*turns[:at], alone, *turns[at:]], at


def _line(turn: Turn, quote: str, skipped: int) -> Line:
    before, marked, after = turn.text.partition(quote) if quote else (_start(turn.text), "", "")
    if marked and len(before) > _LETTERS:
        before = f"{before[: _LETTERS // 2]} … {before[-_LETTERS // 2 :]}"
    return Line(
        step=turn.step,
        role=turn.role,
        before=before,
        marked=marked,
        after=_start(after),
        skipped=skipped,
    )


def _start(text: str) -> str:
    return text if len(text) <= _LETTERS else f"{text[:_LETTERS].rstrip()} …"
