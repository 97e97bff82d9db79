"""Long-horizon capability, command-line reliability and correctability."""
