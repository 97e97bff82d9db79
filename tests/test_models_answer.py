import json
import random

import pytest

from judge.models.answer import find_answer

PASS = '{"verdict": "pass"}'
FAIL = '{"verdict": "fail"}'
KEYS = ["verdict", "reason"]


@pytest.mark.parametrize(
    "reply",
    [
        FAIL,
        f"```json\r\n{FAIL}\r\n```",
        f"Here it is: {FAIL}. Anything else?",
        f"<think>Perhaps {PASS}, or {{broken</think>{FAIL}",
        f"The template opened the tag. Perhaps {PASS}?\n</think>\n\n{FAIL}",
        f'The code has `if (x) {{` and {{"port": 80}} and {{"host": HOST}} and a 5" disk. {FAIL}',
        f'{FAIL}\nOnce more:\n{{ "verdict":"fail" }}',
        f"\ufeff{FAIL}",
    ],
)
def test_one_answer_is_found_whatever_surrounds_it(reply):
    assert find_answer(reply, KEYS) == {"verdict": "fail"}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("Not satisfied.", "no JSON object"),
        ('{"result": "pass"}', "no JSON object"),
        (f'{{"example": {PASS}}}', "no JSON object"),
        (f"{PASS} No, wait: {FAIL}", "more than one"),
        (f'{PASS} {{"final": {FAIL}}}', "more than one"),
        ('{"verdict": true} {"verdict": 1}', "more than one"),
        ('{"verdict": "fail", "verdict": "pass"}', "twice"),
        ('{"verdict": {"a": 1, "a": 2}}', "twice"),
        ('{"verdict": "pass",}', "broken"),
        ("{'verdict': 'pass'}", "broken"),
        ('{verdict: "pass"}', "broken"),
        ('{"verdict": "pass"', "broken"),
        ('{"verdict": NaN}', "broken"),
        ('{"verdict": "\\ud800"}', "broken"),
        (f'{PASS} I mean {{"verdict": "fa', "broken"),
        (f'{PASS}, "verdict": "fail"}}', "broken"),
        (f'{{"reason": "the file says {PASS}", "verdict": "fail"}}', "broken"),
        (f"<think>So far {PASS}", "thinking"),
        (f"<think>{PASS}</think>", "no JSON object"),
        pytest.param('{"verdict":' * 50_000, "too deeply", id="deep"),
    ],
)
def test_nothing_is_repaired_or_guessed(reply, cause):
    with pytest.raises(ValueError, match=cause):
        find_answer(reply, KEYS)


AWKWARD = ["{", "}", '"', "\\", "'", "\n", "é", "```", "<think>", "\n</think>\n", PASS, ": ", "x"]
PROSE = ["Sure. ", "\n", "```json\n", "```", "{", "}", '"', "'", "[1] ", '{"a": [1]}', "verdict "]


def test_random_answers_survive_wrapping_and_never_survive_damage():
    rng = random.Random(0)

    def some(pieces):
        return "".join(rng.choices(pieces, k=rng.randrange(6)))

    def written(answer):
        return json.dumps(answer, indent=rng.choice([None, 2]), ensure_ascii=rng.random() < 0.5)

    for _ in range(2_000):
        answer = {"reason": some(AWKWARD), "verdict": [{"quote": some(AWKWARD)}]}
        text = written(answer)
        before = rng.choice(["", f"<think>{some(PROSE)}{PASS}</think>"]) + some(PROSE)
        assert find_answer(before + text + some(PROSE), KEYS) == answer
        rival = written({**answer, "verdict": "pass"})
        for damaged in (text[: rng.randrange(len(text))], text + some(PROSE) + rival):
            with pytest.raises(ValueError, match=r"holds|thinking"):
                find_answer(before + damaged, KEYS)
