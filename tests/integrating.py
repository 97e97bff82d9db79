"""Work and model scripts that the integrations' tests share."""

import json

from fakes import cite, opinion, reply
from judge import ModelError
from loopback import prompt_of

FILES = {
    "README.md": "# Tides\n\nTide tables.\n",
    "tides.py": "def height(hour):\n    return 0.25\n",
}
PRESENT, MISSING, OPEN = "`README.md` exists.", "`LICENSE` exists.", "The tests pass."
VARIES = "The height in `tides.py` depends on the hour."


def says(verdict, words):
    """A model that gives this verdict on the line with these words, and `unknown` without it."""

    def answer(body):
        found = cite(prompt_of(body), words)
        return reply(opinion(verdict, found) if found else opinion("unknown"))

    return answer


def saw(step, words):
    """A model that judges a log alone, and passes it on these words of this step."""
    held = opinion("pass", {"step": step, "quote": words}) | {"first_wrong_step": None}
    return lambda body: json.dumps({"opinion": held, "needs": []})


def breaks(body):
    raise ModelError("the model timed out")
