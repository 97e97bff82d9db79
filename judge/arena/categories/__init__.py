"""What a conversation is about: coding, work, chat, or a category of the user's own."""

from judge.trajectory import Trajectory


def categorize(run: Trajectory) -> str:
    """The log's own category, or else one by rule."""
    return run.labels.get("category") or ("coding" if any(s.calls for s in run.steps) else "chat")
