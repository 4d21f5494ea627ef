"""The pages outside an event."""
