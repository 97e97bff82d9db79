"""The `judge` fixture. Everyone's pytest loads this, so the judge is imported on first use."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from judge.integrations.pytest.grader import Grader
    from judge.judging import Judge

_SETTINGS = {
    "model": "local (the default), rules, or a model at an OpenAI-compatible endpoint",
    "base_url": "the endpoint; its key is read from JUDGE_API_KEY",
    "unknown": "when unknown verdicts decide a test: raise (the default), skip, fail, pass, guess",
}
_PROPERTY = "judge_verdict"


def pytest_addoption(parser: pytest.Parser) -> None:
    """Each setting is an option, and a key in pytest's configuration."""
    group = parser.getgroup("judge", "agentic-judge")
    for name, meaning in _SETTINGS.items():
        group.addoption(f"--judge-{name.replace('_', '-')}", metavar=name.upper(), help=meaning)
        parser.addini(f"judge_{name}", meaning)


@pytest.fixture(scope="session")
def judge_instance(pytestconfig: pytest.Config) -> Judge:
    """The `Judge` behind the `judge` fixture. Override this to set anything else, as `execute`."""
    from judge.judging import Judge

    return Judge(_setting(pytestconfig, "model"), base_url=_setting(pytestconfig, "base_url"))


@pytest.fixture
def judge(judge_instance: Judge, pytestconfig: pytest.Config) -> Grader:
    """`judge.check(task, workspace)` fails the test, with evidence, if the work falls short."""
    from judge.integrations.pytest.grader import Grader

    return Grader(judge_instance, _setting(pytestconfig, "unknown") or "raise")


# The newer kind of wrapper would keep an older pytest from starting.
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Any, None]:
    """Mark a test that the judge could not decide, in a way that reaches xdist and JUnit XML."""
    report = (yield).get_result()
    if call.excinfo and call.when == "call" and "judge" in getattr(item, "fixturenames", ()):
        from judge.errors import JudgeError

        if report.failed and isinstance(error := call.excinfo.value, JudgeError):
            mark = (_PROPERTY, getattr(error, "verdict", "error"))
            item.user_properties.append(mark)
            report.user_properties.append(mark)


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, str] | None:
    """Count `unknown` and `error` apart from failures. Both still make the exit code 1."""
    if report.failed and report.when == "call":
        for verdict in ("unknown", "error"):
            if (_PROPERTY, verdict) in report.user_properties:
                return verdict, verdict[0].upper(), verdict.upper()
    return None


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """pytest gives the details only of the outcomes that it knows."""
    for report in terminalreporter.stats.get("unknown", ()):
        if (_PROPERTY, "unknown") in getattr(report, "user_properties", ()):
            terminalreporter.write_sep("_", f"UNKNOWN {report.nodeid}", yellow=True)
            if terminalreporter.config.option.tbstyle != "no":
                terminalreporter.write_line(report.longreprtext)


def _setting(config: pytest.Config, name: str) -> str | None:
    return config.getoption(f"judge_{name}") or config.getini(f"judge_{name}") or None
