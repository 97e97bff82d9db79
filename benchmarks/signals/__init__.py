"""How well signals are read from users' words."""
