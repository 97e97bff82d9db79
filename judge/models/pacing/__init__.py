"""How fast a judge may call its models, and how much it may spend."""
