"""The judge inside other tools. This imports nothing, since everyone's pytest loads it."""
