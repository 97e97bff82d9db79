"""Predict a whole benchmark's score from a few of its tasks."""
