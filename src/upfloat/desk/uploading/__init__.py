"""Putting an event's web site on a host or in a folder, and keeping it up to date there."""
