"""Results as files for other tools. Each export yields its text in pieces, as it reads."""

from judge.report.exports.comment import markdown
from judge.report.exports.lines import csv, jsonl
from judge.report.exports.testsuites import junit

__all__ = ["csv", "jsonl", "junit", "markdown"]
