"""Verdicts on many workspaces: the SQLite store that a suite fills, and reading results back."""
