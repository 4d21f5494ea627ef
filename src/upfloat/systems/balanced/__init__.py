"""The balanced system."""
