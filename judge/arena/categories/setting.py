"""What the tools on offer say of a conversation."""

from judge.process.sorting.names import named
from judge.trajectory import Trajectory

_CODING_AGENTS = ("claude_code", "codex", "openhands", "swe_agent", "mini_swe_agent", "devai")


def setting(run: Trajectory, asked: bool) -> str | None:
    """What the tools are for. Those that were called stand in only where no request was logged."""
    names = {tool.name for tool in run.tools}
    if not asked:
        names |= {call.name for step in run.steps for call in step.calls}
    kinds = {named(name).kind for name in names}
    if run.format.startswith(_CODING_AGENTS) or kinds & {"shell", "editor", "patch"}:
        return "coding"
    return "work" if "write" in kinds or run.format.startswith("tau") else None
