"""The downloads that bring their own Python. docs/installing.md says how to build them."""
