"""What the `judge` fixture gives a test."""

from dataclasses import dataclass

import pytest

from judge.errors import JudgeError
from judge.folders import Location
from judge.integrations.explanation import explanation
from judge.integrations.given import Given, as_task
from judge.integrations.number import NoScore, check_at_least, one_number, refuse, unknown_choice
from judge.judging import Judge
from judge.result import Result
from judge.trajectory import Trajectory


@dataclass(frozen=True)
class Grader:
    """Turns a result into a test's outcome."""

    judge: Judge
    unknown: str

    def check(
        self,
        task: Given,
        workspace: Location | None = None,
        trajectory: Trajectory | Location | None = None,
        *,
        at_least: float = 1,
        unknown: str | None = None,
    ) -> Result:
        """The result, if the score is `at_least` that much, and else an `AssertionError`.

        Raises `NoScore` if the judge broke, or if unknown verdicts decide and `unknown` is "raise".
        """
        __tracebackhide__ = True
        check_at_least(at_least)
        choice = (unknown or self.unknown).strip().lower()
        counted = "raise" if choice == "skip" else unknown_choice(choice)
        try:
            result = self.judge.run(as_task(task), workspace, trajectory)
        except JudgeError as error:
            # The message says it all, and pytest would bury it under the judge's own source.
            raise error.with_traceback(None) from None
        try:
            refuse(result, "error")
            settled = not result.score.low < at_least <= result.score.high
            number = result.score.low if settled else one_number(result, counted)
        except NoScore as why:
            if why.verdict == "unknown" and choice == "skip":
                pytest.skip(str(why))
            raise NoScore(f"{why}\n\n{_shortfall(result)}", why.verdict) from None
        if number < at_least:
            raise AssertionError(f"the work scores below {at_least:g}\n\n{_shortfall(result)}")
        return result


def _shortfall(result: Result) -> str:
    rest = tuple(one for one in result.requirements if one.verdict != "pass")
    return explanation(result.model_copy(update={"requirements": rest}))
