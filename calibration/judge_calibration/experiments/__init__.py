"""Experiments on the judge: ablations against people's labels, and probes that need none."""
