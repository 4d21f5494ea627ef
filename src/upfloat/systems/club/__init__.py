"""The club system."""
