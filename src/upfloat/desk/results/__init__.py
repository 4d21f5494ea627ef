"""A published round's results, and what a correction does."""
