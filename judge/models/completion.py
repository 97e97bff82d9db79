"""Read the bodies that Chat Completions servers send, which differ in their details."""

import json
from collections.abc import Callable
from typing import Any

from judge.masking import mask
from judge.models.chat import FILTERS, NoMessage, Reply
from judge.text import printable

_EXCERPT = 300


def read_completion(body: object, where: str, censor: Callable[[str], str] = str) -> Reply:
    """The first choice of a response. Raises `NoMessage`, which quotes it through `censor`."""
    spent = _spent(_at(body, "usage"))
    choice = _at(body, "choices", 0)
    message, ending = _at(choice, "message"), _at(choice, "finish_reason")
    if not isinstance(message, dict) and str(ending).lower() not in FILTERS:
        said = excerpt(censor(complaint(body)))
        raise NoMessage(
            f"{where}: the response is not a chat completion ({said}); "
            "check that it comes from a Chat Completions API",
            spent,
        )
    text, refusal = _text(_at(message, "content")), _text(_at(message, "refusal"))
    ending = "error" if _at(choice, "error") else str(ending or "stop").lower()
    ending = "refusal" if refusal else ending
    return spent.model_copy(update={"text": refusal or text, "finish_reason": ending})


def complaint(body: object) -> str:
    """What an error response says, without any echo of the request."""
    error = _at(body, "error") or _at(body, "detail") or body
    if isinstance(error, list):
        return "; ".join(map(complaint, error))
    if isinstance(error, dict):
        said = [error.get(key) for key in ("code", "type", "param", "loc", "message", "msg")]
        return ": ".join(dict.fromkeys(str(part) for part in said if part)) or json.dumps(error)
    return str(error or "")


def excerpt(text: str) -> str:
    """A server's or a model's words, made fit for one line of an error message."""
    line = " ".join(printable(mask(text[: _EXCERPT * 10])).split())
    return line[:_EXCERPT] + "..." if len(line) > _EXCERPT else line or "no text"


def _spent(usage: object) -> Reply:
    def first(*names: str) -> int | None:
        counts = (_count(_at(usage, *name.split("."))) for name in names)
        return next((count for count in counts if count is not None), None)

    return Reply(
        text="",
        input_tokens=first("prompt_tokens", "input_tokens"),
        output_tokens=first("completion_tokens", "output_tokens"),
        cached_tokens=first("prompt_tokens_details.cached_tokens", "cache_read_input_tokens") or 0,
    )


def _at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _count(value: object) -> int | None:
    # A table library that has handled a batch file may leave 12.0 or "12" for 12.
    digits = str(value).removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 12 else None


def _text(content: object) -> str:
    if isinstance(content, list):
        return "".join(map(_text, content))
    if isinstance(content, dict):
        said = content.get("type", "text") in ("text", "output_text") and not content.get("thought")
        return _text(content.get("text")) if said else ""
    # Half of a surrogate pair is valid in JSON, but could never be printed or stored.
    return content.encode(errors="replace").decode() if isinstance(content, str) else ""
