"""A request that failed: what kind of failure it was, and what to tell the user."""

import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Literal

from judge.errors import JudgeError, ModelAccessError, ModelError, PromptTooLong
from judge.models.completion import excerpt

Kind = Literal[
    "unreachable", "dropped", "slow", "busy", "limited", "quota", "key", "model", "address",
    "too long", "filtered", "rejected",
]  # fmt: skip

_BY_WORDS: dict[Kind, str] = {
    "quota": r"insufficient_quota|billing_hard_limit",
    "key": r"invalid_api_key|api key not valid",
    "model": r"model_not_found|DeploymentNotFound|(?:invalid|unknown) model\b"
    r"|model \S+ (?:is |was )?(?:not found|does not exist)",
    "too long": r"context.?(?:length|size|window)|model length|(?:prompt|input) is too long"
    r"|max_model_len|(?:input|prompt) (?:token count|length|tokens).{0,40}exceed"
    r"|`inputs` (?:tokens|must)|reduce the length of|request too large for",
    "filtered": r"content.?filter|content.?policy|content management policy|invalid_prompt",
}
_BY_STATUS: dict[int, Kind] = {
    401: "key",
    402: "quota",
    403: "key",
    404: "model",
    405: "address",
    408: "busy",
    409: "busy",
    413: "too long",
    429: "limited",
}
_ADVICE: dict[Kind, str] = {
    "unreachable": "cannot reach the server ({}); check that it is running, and the base URL",
    "dropped": "the connection broke ({}); run again, and see the server's log",
    "slow": "no reply in time ({}); run again, or use a faster model",
    "busy": "the server failed ({}); run again later",
    "limited": "the rate limit was hit ({}); run again later",
    "quota": "the quota is spent ({}); add credit, or use another key",
    "key": "access was denied ({}); {key}",
    "model": "the model was not found ({}); check its name, and the base URL (most end in /v1)",
    "address": "this is not the API's address ({}); check the base URL (most end in /v1)",
    "too long": "the request is too long ({}); use a model with a longer context",
    "filtered": "the provider's content filter refused the request ({}); try another model",
    "rejected": "the server rejected the request ({}); check that it serves Chat Completions",
}


class Failure(Exception):
    """One request's failure, before it is retried or reported."""

    def __init__(self, kind: Kind, said: str, status: int = 0, wait: float | None = None) -> None:
        super().__init__(said)
        self.kind, self.said, self.status = kind, said, status
        self.wait = wait
        """The seconds for which the server asked to be left alone."""

    @classmethod
    def of_response(cls, status: int, headers: Mapping[str, str], said: str) -> "Failure":
        """The failure that an HTTP response stands for."""
        return cls(_kind(status, said), said, status, _retry_after(headers))

    def error(self, where: str, key_variable: str | None) -> JudgeError:
        """What the user sees. It stops the run if no other call could succeed."""
        said = (f"HTTP {self.status}: " if self.status else "") + excerpt(self.said)
        said += f"; it asks for a wait of {self.wait:.0f} s" if self.wait else ""
        key = f"check the key in {key_variable}" if key_variable else "set JUDGE_API_KEY"
        cause = ModelAccessError if self.kind in ("quota", "key", "model") else ModelError
        cause = PromptTooLong if self.kind == "too long" else cause
        return cause(f"{where}: {_ADVICE[self.kind].format(said, key=key)}")


def _kind(status: int, said: str) -> Kind:
    for kind, words in _BY_WORDS.items():
        if re.search(words, said, re.IGNORECASE):
            return kind
    if 300 <= status < 400:
        return "address"
    return _BY_STATUS.get(status, "busy" if status >= 500 else "rejected")


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        if re.fullmatch(r"\d{1,12}(?:\.\d+)?", headers.get(name, "")):
            return float(headers[name]) * unit
    try:
        date = parsedate_tz(headers.get("retry-after", ""))
        return max(0.0, mktime_tz(date) - time.time()) if date else None
    except (ValueError, OverflowError):
        return None
