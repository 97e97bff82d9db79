import json
import random

import pytest
from typer.testing import CliRunner

from judge import Allowance
from judge.cli import app
from judge.suite import estimate_suite, run_suite
from judge.suite.estimate import forecast
from judge.suite.estimate.rehearsal import Trial
from judge.suite.estimate.sampling import Stratum, total
from judge.suite.settings import Settings
from loopback import Loopback, closed_url
from paced import answer, write_suite


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_dry_run_foretells_a_real_one_and_then_counts_only_what_changed(tmp_path):
    suite, out = write_suite(tmp_path, 4, padding=lambda line: 10 * line), tmp_path / "out"
    with Loopback(answer) as server:
        allowance = Allowance(prices={"m": (2, 0)})
        options = {"model": "m", "base_url": server.url, "allowance": allowance}
        before = estimate_suite(suite, out, **options)
        assert not server.requests and not out.exists()
        paid = run_suite(suite, out, **options).paid
        assert before.calls.value == before.verdicts.value == paid.calls == 8
        assert before.input_tokens.value == pytest.approx(paid.input_tokens, rel=0.01)
        assert before.cost.value == pytest.approx(paid.cost, rel=0.01)

        assert estimate_suite(suite, out, **options).verdicts.value == 0
        assert estimate_suite(suite, tmp_path / "cached", **options).calls.value == 0
        (tmp_path / "w1" / "service.py").write_text("def figure0():\n    return 7\n")
        stored = files_in(out)
        assert estimate_suite(suite, out, **options).calls.value == 2
        assert files_in(out) == stored and len(server.requests) == 8


def test_a_sample_is_seeded_and_its_interval_holds_the_whole(tmp_path):
    suite = write_suite(tmp_path, 16, 1, padding=lambda line: 3 * line)
    settings = Settings(suite, tmp_path / "out", {"model": "m", "base_url": closed_url()})
    whole, part, again = (forecast(settings, sample) for sample in (16, 8, 8))
    assert (part.lines, part.sampled) == (16, 8) and part.input_tokens == again.input_tokens
    assert part.input_tokens.low < whole.input_tokens.value < part.input_tokens.high


def test_intervals_cover_skewed_totals():
    chance, covered = random.Random(0), 0
    sizes = [chance.randint(1, 9) for _ in range(1_000)]
    trials = [Trial(n, 0, (), n * chance.lognormvariate(0, 0.8), None) for n in sizes]
    for _ in range(400):
        sample = Stratum(sum(sizes), chance.sample(trials, 100), whole=False)
        found = total([sample], lambda trial: trial.seconds)
        covered += found.low <= sum(trial.seconds for trial in trials) <= found.high
    assert covered / 400 > 0.91


def test_the_command_counts_every_judge_and_names_what_sets_the_time(tmp_path):
    suite = write_suite(tmp_path, 2)
    suite.write_text(suite.read_text() + '\n{"task": "task.json", "workspace": "gone"}')
    command = ["suite", str(suite), "--out", str(tmp_path / "out"), "--dry-run", "--panel", "a,b"]
    command += ["--base-url", closed_url(), "--rpm", "0.5", "--max-total-tokens", "900"]
    found = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    assert (found["format"], found["calls"]["value"], found["cost"]) == (1, 8, None)
    assert (found["seconds"]["value"], found["limited_by"]) == (4 * 120, "--rpm for a")
    shown = CliRunner().invoke(app, command).stdout
    for words in ("8 min", "above the spending cap", "1 line cannot be judged", "300 tokens"):
        assert words in shown
