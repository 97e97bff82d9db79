"""One script for each peer, run by that peer's own Python: `SCRIPT SUITE URL CONCURRENCY`.

Each writes `passed.json`: for each line of the suite, whether each requirement passed.
"""
