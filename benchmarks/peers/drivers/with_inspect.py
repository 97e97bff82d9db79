"""Inspect's `model_graded_qa`, with a sample for each requirement and the work as its answer."""

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import CORRECT, model_graded_qa
from inspect_ai.solver import Generate, Solver, TaskState, solver
from suite_file import given, hand_in

lines, url, concurrency = given()


@solver
def finished_work() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state.output = ModelOutput.from_content("agent", lines[state.metadata["line"]].source())
        return state

    return solve


samples = [
    Sample(line.instruction, target=text, id=f"{number} {text}", metadata={"line": number})
    for number, line in enumerate(lines)
    for text in line.requirements
]
(log,) = inspect_ai.eval(
    inspect_ai.Task(samples, solver=finished_work(), scorer=model_graded_qa()),
    model="openai-api/loopback/scripted",
    model_base_url=url,
    model_args={"api_key": "none"},
    max_connections=concurrency,
    display="none",
)
if log.error:
    raise SystemExit(log.error.traceback)
grades = {s.id: score.value for s in log.samples or () for score in (s.scores or {}).values()}
hand_in(
    [[grades[f"{n} {t}"] == CORRECT for t in line.requirements] for n, line in enumerate(lines)]
)
