"""The commands that this package adds to `judge`. They import what they need when they run."""
