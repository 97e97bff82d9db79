"""What changed between two sets of results, why, and whether that exceeds noise."""

from judge.diff.comparing import diff_results
from judge.diff.report import Diff

__all__ = ["Diff", "diff_results"]
