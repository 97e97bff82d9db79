"""One number from a result, for tools that have no place for a range."""

from typing import Literal, cast, get_args

from judge.errors import InputError, JudgeError
from judge.result import RequirementResult, Result, Verdict, score
from judge.text import listed, printable

Unknown = Literal["fail", "pass", "guess", "raise"]
"""An `unknown` counts as failed, as passed, as its `p_pass` leans, or leaves no number at all."""


class NoScore(JudgeError):
    """A result that comes to no one number. It says nothing against the work."""

    def __init__(self, message: str, verdict: Verdict = "error") -> None:
        super().__init__(message)
        self.verdict = verdict
        """`error` or `unknown`."""


def unknown_choice(typed: str) -> Unknown:
    """Check the user's choice before any call is paid for."""
    if (choice := str(typed).strip().lower()) not in get_args(Unknown):
        raise InputError(f"unknown={printable(choice)}: choose {', '.join(get_args(Unknown))}")
    return cast(Unknown, choice)


def check_at_least(at_least: float) -> None:
    """Raise `InputError` unless `at_least` is a score."""
    if not 0 <= at_least <= 1:
        raise InputError(f"at_least={at_least:g}: scores are fractions, from 0 to 1")


def one_number(result: Result, unknown: Unknown = "fail") -> float:
    """The weighted share that passes. Raises `NoScore` if any requirement ended in `error`."""
    unknown = unknown_choice(unknown)
    refuse(result, "error")
    if unknown == "raise" and result.score.low != result.score.high:
        refuse(result, "unknown")
    if unknown == "guess":
        return score([_guessed(one, result.threshold) for one in result.requirements]).low
    return result.score.high if unknown == "pass" else result.score.low


def refuse(result: Result, verdict: Literal["error", "unknown"]) -> None:
    """Raise `NoScore` if any requirement has this verdict."""
    if found := [one for one in result.requirements if one.verdict == verdict]:
        what = "broke on" if verdict == "error" else "could not settle"
        ids = listed(one.id for one in found)
        message = f"the judge {what} {ids}, so there is no score. {found[0].id}: {found[0].reason}"
        raise NoScore(printable(message), verdict)


def _guessed(one: RequirementResult, threshold: float) -> RequirementResult:
    leans = one.verdict == "unknown" and (one.p_pass or 0) >= threshold
    return one.model_copy(update={"verdict": "pass"}) if leans else one
