"""Each model's weakest category and signal, with conversations that show them."""
