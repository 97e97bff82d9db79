"""Many results as one summary, one page, or a file for another tool."""
