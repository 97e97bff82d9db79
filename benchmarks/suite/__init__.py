"""Throughput, memory and recovery of `judge suite`, against a scripted model. Unix only."""
