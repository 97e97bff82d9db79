"""One judge against people: the figures, and how they are shown."""
