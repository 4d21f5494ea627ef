"""Paper, and files for other programs."""
