"""The arbiter's actions on a stored event: one SQLite file, with its history and undo."""
