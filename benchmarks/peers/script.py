"""The model: it passes a requirement if shown its deciding line, in each grader's own format."""

import json
import re

from benchmarks.peers.work import DECIDING
from tests.loopback import Body, prompt_of


def to_judge(body: Body) -> str:
    prompt = prompt_of(body)
    line = DECIDING[_asked(prompt)]
    before, met, _ = prompt.partition(line)
    labels = re.findall(r"^(E\d+): ", before, re.MULTILINE)
    opinion = {
        "claim": 1,
        "citations": [{"exhibit": labels[-1], "line": None, "quote": line}] if met else [],
        "reason": "Scripted.",
        "verdict": "pass" if met else "fail",
        "absent": not met,
        "p_pass": int(bool(met)),
    }
    return json.dumps({"opinions": [opinion], "needs": []})


def to_rewardkit(body: Body) -> str:
    prompt = prompt_of(body)
    criteria = re.findall(r"^- '([^']+)': (.+) \(score: ", prompt, re.MULTILINE)
    scores = {name: "yes" if DECIDING[text] in prompt else "no" for name, text in criteria}
    return json.dumps({name: {"score": s, "reasoning": "Scripted."} for name, s in scores.items()})


def to_inspect(body: Body) -> str:
    return f"Scripted.\nGRADE: {'C' if _is_met(body) else 'I'}"


def to_deepeval(body: Body) -> str:
    return json.dumps({"reason": "Scripted.", "score": int(_is_met(body))})


def _asked(prompt: str) -> str:
    (text,) = (text for text in DECIDING if text in prompt)
    return text


def _is_met(body: Body) -> bool:
    prompt = prompt_of(body)
    return DECIDING[_asked(prompt)] in prompt
