"""DeepEval's G-Eval, with a metric for each requirement and the work as the output.

Given its steps, G-Eval makes one call for a metric; given criteria, it would make two.
"""

from deepeval import evaluate
from deepeval.evaluate import AsyncConfig, DisplayConfig
from deepeval.metrics import GEval
from deepeval.models import LocalModel
from deepeval.test_case import LLMTestCase, SingleTurnParams
from suite_file import given, hand_in

lines, url, concurrency = given()
model = LocalModel(model="scripted", base_url=url, api_key="none")
shown = [SingleTurnParams.INPUT, SingleTurnParams.ACTUAL_OUTPUT]
texts = lines[0].requirements
metrics = [
    GEval(text, shown, evaluation_steps=[f"Check that: {text}"], model=model, strict_mode=True)
    for text in texts
]
cases = [
    LLMTestCase(name=str(number), input=line.instruction, actual_output=line.source())
    for number, line in enumerate(lines)
]
evaluated = evaluate(
    cases,
    metrics,
    # Its limit is on test cases, each of which asks for all its metrics at once.
    async_config=AsyncConfig(max_concurrent=max(1, concurrency // len(texts))),
    display_config=DisplayConfig(show_indicator=False, print_results=False),
)
results = sorted(evaluated.test_results, key=lambda result: int(result.name))
hand_in([[metric.success for metric in result.metrics_data] for result in results])
