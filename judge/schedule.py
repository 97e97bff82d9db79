"""Take a task's requirements to their verdicts: side by side, unless memory learns from them."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path

from judge.errors import CapReached, WaitingForBatch
from judge.loop import Loop
from judge.models.batch_replies import where_to_reply
from judge.protocols import Learner
from judge.result import RequirementResult
from judge.task import Requirement

OnResult = Callable[[RequirementResult], None]
JudgeOne = Callable[[Requirement], RequirementResult]


def judge_all(
    requirements: Sequence[Requirement],
    judge: JudgeOne,
    shared: Loop,
    on_result: OnResult,
    concurrency: int,
    batch: Path | None,
) -> tuple[RequirementResult, ...]:
    """Every verdict, in the task's order."""
    if isinstance(shared.modules.memory, Learner):
        return _in_turn(requirements, judge, shared, shared.modules.memory, on_result)
    with ThreadPoolExecutor(concurrency) as pool:
        try:
            futures = [pool.submit(judge, requirement) for requirement in requirements]
            for future in as_completed(futures):
                # The others go on, so that one batch holds every request that is ready, and so
                # that a reply which came just before the cap still becomes a verdict.
                if not isinstance(future.exception(), WaitingForBatch | CapReached):
                    on_result(future.result())
        finally:
            shared.boundary.stop.set()
    if waiting := sum(isinstance(future.exception(), WaitingForBatch) for future in futures):
        raise WaitingForBatch(
            f"{waiting} of {len(futures)} requirements wait for replies to "
            + where_to_reply(batch or Path())
        )
    return tuple(future.result() for future in futures)


def _in_turn(
    requirements: Sequence[Requirement],
    judge: JudgeOne,
    shared: Loop,
    memory: Learner,
    on_result: OnResult,
) -> tuple[RequirementResult, ...]:
    results = []
    for requirement in requirements:
        results.append(result := judge(requirement))
        shared.boundary.call("memory", partial(memory.learn, result, shared.context))
        on_result(result)
    return tuple(results)
