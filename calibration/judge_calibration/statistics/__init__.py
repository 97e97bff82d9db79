"""Statistics of judges against people: arrays in, records out."""
