"""Entry lists at the desk: who on a list is in the event already, and what the list changes."""
