"""The Players tab."""
