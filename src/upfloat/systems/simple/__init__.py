"""The simple system."""
