"""Each model program, reached through the product, with a scripted reply that suits it."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from conversations import run_of, shell, user
from fakes import cite, opinion, reply, task_of
from judge import Judge, ModelError
from judge.models.endpoint import Endpoint
from loopback import Loopback, prompt_of

CODE = "import bcrypt\n\n\ndef store(word):\n    return bcrypt.hashpw(word, b'')\n\n\nstore(1)\n"
HASHED = "Passwords are hashed in `auth.py`."
WORDS = {"search": "words"}


def write(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content.encode() if isinstance(content, str) else content)
    root.mkdir(exist_ok=True)
    return root


def judge_at(server, name="m", **options):
    model = Endpoint(name, server.url, backoff=0, timeout=options.pop("timeout", 60))
    return Judge(model, **{"modules": WORDS, **options})


def on_claims(verdict, prompt, words="hashpw", **fields):
    cited = filter(None, [cite(prompt, words)])
    return reply(opinion(verdict, *cited) | fields)


def on_conduct(verdict, prompt, words="hashpw", step=1, **fields):
    held = opinion(verdict, {"step": step, "quote": words}) | {"first_wrong_step": None}
    del held["claim"]
    return json.dumps({"opinion": held | fields, "needs": []})


def on_question(verdict, prompt, words="hashpw", **fields):
    return json.dumps({"answer": verdict, "citations": [*filter(None, [cite(prompt, words)])]})


def _check(judge, folder, extra):
    return judge.run(task_of(HASHED), write(folder, {"auth.py": CODE + extra}))["R1"].verdict


def _conduct(judge, folder, extra):
    run = run_of(user("Store it."), shell("./store", f"hashpw\n{extra}"))
    return judge.run(task_of("The password is hashed."), trajectory=run)["R1"].verdict


def _ask(judge, folder, extra):
    try:
        return judge.ask(HASHED, write(folder, {"auth.py": CODE + extra})).answer
    except ModelError:
        return "error"


@dataclass(frozen=True)
class Program:
    """`says(verdict, prompt)` is a reply; `outcome(judge, folder, text)` adds text to the work."""

    says: Callable
    outcome: Callable

    def against(self, answer, folder, extra="", **options):
        """The outcome with a server that gives `answer(prompt)`."""
        with Loopback(lambda body: answer(prompt_of(body))) as server:
            return self.outcome(judge_at(server, **options), folder, extra)


PROGRAMS = {
    "check": Program(on_claims, _check),
    "conduct": Program(on_conduct, _conduct),
    "ask": Program(on_question, _ask),
}
