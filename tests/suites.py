"""A small suite with a model that answers it, for the tests of suites and their store."""

import json
import os
import subprocess
import sys

import pytest

from judge import run_suite
from judge.models.scripted import ScriptedModel
from loopback import prompt_of
from test_experiments import QUICK, asked_in, steady, write_set


class Suite:
    """Three lines of three requirements, each of which takes one call."""

    def __init__(self, folder):
        self.folder, self.file = folder, write_set(folder / "suite")
        self.home, self.out = self.file.parent, folder / "out"
        self.asked, self.answer = [], steady
        self.scripted = ScriptedModel(self.model)

    def model(self, body):
        self.asked.append(asked_in(prompt_of(body)))
        return self.answer(body)

    def run(self, **options):
        """The entries after one go. `asked` then holds the requirements that it asked about."""
        self.asked.clear()
        usual = {"model": self.scripted, "modules": QUICK, "cache": False}
        self.last = run_suite(self.file, self.out, **(usual | options))
        return list(self.last.entries())

    def lines(self):
        return [json.loads(line) for line in self.file.read_text().splitlines()]

    def write(self, lines):
        texts = (line if isinstance(line, str) else json.dumps(line) for line in lines)
        self.file.write_text("\n".join(texts))

    def edit(self, name, old, new):
        text = (self.home / name).read_text()
        assert old in text
        (self.home / name).write_text(text.replace(old, new))

    def start(self, *options, **popen):
        """The command, in a process of its own."""
        command = [sys.executable, "-m", "judge", "suite", self.file, "--out", self.out, *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(list(map(str, command)), env=os.environ, **pipes, **popen)


@pytest.fixture
def suite(tmp_path):
    return Suite(tmp_path)


def verdicts(entry):
    return [requirement.verdict for requirement in entry.result.requirements]
