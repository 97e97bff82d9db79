"""A diff for people: in a terminal, or as Markdown."""
