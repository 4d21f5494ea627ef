"""An event's file: its facts, its history and undo, and the folder of events."""
