"""The double_swiss system."""
