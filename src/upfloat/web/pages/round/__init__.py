"""The Round tab."""
