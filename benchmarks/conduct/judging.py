"""Judge many runs on one requirement each, and wait for a batch only once all have asked."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial

from judge import Judge, RequirementResult, Task, Trajectory
from judge.waiting import all_that_are_ready


def add_model_options(parser: ArgumentParser) -> None:
    parser.add_argument("--model", default="rules")
    parser.add_argument("--base-url")
    parser.add_argument("--batch", metavar="DIR")


def judge_for(given: Namespace) -> Judge:
    return Judge(given.model, base_url=given.base_url, batch=given.batch)


def judge_each(judge: Judge, jobs: Sequence[tuple[Task, Trajectory]]) -> list[RequirementResult]:
    runs = (partial(judge.run, task, trajectory=run) for task, run in jobs)
    return [result.requirements[0] for result in all_that_are_ready(runs)]
