"""rewardkit's model judge, with all of a workspace's criteria in one call, as is its default.

Its command grades one workspace. Threads in one process spare it a start-up for each.
"""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import rewardkit
from suite_file import Line, given, hand_in


def grade(number: int, line: Line) -> list[bool]:
    tests, workspace = Path(f"tests-{number}"), line.files[0].parent
    tests.mkdir()
    rubric = f'[judge]\njudge = "hosted_vllm/scripted"\nfiles = {json.dumps([str(workspace)])}\n'
    for text in line.requirements:
        rubric += f'[[criterion]]\ndescription = {json.dumps(text)}\ntype = "binary"\n'
    (tests / "judge.toml").write_text(rubric)
    rewardkit.run(tests, workspace=workspace, output=tests / "reward.json")
    details = json.loads((tests / "reward-details.json").read_text())
    return [criterion["value"] == 1 for criterion in details["reward"]["criteria"]]


lines, os.environ["HOSTED_VLLM_API_BASE"], concurrency = given()
with ThreadPoolExecutor(concurrency) as pool:
    hand_in(list(pool.map(grade, range(len(lines)), lines)))
