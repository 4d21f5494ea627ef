"""The knockout system."""
