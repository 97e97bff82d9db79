"""How well a few tasks predict a whole benchmark."""
