"""Test minisets on agents that they were not fitted on."""

from judge.miniset.evaluation.report import Evaluation, Figure, Row
from judge.miniset.evaluation.study import Study

__all__ = ["Evaluation", "Figure", "Row", "Study"]
